// Runs in a page: has the real rules perform moves, tick by tick.
import { startLocal } from '@tickwright/client';

const HOLDS = { forward: 'right', back: 'left', down: 'down' };
/** Nothing that is waited for here takes this long. */
const MAX_TICKS = 400;

/** A paused training match, and the means to play its seat 0. */
export function rehearsal(rules, fighters, settings = {}) {
  const match = startLocal(rules, {
    seed: 1,
    settings: { training: true, ...settings },
    players: fighters.map((fighter) => ({ options: { fighter } })),
  });
  let report = () => {};
  match.setPaused(true);
  match.attach({
    listen(listener) {
      report = listener;
      return () => {};
    },
  });

  /** Holds these buttons until seat 0 is as `isDone` wants, and gives each tick's picture. */
  function hold(buttons, isDone) {
    report({ buttons: Object.fromEntries(buttons.map((name) => [name, true])) });
    const pictures = [];
    while (pictures.length < MAX_TICKS) {
      match.step();
      const { picture } = match.frame();
      pictures.push(picture);
      if (isDone(picture.fighters[0], picture)) return pictures;
    }
    throw new Error(`Holding ${buttons} did not have its effect`);
  }

  const approach = () =>
    hold(['right'], (_, { boxes }) => {
      const [mine, theirs] = boxes.filter(({ kind }) => kind === 'push');
      return theirs.rect.left - mine.rect.right < 10_000;
    });

  match.command({ reset: 'middle' });
  hold([], ({ meter, maxMeter }) => meter === maxMeter);
  return { match, hold, approach };
}

/** Each tick of a move, done as its card in the move list says, out of the dummy's reach. */
export function take(rules, fighter, card) {
  const { match, hold } = rehearsal(rules, [fighter, 'intern']);
  if (card.hold === 'air') hold(['up'], ({ y }) => y > 100_000);
  const direction = HOLDS[card.hold] ? [HOLDS[card.hold]] : [];
  const start = hold([...direction, card.button], ({ attack }) => attack?.id === card.id).slice(-1);
  const rest = hold([], ({ attack }) => attack === null).slice(0, -1);
  match.close();
  return [...start, ...rest];
}
