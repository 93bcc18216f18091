import type { Schemas } from '@tickwright/client';
import { aside, badge, button, type Child, code, element, link, quoted } from '../dom.ts';
import { capitalised, figure, timestamp } from '../format.ts';
import { header, type Screen } from '../screen.ts';
import { send } from '../server.ts';
import { pagedList } from '../table.ts';

export const desyncs: Screen = (visit) => {
  const list = pagedList<Schemas['DesyncReport']>(visit, {
    title: 'Desyncs',
    path: '/api/admin/desyncs',
    empty: 'No client has disagreed with the server.',
    everyMs: 5000,
    columns: [
      { title: 'Reported', cell: (it) => [timestamp(it.reported_at), aside(code(it.rules))] },
      { title: 'Seat', isNumber: true, cell: (it) => String(it.seat) },
      { title: 'Tick', isNumber: true, cell: (it) => figure(it.tick) },
      {
        title: 'Differences',
        cell: ({ fields }) =>
          fields.length ? element('pre', {}, fields.join('\n')) : 'None named',
      },
      { title: '', cell: (it) => link(`/replay/${it.match_id}`, 'Replay', 'button') },
    ],
  });
  const summary =
    'Where a client’s state differed from the server’s, in the client’s own words. A replay is there once its match has ended.';
  return [header('Desyncs', summary), ...list.parts];
};

export const reports: Screen = (visit) => {
  const list = pagedList<Schemas['ChatReport']>(visit, {
    title: 'Reports',
    path: '/api/admin/reports',
    empty: 'No message has been reported.',
    everyMs: 5000,
    columns: [
      {
        title: 'Reported',
        cell: (it) => [
          timestamp(it.reported_at),
          aside('by ', quoted(it.reporter ?? 'a deleted player')),
        ],
      },
      {
        title: 'Player',
        cell: (it) => [quoted(it.name), aside(`in ${it.channel.split(':')[0]} chat`)],
      },
      { title: 'Message', cell: (it) => quoted(it.text) },
      {
        title: '',
        cell: ({ id, player }): Child[] => [
          link(`/admin/players?search=${player}`, 'Player', 'button'),
          ' ',
          button('Dismiss', () => list.act(() => send('DELETE', `/api/admin/reports/${id}`))),
        ],
      },
    ],
  });
  const summary = 'Chat messages that players have reported in the last 90 days, newest first.';
  return [header('Reports', summary), ...list.parts];
};

export const outbox: Screen = (visit) => {
  const retry = ({ id, error, expires_at }: Schemas['Mail']): Child => {
    if (error === null) return null;
    if (expires_at <= Date.now()) return aside('Expired');
    return button('Retry', () => list.act(() => send('POST', `/api/admin/mail/${id}/retry`)));
  };
  const list = pagedList<Schemas['Mail']>(visit, {
    title: 'Outbox',
    path: '/api/admin/mail',
    empty: 'No mail has been written.',
    everyMs: 2000,
    columns: [
      { title: 'Written', cell: (it) => timestamp(it.created_at) },
      { title: 'Mail', cell: (it) => [quoted(it.recipient), aside(it.subject)] },
      { title: 'State', cell: delivery },
      { title: 'Attempts', isNumber: true, cell: (it) => figure(it.attempts) },
      { title: '', cell: retry },
    ],
  });
  return [header('Outbox', 'The mail of the last 30 days, newest first.'), ...list.parts];
};

export const log: Screen = (visit) => {
  const list = pagedList<Schemas['LogEntry']>(visit, {
    title: 'Log',
    path: '/api/admin/log',
    empty: 'Nothing has been done yet.',
    columns: [
      { title: 'When', cell: (it) => timestamp(it.done_at) },
      { title: 'Who', cell: (it) => quoted(it.actor) },
      { title: 'Action', cell: (it) => capitalised(it.action) },
      {
        title: 'Subject',
        cell: (it) => [quoted(it.subject), it.detail !== '' && aside(quoted(it.detail))],
      },
    ],
  });
  return [header('Log', 'What administrators have done, newest first.'), ...list.parts];
};

function delivery({ state, error, due_at }: Schemas['Mail']): Child[] {
  const tone = ({ waiting: 'warn', sent: 'good', failed: 'bad' } as const)[state];
  return [
    badge(capitalised(state), tone),
    error !== null && aside(quoted(error)),
    state === 'waiting' && aside('Next try ', timestamp(due_at)),
  ];
}
