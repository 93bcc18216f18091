import { sentence } from '../api-error.ts';
import { button, element, link, part, shareField } from '../elements.ts';
import type {
  Closed,
  MatchResult,
  RoomStatus,
  SeatStatus,
  Status,
  StoredPlayer,
} from '../index.ts';
import { describeResult, formatList, label, seatName, teamName } from '../result-text.ts';
import { signed } from '../screens/screen.ts';
import { closedCard, messageCard } from './error-cards.ts';
import type { Card } from './page.ts';
import type { ResultRecord } from './result-record.ts';
import { queuePath } from './site.ts';

const MAX_UNSCROLLED_ROWS = 8;
/** A ranked match with more seats than this starts without those who do not come. */
const MAX_SEATS_WAITED_FOR = 16;

type SeatRow = [seat: number, row: HTMLElement];

/** What a room's cards can offer. */
export interface RoomActions {
  /** The link that lets someone else take a seat, if there is one. */
  invitation: string | undefined;
  rematch(): void;
  leave(): void;
  /** Enters the room afresh. */
  retry(): void;
}

/** The one card, if any, that lies over the game. */
export function cardOf(status: Status, actions: RoomActions, record: ResultRecord): Card | null {
  const { room, closed } = status;
  // A room closes some time after its match, which is no reason to take a final result away.
  const isOver = isRoomGone(closed);
  if (room !== null && closed !== null && isCalledOff(status)) return calledOffCard(room, closed);
  if (closed !== null && !(isOver && room?.result?.stored))
    return closedCard(closed, actions.retry);
  if (room === null) return { title: 'Connecting…' };
  if (room.result !== null) {
    return resultCard(
      { ...room, canRematch: room.canRematch && !isOver },
      room.result,
      actions,
      record,
    );
  }
  return room.phase === 'waiting' ? waitingCard(room, actions) : null;
}

/** Whether a ranked room has closed without its match. */
export function isCalledOff({ room, closed }: Status): boolean {
  return isRoomGone(closed) && room?.ranked === true && room.phase === 'waiting';
}

function isRoomGone(closed: Closed | null): boolean {
  return closed?.reason === 'room-closed' || closed?.reason === 'no-such-room';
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
  if (mayStartShort) return 'It may count as a loss.';
  return room?.ranked
    ? 'You may have to wait before you queue again.'
    : 'You give up your seat for good.';
}

/** Says why a ranked match never began. */
function calledOffCard(room: RoomStatus, { message }: Closed): Card {
  const missing = room.seats
    .filter(({ presence }) => presence !== 'present')
    .map(({ name }) => name);
  const why = missing.length > 0 ? `${formatList(missing)} did not come.` : sentence(message);
  if (room.seat === null) return messageCard('The match is off', why);
  return messageCard('The match is off', `${why} Your rating is unchanged.`);
}

function waitingCard(room: RoomStatus, { invitation, leave }: RoomActions): Card {
  const taken = [...room.seats.entries()].filter(([, { presence }]) => presence !== 'empty');
  const rows = taken.map(
    ([at, seat]): SeatRow => [at, row(room, at, '', [seat.name, seatNote(seat)])],
  );
  const canInvite = invitation !== undefined && taken.length < room.seats.length;
  return {
    title: 'Waiting for players',
    body: [
      `${taken.length} of ${room.seats.length} seats taken.`,
      ...(canInvite ? [shareField('Invitation link', invitation)] : []),
      roster(room, rows),
    ],
    actions: [button('Leave', leave)],
  };
}

function resultCard(
  room: RoomStatus,
  result: MatchResult,
  { rematch, leave }: RoomActions,
  { stored, rewards, lobby }: ResultRecord,
): Card {
  const storedSeat = (at: number | null): StoredPlayer | undefined =>
    stored?.players.find(({ seat }) => seat === at);
  const rows = [...result.standings.entries()]
    .filter(([, { placing }]) => placing > 0)
    .sort(([, a], [, b]) => a.placing - b.placing)
    .map(([at, { placing, score }]): SeatRow => {
      const name = seatName(result.names[at], at);
      const tr = row(room, at, room.teams > 0 ? '' : `${placing}. `, [
        name,
        seatNote(room.seats[at]),
        String(score),
      ]);
      tr.firstElementChild?.append(...detailsOf(storedSeat(at)));
      return [at, tr];
    });
  const { headline, cause } = describeResult(result, room.seat);
  const body: (Node | string)[] = cause === '' ? [] : [cause];
  if (rows.length > 0) body.push(roster(room, rows));
  if (!result.stored) body.push('Saving the result…');
  if (room.countdownSeconds > 0) body.push(`The next match starts in ${room.countdownSeconds} s.`);

  const own = storedSeat(room.seat);
  if (typeof own?.rating_change === 'number') {
    body.push(`Your rating is now ${own.rating} (${signed(own.rating_change)}).`);
  }
  if (rewards) body.push(rewards);

  const controls: HTMLElement[] = [];
  if (own !== undefined && stored?.ranked)
    controls.push(link('Play again', queuePath(stored.queue)));
  const mine = room.seat === null ? undefined : room.seats[room.seat];
  if (mine !== undefined && room.canRematch) {
    const ask = button(mine.wantsRematch ? 'Ready' : 'Rematch', rematch);
    controls.push(Object.assign(ask, { ariaDisabled: String(mine.wantsRematch) }));
  }
  if (lobby !== undefined) controls.push(link('Back to the lobby', `/lobby/${lobby}`));
  if (result.stored) controls.push(link('Watch the replay', `/replay/${room.matchId}`));
  return { title: headline, body, actions: [...controls, button('Leave', leave)] };
}

/** The small print under a name: the seat's figures, and what became of its rating. */
function detailsOf(player: StoredPlayer | undefined): HTMLElement[] {
  if (player === undefined) return [];
  const { figures, rating, rating_change } = player;
  const facts = Object.entries(figures).map(([name, value]) => `${label(name)} ${value}`);
  if (rating_change !== null) facts.push(`Rating ${rating} (${signed(rating_change)})`);
  return facts.length === 0 ? [] : [element('small', {}, facts.join(' · '))];
}

/**
 * The rows in their order, but team by team. A crowd's rows scroll by themselves, so that the card's
 * buttons stay in view.
 */
function roster({ teams }: RoomStatus, rows: readonly SeatRow[]): HTMLElement {
  const table = part('table', 'roster');
  const bodies = new Map<number, HTMLElement>();
  for (const [seat, tr] of rows) {
    const team = teams === 0 ? 0 : seat % teams;
    const body = bodies.get(team) ?? table.appendChild(element('tbody'));
    if (teams > 0 && !bodies.has(team)) {
      body.append(
        element('tr', {}, element('th', { scope: 'rowgroup', colSpan: 3 }, teamName(team))),
      );
    }
    bodies.set(team, body);
    body.append(tr);
  }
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
