import { button, element, link, part } from '../elements.ts';
import type { MatchResult, RoomStatus, SeatStatus, Status, StoredPlayer } from '../index.ts';
import { signed } from '../screens/screen.ts';
import { closedCard } from './error-cards.ts';
import { type Card, shareField } from './page.ts';
import { seatName } from './site.ts';

/** What a room's cards can offer. */
export interface RoomActions {
  /** The path that lets someone else take a seat, if anyone can. */
  readonly invitation: string | undefined;
  rematch(): void;
  leave(): void;
}

/** The one card, if any, that lies over the game. `ranked` is the player's record of the match. */
export function cardOf(
  { room, closed }: Status,
  actions: RoomActions,
  ranked: StoredPlayer | null,
): Card | null {
  // A room closes some time after its match, which is no reason to take a final result away.
  const isOver = closed?.reason === 'room-closed' || closed?.reason === 'no-such-room';
  if (closed !== null && !(isOver && room?.result?.stored)) return closedCard(closed);
  if (room === null) return { title: 'Connecting…' };
  if (room.result !== null) {
    return resultCard(
      { ...room, canRematch: room.canRematch && !isOver },
      room.result,
      actions,
      ranked,
    );
  }
  return room.phase === 'waiting' ? waitingCard(room, actions) : null;
}

/** Why play is not going on as it should, while that is expected to pass. */
export function bannerOf({ link, room }: Status): string {
  if (link === 'reconnecting') return 'Connection lost. Reconnecting…';
  if (link === 'starved') return 'Waiting for the server…';
  if (link !== 'open' || room?.phase !== 'playing') return '';
  const away = room.seats.filter(({ presence }) => presence === 'absent').map(({ name }) => name);
  return away.length === 0 ? '' : `${formatList(away)} ${away.length === 1 ? 'is' : 'are'} away`;
}

/** Who won, as said to the player in `seat`. */
export function resultTitle({ ending, winners, names }: MatchResult, seat: number | null): string {
  if (ending !== 'result') return 'No contest';
  if (names.length === 1) return 'Game over';
  if (winners.length === 0) return 'Draw';
  if (seat !== null && winners.includes(seat)) return 'You win';
  const who = formatList(winners.map((winner) => seatName(names[winner], winner)));
  return `${who} ${winners.length === 1 ? 'wins' : 'win'}`;
}

function waitingCard(room: RoomStatus, { invitation, leave }: RoomActions): Card {
  const taken = [...room.seats.entries()].filter(([, { presence }]) => presence !== 'empty');
  const rows = taken.map(([at, seat]) => row(room, at, '', [seat.name, seatNote(seat)]));
  return {
    title: 'Waiting for players',
    body: [
      `${taken.length} of ${room.seats.length} seats taken.`,
      ...(invitation === undefined ? [] : [shareField('Invitation link', invitation)]),
      part('table', 'roster', ...rows),
    ],
    actions: [button('Leave', leave)],
  };
}

function resultCard(
  room: RoomStatus,
  result: MatchResult,
  { rematch, leave }: RoomActions,
  ranked: StoredPlayer | null,
): Card {
  const rows = [...result.standings.entries()]
    .filter(([, { placing }]) => placing > 0)
    .sort(([, a], [, b]) => a.placing - b.placing)
    .map(([at, { placing, score }]) => {
      const name = seatName(result.names[at], at);
      return row(room, at, `${placing}. `, [name, seatNote(room.seats[at]), String(score)]);
    });
  const body: (Node | string)[] = [
    result.ending === 'result' ? part('table', 'roster', ...rows) : 'The match was stopped.',
  ];
  if (!result.stored) body.push('Saving the result…');
  if (room.countdownSeconds > 0) body.push(`The next match starts in ${room.countdownSeconds} s.`);

  if (typeof ranked?.rating_change === 'number') {
    body.push(`Your rating is now ${ranked.rating} (${signed(ranked.rating_change)}).`);
  }

  const actions: HTMLElement[] = ranked === null ? [] : [link('Play again', '/play/ranked')];
  const mine = room.seat === null ? undefined : room.seats[room.seat];
  if (mine !== undefined && room.canRematch) {
    const ask = button(mine.wantsRematch ? 'Ready' : 'Rematch', rematch);
    actions.push(Object.assign(ask, { ariaDisabled: String(mine.wantsRematch) }));
  }
  if (result.stored) actions.push(link('Watch the replay', `/replay/${room.matchId}`));
  return {
    title: resultTitle(result, room.seat),
    body,
    actions: [...actions, button('Leave', leave)],
  };
}

function row(
  room: RoomStatus,
  seat: number,
  place: string,
  [name, ...cells]: [string, ...string[]],
): HTMLElement {
  const head = element('th', { scope: 'row' }, place, element('bdi', {}, name));
  if (seat === room.seat) head.append(' (you)');
  return element('tr', {}, head, ...cells.map((text) => element('td', {}, text)));
}

function seatNote(seat: SeatStatus | undefined): string {
  if (seat?.presence === 'left') return 'left';
  if (seat?.presence === 'absent') return 'away';
  return seat?.wantsRematch && !seat.bot ? 'ready' : '';
}

function formatList(names: readonly string[]): string {
  return new Intl.ListFormat('en-GB').format(names);
}
