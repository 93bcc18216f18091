import type { Page, Schemas } from './api.ts';
import type { ApiParts } from './groups.ts';
import { json, read } from './http.ts';

/** How many of a channel's latest messages are kept. */
const MAX_MESSAGES = 100;

/** The player's party or lobby, or everyone or their own team in the room with an id. */
export type ChatChannel = 'party' | 'lobby' | `room-${string}` | `team-${string}`;

/** Something that a player has said. Its `name` and `text` are text from a user, never markup. */
export type ChatMessage = Schemas['ChatMessage'];

/**
 * Chat, for a player who is signed in. In a game that has turned it off, a channel fails with
 * `chat_off`.
 *
 * @example
 * api.chat.watch('party', (messages) => show(messages.at(-1)?.text));
 * await api.chat.send('party', 'Ready?');
 */
export class ChatApi {
  readonly #parts: ApiParts;

  constructor(parts: ApiParts) {
    this.#parts = parts;
  }

  /**
   * Calls `listener` with a channel's latest messages, oldest first, now and whenever they change.
   * Those that were missed are fetched. It says nothing while nobody is signed in. Returns the
   * function that stops.
   */
  watch(
    channel: ChatChannel,
    listener: (messages: readonly ChatMessage[]) => void,
    onError?: (error: unknown) => void,
  ): () => void {
    const { events, session } = this.#parts;
    let messages: readonly ChatMessage[] = [];
    /** What has come by the socket since the last fetch began, which its answer may lack. */
    let heard: ChatMessage[] = [];

    function show(...lists: (readonly ChatMessage[])[]): void {
      const byId = new Map(lists.flat().map((message) => [message.id, message]));
      messages = [...byId.values()].sort((a, b) => a.id - b.id).slice(-MAX_MESSAGES);
      listener(messages);
    }

    const stopHearing = events.on('chat', (event) => {
      if (event.channel !== channel) return;
      heard = [...heard, event.message].slice(-MAX_MESSAGES);
      show(messages, heard);
    });
    const stopFetching = events.follow({
      after: [],
      async load(): Promise<Page<ChatMessage> | null> {
        heard = [];
        if ((await session.restore()) === null) return null;
        return read(session.fetch(`${pathOf(channel)}?limit=${MAX_MESSAGES}`));
      },
      onLoad: (page) => page && show(page.items, heard),
      onError,
    });
    return () => {
      stopHearing();
      stopFetching();
    };
  }

  /**
   * Says something, of up to 500 characters.
   *
   * @throws {ApiError} `rate_limited`, `invalid_request`, or `refused` if the game's hook says no.
   */
  async send(channel: ChatChannel, text: string): Promise<void> {
    const { events, session } = this.#parts;
    const message = await read<ChatMessage>(session.fetch(pathOf(channel), json('POST', { text })));
    events.emit('chat', { channel, message });
  }

  /** Reports a message to the administrators, by its id. */
  async report(message: number): Promise<void> {
    await this.#parts.session.fetch('/api/me/reports', json('POST', { message }));
  }

  /** Stops the messages of the player with this id from reaching this one, or lets them again. */
  async setMuted(player: string, isMuted: boolean): Promise<void> {
    const method = isMuted ? 'PUT' : 'DELETE';
    await this.#parts.session.fetch(`/api/me/mutes/${encodeURIComponent(player)}`, { method });
    this.#parts.events.emit('sync', {});
  }

  /** Lists the players who are muted. */
  async listMuted(): Promise<Schemas['MutedPlayer'][]> {
    const response = this.#parts.session.fetch('/api/me/mutes');
    return (await read<Page<Schemas['MutedPlayer']>>(response)).items;
  }
}

function pathOf(channel: ChatChannel): string {
  return `/api/chat/${encodeURIComponent(channel)}`;
}
