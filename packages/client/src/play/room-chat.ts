import { button, element, isTyping, part } from '../elements.ts';
import {
  type ChatChannel,
  type ChatMessage,
  type GameTypes,
  mountChat,
  type RoomStatus,
} from '../index.ts';
import type { Site } from './site.ts';

/** How long a message stays over the game while the box is closed. */
const TOAST_MS = 5000;

/** A room's chat: a button for the toolbar, and the box over the game that it opens. */
export class RoomChat<G extends GameTypes> {
  readonly button: HTMLButtonElement = button('Chat', () => this.#setOpen(!!this.#panel.hidden));
  readonly #panel = part('aside', 'chat');
  readonly #toast = part('p', 'toast');
  readonly #site: Site<G>;
  readonly #id: string;
  #channelCount = 0;
  #unreadCount = 0;
  #toastTimer: ReturnType<typeof setTimeout> | undefined;
  #removeBox: (() => void) | undefined;
  #isPlaying = false;

  constructor(site: Site<G>, id: string) {
    this.#site = site;
    this.#id = id;
    this.button.className = 'tickwright-chat-button';
    this.#setOpen(false);
    this.#panel.onkeydown = ({ key }) => void (key === 'Escape' && this.#setOpen(false));
    // During play, the keys go back to the game as soon as something has been said.
    this.#panel.addEventListener('submit', () => this.#isPlaying && this.#input()?.blur());
  }

  /** Starts the chat once the player may have someone to talk to. */
  update(room: RoomStatus | null): void {
    const { api, page } = this.#site;
    this.#isPlaying = room?.phase === 'playing';
    if (room === null || room.seat === null) return;
    // A socket's first status may not have the teams yet.
    const team: ChatChannel[] = room.teams > 0 ? [`team-${this.#id}`] : [];
    if (1 + team.length <= this.#channelCount || room.seats.filter(isPerson).length < 2) return;
    this.#channelCount = 1 + team.length;
    this.#removeBox?.();
    page.stage.append(this.#panel, this.#toast);
    this.#removeBox = mountChat(this.#panel, api, {
      channels: [`room-${this.#id}`, ...team],
      onMessage: (message) => this.#notice(message),
    });
  }

  remove(): void {
    clearTimeout(this.#toastTimer);
    this.#removeBox?.();
    this.#panel.remove();
    this.#toast.remove();
  }

  #setOpen(isOpen: boolean): void {
    this.#panel.hidden = !isOpen;
    this.#unreadCount = 0;
    this.#toast.replaceChildren();
    this.button.textContent = 'Chat';
    this.button.ariaPressed = String(isOpen);
    if (isOpen) this.#input()?.focus();
    else this.#input()?.blur();
  }

  #input(): HTMLElement | null {
    return this.#panel.querySelector('input');
  }

  /** During play the box closes once the player's message has got through, and so not on an error. */
  #notice(message: ChatMessage): void {
    const isOwn = message.player === this.#site.api.session.player?.id;
    if (isOwn && this.#isPlaying && !isTyping()) this.#setOpen(false);
    if (!isOwn && this.#panel.hidden) this.#showUnread(message);
  }

  #showUnread({ name, text }: ChatMessage): void {
    this.#unreadCount++;
    this.button.textContent = `Chat (${this.#unreadCount})`;
    this.#toast.replaceChildren(
      element('b', {}, element('bdi', {}, name)),
      ' ',
      element('bdi', {}, text),
    );
    clearTimeout(this.#toastTimer);
    this.#toastTimer = setTimeout(() => this.#toast.replaceChildren(), TOAST_MS);
  }
}

function isPerson({ bot, presence }: RoomStatus['seats'][number]): boolean {
  return !bot && presence !== 'empty';
}
