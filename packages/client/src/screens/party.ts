import type { Api, Schemas } from '../api.ts';
import type { GameTypes } from '../bridge.ts';
import { element, part } from '../elements.ts';
import type { Party } from '../groups.ts';
import { mountChat } from './chat.ts';
import {
  invitationField,
  note,
  openScreen,
  playerName,
  redraw,
  requestButtons,
  type ShareLink,
} from './screen.ts';

/** What a party's panel makes a party with. */
export interface PartyOptions<G extends GameTypes = GameTypes> {
  /** The game's options for the player's seats. */
  options?: Partial<G['options']> | undefined;
  /** Gives the link to pass on for `/party/CODE`, or none. The default is that path of this page. */
  shareLink?: ShareLink | undefined;
}

/**
 * Shows the player's party with its link and its chat, or else a button that makes one. The page at
 * `/party/CODE` must call `api.party.join`. Returns the function that removes it.
 *
 * @example
 * const remove = mountParty(document.body, api);
 */
export function mountParty<G extends GameTypes>(
  parent: HTMLElement,
  api: Api<G>,
  { options, shareLink }: PartyOptions<NoInfer<G>> = {},
): () => void {
  const root = openScreen(parent, 'party');
  const members = part('ul', 'rows');
  const advice = note();
  const outcome = part('div', 'stack');
  const action = requestButtons(outcome);
  let shownCode: string | null | undefined;
  let removeChat: (() => void) | undefined;

  function show(party: Party | null): void {
    if ((party?.code ?? null) !== shownCode) showFrame(party);
    if (party === null) return;
    const isLeader = party.leader === api.session.player?.id;
    redraw(members, ...party.members.map((member) => row(member, party, isLeader)));
    advice.textContent = isLeader
      ? 'When you start a ranked match, your party comes with you.'
      : 'When your leader starts a ranked match, you go with them.';
  }

  function showFrame(party: Party | null): void {
    shownCode = party?.code ?? null;
    removeChat?.();
    removeChat = undefined;
    if (party === null) {
      redraw(
        root,
        action('Make a party', () => api.party.create(options), 'party'),
        outcome,
      );
      return;
    }
    const leave = action('Leave the party', () => api.party.leave(), 'party');
    const header = element('header', {}, element('h2', {}, 'Your party'), leave);
    const invitation = invitationField(`/party/${party.code}`, shareLink);
    redraw(root, header, outcome, members, advice, invitation);
    removeChat = mountChat(root, api, { channels: ['party'] });
  }

  function row({ id, name }: Schemas['GroupMember'], party: Party, canRemove: boolean): Node {
    const isOwn = id === api.session.player?.id;
    const item = element('li', {}, element('span', {}, playerName(name), isOwn ? ' (you)' : ''));
    if (id === party.leader) item.append(note('Leader'));
    else if (canRemove) item.append(action('Remove', () => api.party.remove(id), id));
    return item;
  }

  show(null);
  const stop = api.party.watch(show);
  return () => {
    stop();
    removeChat?.();
    root.remove();
  };
}
