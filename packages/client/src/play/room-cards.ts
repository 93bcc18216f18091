import { sentence } from '../api-error.ts';
import { button, element, link, part } from '../elements.ts';
import type {
  Closed,
  MatchResult,
  RoomStatus,
  SeatStatus,
  Status,
  StoredPlayer,
} from '../index.ts';
import { describeResult, formatList, seatName } from '../result-text.ts';
import { signed } from '../screens/screen.ts';
import { closedCard, messageCard } from './error-cards.ts';
import { type Card, shareField } from './page.ts';

const MAX_UNSCROLLED_ROWS = 8;
/** A ranked match with more seats than this starts without those who do not come. */
const MAX_SEATS_WAITED_FOR = 16;

/** What a room's cards can offer. */
export interface RoomActions {
  /** The link that lets someone else take a seat, if there is one. */
  invitation: string | undefined;
  rematch(): void;
  leave(): void;
  /** Enters the room afresh. */
  retry(): void;
}

/** The one card, if any, that lies over the game. `ranked` is the player's record of the match. */
export function cardOf(
  { room, closed }: Status,
  actions: RoomActions,
  ranked: StoredPlayer | null,
): Card | null {
  // A room closes some time after its match, which is no reason to take a final result away.
  const isOver = closed?.reason === 'room-closed' || closed?.reason === 'no-such-room';
  if (isOver && room?.ranked && room.phase === 'waiting') return calledOffCard(room, closed);
  if (closed !== null && !(isOver && room?.result?.stored))
    return closedCard(closed, actions.retry);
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
  if (room.delaySeconds > 0)
    return `You are watching ${room.delaySeconds} seconds behind the play.`;
  const away = room.seats.filter(({ presence }) => presence === 'absent').map(({ name }) => name);
  return away.length === 0 ? '' : `${formatList(away)} ${away.length === 1 ? 'is' : 'are'} away`;
}

/** Whether giving the seat up now would cost the player a match. */
export function isLive({ room, closed }: Status): boolean {
  if (closed !== null || room === null || room.seat === null) return false;
  return (
    room.phase === 'playing' ||
    room.phase === 'countdown' ||
    (room.phase === 'waiting' && room.ranked)
  );
}

/** Asks a player whether they mean to leave a live match. */
export function leavingCard({ room }: Status, stay: () => void, leave: () => void): Card {
  return {
    title: 'Leave the match?',
    body: [costOfLeaving(room)],
    actions: [button('Stay', stay), button('Leave the match', leave)],
    isAskedFor: true,
  };
}

function costOfLeaving(room: RoomStatus | null): string {
  if (room?.ranked && room.phase !== 'waiting') return 'It counts as a loss.';
  const mayStartShort = room?.ranked && room.seats.length > MAX_SEATS_WAITED_FOR;
  return mayStartShort ? 'It may count as a loss.' : 'You give up your seat for good.';
}

/** Says why a ranked match never began. */
function calledOffCard(room: RoomStatus, { message }: Closed): Card {
  const missing = room.seats
    .filter(({ presence }) => presence !== 'present')
    .map(({ name }) => name);
  const why = missing.length > 0 ? `${formatList(missing)} did not come.` : sentence(message);
  if (room.seat === null) return messageCard('The match is off', why);
  const again = link('Find another match', '/play/ranked');
  return messageCard('The match is off', `${why} Your rating is unchanged.`, again);
}

function waitingCard(room: RoomStatus, { invitation, leave }: RoomActions): Card {
  const taken = [...room.seats.entries()].filter(([, { presence }]) => presence !== 'empty');
  const rows = taken.map(([at, seat]) => row(room, at, '', [seat.name, seatNote(seat)]));
  const canInvite = invitation !== undefined && taken.length < room.seats.length;
  return {
    title: 'Waiting for players',
    body: [
      `${taken.length} of ${room.seats.length} seats taken.`,
      ...(canInvite ? [shareField('Invitation link', invitation)] : []),
      roster(rows),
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
  const { headline, cause } = describeResult(result, room.seat);
  const body: (Node | string)[] = cause === '' ? [] : [cause];
  if (rows.length > 0) body.push(roster(rows));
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
    title: headline,
    body,
    actions: [...actions, button('Leave', leave)],
  };
}

/** A crowd's rows scroll by themselves, so that the card's buttons stay in view. */
function roster(rows: readonly HTMLElement[]): HTMLElement {
  const table = part('table', 'roster', ...rows);
  return rows.length > MAX_UNSCROLLED_ROWS ? part('div', 'crowd', table) : table;
}

function row(
  room: RoomStatus,
  seat: number,
  place: string,
  [name, ...cells]: [string, ...string[]],
): HTMLElement {
  const head = element('th', { scope: 'row' }, place, element('bdi', {}, name));
  const tr = element('tr', {}, head, ...cells.map((text) => element('td', {}, text)));
  if (seat === room.seat) {
    head.append(' (you)');
    tr.ariaCurrent = 'true';
  }
  return tr;
}

function seatNote(seat: SeatStatus | undefined): string {
  if (seat?.presence === 'left') return 'left';
  if (seat?.presence === 'absent') return 'away';
  return seat?.wantsRematch && !seat.bot ? 'ready' : '';
}
