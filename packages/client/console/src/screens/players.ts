import type { Schemas } from '@tickwright/client';
import { aside, badge, button, type Child, code, element, paragraph, quoted } from '../dom.ts';
import { capitalised, figure, timestamp } from '../format.ts';
import { confirm, field, input } from '../forms.ts';
import { header, type LiveData, navigate, type Screen } from '../screen.ts';
import { send } from '../server.ts';
import { pagedList } from '../table.ts';

type Player = Schemas['Me'];

export const players: Screen = (visit) => {
  const search = visit.query.get('search') ?? '';
  const list = pagedList<Player>(visit, {
    title: 'Players',
    path: '/api/admin/players',
    empty: 'Nobody matches that search.',
    columns: [
      { title: 'Name', cell: ({ name, id }) => [quoted(name), aside(code(id))] },
      { title: 'Standing', cell: statusBadges },
      { title: 'Email', cell: address },
      {
        title: 'Rating',
        isNumber: true,
        cell: (it) => [figure(it.rating), aside(`won ${it.ranked_wins} of ${it.ranked_matches}`)],
      },
      { title: 'Joined', cell: (it) => timestamp(it.created_at) },
      { title: '', cell: (player): Child => action(player, list) },
    ],
  });
  return [
    header('Players', 'Search by the start of a name, or by a whole id or email address.'),
    searchForm(search),
    ...list.parts,
  ];
};

function searchForm(value: string): HTMLElement {
  const placeholder = 'Name, id or email';
  const words = input({ type: 'search', required: false, ariaLabel: 'Search', placeholder, value });
  const onsubmit = (event: Event): void => {
    event.preventDefault();
    navigate(`?${new URLSearchParams({ search: words.value.trim() })}`);
    document.querySelector('input')?.focus();
  };
  const go = element('button', { className: 'primary' }, 'Search');
  return element('form', { role: 'search', className: 'inline', onsubmit }, words, go);
}

function statusBadges({ admin, ban, kind }: Player): Child[] {
  if (ban !== null) return [badge('Banned', 'bad'), aside(quoted(ban))];
  return [admin ? badge('Administrator', 'good') : badge(capitalised(kind))];
}

function address({ email, email_verified }: Player): Child[] {
  return email === null ? ['–'] : [quoted(email), !email_verified && aside('not confirmed')];
}

function action({ id, name, admin, ban }: Player, live: LiveData): Child {
  const path = `/api/admin/players/${encodeURIComponent(id)}/ban`;
  if (ban !== null) return button('Unban', () => live.act(() => send('DELETE', path)));
  if (admin) return null;
  return button('Ban', () => {
    const reason = input({ maxLength: 200 });
    const submit = () => send('PUT', path, { reason: reason.value }).then(live.refresh);
    confirm(
      { title: 'Ban this player?', verb: 'Ban', submit },
      paragraph(quoted(name), ' is signed out everywhere and loses any match under way.'),
      field('Reason, which they are shown', reason),
    );
  });
}
