import { ApiError, pageHref, type Schemas } from '@tickwright/client';
import {
  aside,
  badge,
  box,
  button,
  type Child,
  code,
  element,
  fill,
  link,
  paragraph,
  quoted,
} from '../dom.ts';
import { capitalised, figure } from '../format.ts';
import { confirm } from '../forms.ts';
import { follow, header, type LiveData, navigate, type Screen } from '../screen.ts';
import { get, send } from '../server.ts';
import { pagedList, Table } from '../table.ts';

type Room = Schemas['AdminRoom'];
type Seat = Schemas['SeatDetail'];

const MAX_NAMES = 8;

export const rooms: Screen = (visit) => (visit.id ? oneRoom(visit) : allRooms(visit));

const allRooms: Screen = (visit) => {
  const list = pagedList<Room>(visit, {
    title: 'Rooms',
    path: '/api/admin/rooms',
    empty: 'No room is open.',
    everyMs: 2000,
    columns: [
      {
        title: 'Room',
        cell: ({ id, node }) => [
          link(`/admin/rooms/${id}`, code(id)),
          node !== 0 && aside(`Node ${node}`),
        ],
      },
      {
        title: 'Players',
        cell: ({ players }) => nameList(players.map(seatName)),
      },
      { title: 'Phase', cell: ({ phase }) => phaseBadge(phase) },
      {
        title: 'Kind',
        cell: (it) => (it.ranked ? 'Ranked' : it.public ? 'Public' : 'By invitation'),
      },
      { title: 'Free seats', isNumber: true, cell: (it) => `${it.free_seats} of ${it.seats}` },
      { title: '', cell: ({ id }): Child => actions(id, list, list.refresh) },
    ],
  });
  return [header('Rooms', 'Every open room, public or not, newest first.'), ...list.parts];
};

const TRANSPORT_NAMES: Record<string, string> = {
  websocket: 'WebSocket',
  webtransport: 'WebTransport',
};

const oneRoom: Screen = (visit) => {
  const { id } = visit;
  const facts = element('dl');
  const seats = new Table<Seat>('Seats', [
    { title: 'Seat', cell: ({ seat }) => String(seat) },
    { title: 'Player', cell: holder },
    {
      title: 'Presence',
      cell: ({ presence }) =>
        badge(capitalised(presence), presence === 'present' ? 'good' : 'warn'),
    },
    { title: 'Transport', cell: ({ transport }) => TRANSPORT_NAMES[transport ?? ''] ?? '–' },
    { title: 'Loss', isNumber: true, cell: (it) => figure(it.loss_pct ?? null, '%') },
    { title: 'Ping', isNumber: true, cell: (it) => figure(it.ping_ms, 'ms') },
    { title: 'Late inputs', isNumber: true, cell: (it) => figure(it.late_inputs) },
  ]);
  const card = box('card flush', facts, seats.element);
  const gone = element('p', { className: 'card empty' });
  const live: LiveData = follow(visit, {
    everyMs: 1000,
    load: () =>
      get<Schemas['RoomDetail']>(`/api/admin/rooms/${id}`).catch((error) => {
        const code = error instanceof ApiError ? error.code : undefined;
        if (code === 'no_such_room' || code === 'not_found') return null;
        throw error;
      }),
    show(room) {
      card.hidden = buttons.hidden = room === null;
      gone.textContent = room === null ? 'This room is not open.' : '';
      if (room === null) return;
      fill(
        facts,
        fact('Phase', phaseBadge(room.phase)),
        fact('Tick', figure(room.tick)),
        fact('Shard', String(room.shard)),
        fact('Spectators', figure(room.spectators)),
        fact('Match', code(room.match_id)),
      );
      seats.show(room.seats, ({ seat }) => seat);
    },
  });
  const buttons = actions(id, live, () => navigate(pageHref('/admin/rooms')));
  return [box('spread', header('Room', code(id)), buttons), ...live.errorLines, card, gone];
};

function actions(id: string, live: LiveData, afterClosing: () => unknown): HTMLElement {
  const close = button('Close', () => live.act(() => askToClose(id, afterClosing)));
  return box('actions', link(`/watch/${id}`, 'Watch', 'button'), close);
}

/** Names those who are in the room at this moment, as a list may be seconds behind. */
async function askToClose(id: string, afterClosing: () => unknown): Promise<void> {
  const path = `/api/admin/rooms/${id}`;
  const { seats } = await get<Schemas['RoomDetail']>(path);
  const names = seats
    .filter(({ presence }) => presence !== 'left')
    .map(({ name, seat }) => seatName(name, seat));
  confirm(
    {
      title: 'Close this room?',
      verb: 'Close the room',
      submit: () => send('DELETE', path).then(afterClosing),
    },
    names.length > 0
      ? paragraph('Players: ', ...nameList(names))
      : paragraph('Nobody has a seat in it.'),
    paragraph('Everyone in ', code(id), ' is put out, and a match under way has no result.'),
  );
}

function holder({ name, seat, player, bot }: Seat): Child[] {
  const shown = seatName(name, seat);
  const search = `/admin/players?${new URLSearchParams({ search: player ?? '' })}`;
  return [player === null ? shown : link(search, shown), ' ', bot && badge('Bot')];
}

/** The first few names, and a count of the rest. The room's own page has them all. */
function nameList(names: readonly Node[]): Child[] {
  const shown = names.slice(0, MAX_NAMES).flatMap((name, index) => [index > 0 && ', ', name]);
  return [...shown, names.length > MAX_NAMES && ` and ${names.length - MAX_NAMES} more`];
}

function seatName(name: string, seat: number): Node {
  return quoted(name || `Player ${seat + 1}`);
}

function phaseBadge(phase: string): Node {
  return badge(capitalised(phase), phase === 'playing' ? 'good' : 'plain');
}

function fact(title: string, value: Child): HTMLElement {
  return box('', element('dt', {}, title), element('dd', {}, value));
}
