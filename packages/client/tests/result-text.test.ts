import { expect, test } from 'vitest';
import { describeResult } from '../src/index.ts';
import { describeOwnResult, formatList } from '../src/result-text.ts';

const NAMES = ['Ada', 'Bo', ''];

/** The same result, as a room gives it and as it is stored. */
function bothForms(ending, placings, winners, forfeits = []) {
  const standings = placings.map((placing) => ({ placing, score: 0 }));
  const players = placings.map((placing, seat) => ({
    seat,
    name: NAMES[seat],
    placing: placing || null,
    forfeit: forfeits[seat] ?? null,
  }));
  return [
    { ending, standings, winners, forfeits, names: NAMES },
    { ending, players, winners },
  ];
}

test.each([
  ['Bo wins', '', bothForms('result', [2, 1], [1])],
  ['Bo wins by forfeit', 'Ada left.', bothForms('result', [2, 1], [1], ['left'])],
  ['Bo wins by forfeit', 'Ada left.', bothForms('closed', [2, 1], [1], ['left'])],
  [
    'Bo wins',
    'Player 3 lost the connection.',
    bothForms('result', [2, 1, 3], [1], [null, null, 'cut-off']),
  ],
  ['Ada and Bo win', '', bothForms('result', [1, 1, 3], [0, 1])],
  ['Draw', 'Ada and Bo left.', bothForms('result', [1, 1], [], ['left', 'left'])],
  ['Game over', '', bothForms('result', [1], [0])],
  ['No contest', 'The game hit an error.', bothForms('panic', [0, 0], [])],
])('%s. %s', (headline, cause, forms) => {
  for (const result of forms) expect(describeResult(result)).toEqual({ headline, cause });
});

test('a winner is told so in the second person', () => {
  const [result] = bothForms('result', [2, 1], [1], ['cut-off']);
  expect([0, 1].map((seat) => describeResult(result, seat).headline)).toEqual([
    'Bo wins by forfeit',
    'You win by forfeit',
  ]);
});

test.each([
  ['Won', [1, 2], [0]],
  ['Won', [2, 3], [0]],
  ['Lost', [2, 1], [1]],
  ['Drew', [1, 1], []],
  ['Drew', [1, 1, 0], []],
  ['Placed 2 of 3', [2, 1, 3], [1]],
  ['Scored 7', [1], [0]],
  ['Played', [0, 1], [1]],
  ['No contest', [0, 0], []],
])('a history says "%s" to the first of the placings %j', (text, placings, winners) => {
  const [, match] = bothForms('result', placings, winners);
  expect(describeOwnResult(match, { ...match.players[0], score: 7 })).toBe(text);
});

test('a crowd is counted, and not named one by one', () => {
  expect(formatList([...'ABCDEFGH'])).toBe('A, B, C, D, E, F, G and H');
  expect(formatList([...'ABCDEFGHI'])).toBe('A, B, C and 6 others');
});
