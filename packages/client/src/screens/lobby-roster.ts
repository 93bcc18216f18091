import type { Api, Schemas } from '../api.ts';
import { element, part } from '../elements.ts';
import type { Lobby } from '../groups.ts';
import { teamName } from '../result-text.ts';
import { note, playerName, type requestButtons } from './screen.ts';

/** Who is in a lobby, team by team, with what the player may do about that. */
export function lobbyRoster(
  api: Api,
  lobby: Lobby,
  action: ReturnType<typeof requestButtons>,
): HTMLElement[] {
  const { members, bots } = lobby;
  const own = members.find(({ id }) => id === api.session.player?.id);
  const isHost = own?.id === lobby.host;
  const canAddBot = isHost && lobby.has_bot && members.length + bots.length < lobby.max_players;

  function memberRow({ id, name, ready }: Schemas['LobbyMember']): HTMLElement {
    const who = element('span', {}, playerName(name), id === own?.id ? ' (you)' : '');
    if (id === lobby.host) return element('li', {}, who, note('Host'));
    const row = element('li', {}, who, ready ? part('b', 'rise', 'Ready') : note('Not ready'));
    if (isHost) row.append(action('Remove', () => api.lobby.remove(id), id));
    return row;
  }

  function botRow(bot: Schemas['LobbyBot']): HTMLElement {
    const row = element('li', {}, element('span', {}, 'Computer'));
    const remove = (): Promise<void> => api.lobby.change({ bots: bots.filter((it) => it !== bot) });
    if (isHost) row.append(action('Remove', remove, `bot ${bots.indexOf(bot)}`));
    return row;
  }

  function side(team: number | null): HTMLElement {
    const isHere = (player: { team?: number | null }): boolean => (player.team ?? null) === team;
    const rows = [...members.filter(isHere).map(memberRow), ...bots.filter(isHere).map(botRow)];
    const controls = part('div', 'row');
    if (team !== null && own?.team !== team) {
      controls.append(action('Join', () => api.lobby.choose({ team }), `join ${team}`));
    }
    if (canAddBot) {
      const add = (): Promise<void> => api.lobby.change({ bots: [...bots, { level: 0, team }] });
      controls.append(action('Add a bot', add, `add ${team}`));
    }
    const title = team === null ? 'Players' : teamName(team);
    const header = element('header', {}, element('h2', {}, title), controls);
    const list = rows.length > 0 ? part('ul', 'rows', ...rows) : note('Nobody yet.');
    return Object.assign(part('section', 'section', header, list), { ariaLabel: title });
  }

  return lobby.teams === 0
    ? [side(null)]
    : Array.from({ length: lobby.teams }, (_, at) => side(at));
}
