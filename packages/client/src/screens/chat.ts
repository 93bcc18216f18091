import type { Api } from '../api.ts';
import { hasCode } from '../api-error.ts';
import type { GameTypes } from '../bridge.ts';
import type { ChatChannel, ChatMessage } from '../chat.ts';
import { button, element, part } from '../elements.ts';
import { errorAlert, note, openScreen, requestButtons } from './screen.ts';

const LABELS: Readonly<Record<string, string>> = {
  party: 'Party',
  lobby: 'Lobby',
  room: 'All',
  team: 'Team',
};

/** What a chat box shows, and whom it tells. */
export interface ChatOptions {
  /** The channels to show together. The player speaks in the first, until they choose another. */
  channels: readonly [ChatChannel, ...ChatChannel[]];
  /** Called for each new message, the player's own too, for a page that keeps the box out of sight. */
  onMessage?: ((message: ChatMessage) => void) | undefined;
}

/**
 * Shows a chat box, in which a name leads to muting and reporting. It stays hidden until a channel
 * has answered, and so in a game that has no chat. Returns the function that removes it.
 *
 * @example
 * const remove = mountChat(document.body, api, { channels: [`room-${id}`, `team-${id}`] });
 */
export function mountChat<G extends GameTypes>(
  parent: HTMLElement,
  api: Api<G>,
  { channels, onMessage }: ChatOptions,
): () => void {
  const root = Object.assign(openScreen(parent, 'chat'), { hidden: true });
  const log = Object.assign(part('div', 'log'), { role: 'log', ariaLabel: 'Chat' });
  const outcome = part('div', 'stack');
  const action = requestButtons(outcome);
  const lines = new Map<ChatChannel, Map<number, HTMLElement>>();
  root.replaceChildren(log, outcome, sayForm(api, channels, outcome));

  function show(channel: ChatChannel, messages: readonly ChatMessage[]): void {
    const old = lines.get(channel);
    const isAtEnd = log.scrollHeight - log.scrollTop - log.clientHeight < 8;
    const lineOf = (message: ChatMessage): HTMLElement =>
      old?.get(message.id) ?? newLine(channel, message);
    const now = new Map(messages.map((message) => [message.id, lineOf(message)]));
    lines.set(channel, now);
    for (const [id, line] of old ?? []) if (!now.has(id)) line.remove();
    // Lines that are there already stay put, so that a screen reader does not read them again.
    const all = [...lines.values()].flatMap((it) => [...it]).sort(([a], [b]) => a - b);
    for (const [index, [, line]] of all.entries()) {
      if (log.children[index] !== line) log.insertBefore(line, log.children[index] ?? null);
    }
    root.hidden = false;
    if (isAtEnd) log.scrollTop = log.scrollHeight;
    const news = old === undefined ? [] : messages.filter(({ id }) => !old.has(id));
    for (const message of news) onMessage?.(message);
  }

  function isOwn({ player }: ChatMessage): boolean {
    return player === api.session.player?.id;
  }

  function newLine(channel: ChatChannel, message: ChatMessage): HTMLElement {
    const name = element('bdi', {}, message.name);
    const who = isOwn(message) ? element('b') : button('', () => offerActions(message));
    who.append(name);
    const tag = channels.length > 1 ? [element('small', {}, labelOf(channel)), ' '] : [];
    return element('p', {}, ...tag, who, ' ', element('bdi', {}, message.text));
  }

  function offerActions({ id, player, name }: ChatMessage): void {
    const say = (...news: (Node | string)[]): void =>
      outcome.replaceChildren(Object.assign(note(...news), { role: 'status' }));
    const undo = action('Unmute', () => api.chat.setMuted(player, false));
    const mute = action('Mute', async () => {
      await api.chat.setMuted(player, true);
      say(element('bdi', {}, name), ' is muted. ', undo);
    });
    const report = action('Report', async () => {
      await api.chat.report(id);
      say('The message has been reported.');
    });
    const cancel = button('Cancel', () => outcome.replaceChildren());
    outcome.replaceChildren(part('div', 'row', element('bdi', {}, name), mute, report, cancel));
    cancel.focus();
  }

  // A box that was out of sight could not scroll.
  const resizes = new ResizeObserver(() => log.scrollTo(0, log.scrollHeight));
  resizes.observe(log);
  const stops = channels.map((channel) => api.chat.watch(channel, (all) => show(channel, all)));
  return () => {
    for (const stop of stops) stop();
    resizes.disconnect();
    root.remove();
  };
}

function sayForm(api: Api, channels: ChatOptions['channels'], outcome: HTMLElement): HTMLElement {
  const options = channels.map((channel) => element('option', {}, labelOf(channel)));
  const to = element('select', { ariaLabel: 'Say to', hidden: channels.length < 2 }, ...options);
  const input = element('input', {
    ariaLabel: 'Message',
    placeholder: 'Say something',
    dir: 'auto',
    autocomplete: 'off',
    enterKeyHint: 'send',
  });
  const form = element('form', { className: 'tickwright-say' }, to, input);
  form.append(element('button', {}, 'Send'));
  form.onsubmit = (event): void => {
    event.preventDefault();
    const text = input.value;
    if (text.trim() === '') return;
    input.value = '';
    outcome.replaceChildren();
    api.chat.send(channels[to.selectedIndex] ?? channels[0], text).catch((error: unknown) => {
      input.value = `${text} ${input.value}`.trim();
      const isClosed = hasCode(error, 'no_such_room');
      outcome.replaceChildren(errorAlert(isClosed ? 'The room has closed.' : error));
    });
  };
  return form;
}

function labelOf(channel: ChatChannel): string {
  return LABELS[channel.split('-')[0] ?? ''] ?? channel;
}
