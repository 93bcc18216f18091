import type { BridgeEvents, Frame, GameTypes, NetBridge } from './bridge.ts';
import { DeviceGroup, type InputDevice } from './devices/device.ts';
import type { Desync, Feed, GameInfo, Stats, Status, Transport } from './generated/engine.ts';
import { checkLag, type Lag, NO_LAG } from './lag.ts';
import { Listeners } from './listeners.ts';
import { RoomSession } from './room-session.ts';
import { type RoomAddress, RoomSocket } from './room-socket.ts';
import { MODULE, type Rules } from './rules.ts';
import { drain, type Offer, type OnlineClient } from './rules-module.ts';

/** A hidden tab gets no frames, so a timer keeps its heartbeats and redials going. */
const IDLE_PUMP_MS = 250;

/** Which room to connect to, and how. A `Seat` from the API will do; so will `{ id }`, to watch. */
export interface ConnectOptions extends RoomAddress {
  /**
   * What the server sends: `inputs` to predict from, or `snapshots`. The default is the best that
   * the game allows.
   */
  feed?: Feed | undefined;
  /**
   * What carries the messages. The default is `auto`, which moves to WebTransport if the WebSocket
   * loses packets. Where WebTransport cannot be had, the WebSocket is used whatever this says.
   */
  transport?: Transport | undefined;
  /** The ticks from a press to its effect. Left out, it follows the latency. */
  inputDelay?: number | undefined;
  /** Delay and jitter to add to the socket, to try a bad network. The default is none. */
  lag?: Lag | undefined;
  /** Hears that the prediction differed from the server. The default logs a warning. */
  onDesync?: ((desync: Desync) => void) | undefined;
}

/** A connection to a room: the bridge for a scene, and the controls for whoever owns it. */
export interface OnlineMatch<G extends GameTypes = GameTypes> extends NetBridge<G> {
  /** The ticks of input delay asked for, unless it follows the latency. */
  readonly inputDelay: number | undefined;
  /** The delay and jitter that are being added to the socket. */
  readonly lag: Readonly<Lag>;
  /** The last time that the prediction differed from the server, if it ever has. */
  readonly lastDesync: Desync | null;
  /**
   * Adds a device to those that play the local seat, and returns the function that detaches it.
   *
   * @throws {Error} If the device names a button or axis that the game does not have.
   */
  attach(device: InputDevice<G>): () => void;
  /**
   * Asks for another match in this room, with other options for the local seat if they are given.
   *
   * @throws {Error} With the game's reason, if it refuses the options.
   */
  rematch(options?: Partial<G['options']>): void;
  /** Gives the seat up for good. */
  leave(): void;
  /**
   * Sets the ticks of input delay; left out, it follows the latency.
   *
   * @throws {RangeError} Unless `ticks` is a whole number that is not negative.
   */
  setInputDelay(ticks?: number): void;
  /**
   * Adds delay and jitter to the socket, to try a bad network.
   *
   * @throws {RangeError} If either is past its limit.
   */
  setLag(lag: Lag): void;
  /** Gives the connection's figures, such as its ping and its count of rollbacks. */
  stats(): Stats;
  /**
   * Lets go of the socket, timers, devices, listeners and WASM memory; the ticket still opens the
   * seat. After this the link is `closed`, `frame` gives null, `stats` gives the last figures, and
   * the rest does nothing.
   */
  close(): void;
}

/**
 * Connects to a room, and keeps reconnecting for as long as the netcode sees a point. `enterRoom`
 * takes the seat as well.
 *
 * @throws {RangeError} If `lag` or `inputDelay` is out of range.
 * @example
 * const match = connect(rules, await seats.join(code));
 * match.attach(keyboard({ serve: ['Space'] }));
 */
export function connect<G extends GameTypes>(
  rules: Rules<G>,
  options: ConnectOptions,
): OnlineMatch<G> {
  return new SocketMatch(rules, options);
}

/** Moves bytes and time between the browser and the WASM client, which makes every decision. */
class SocketMatch<G extends GameTypes> implements OnlineMatch<G> {
  readonly game: GameInfo;
  readonly data: G['data'];
  inputDelay: number | undefined;
  lastDesync: Desync | null = null;
  readonly #listeners = new Listeners<BridgeEvents<G>>();
  readonly #devices = new DeviceGroup({
    sample: (frame) => this.#pump((client) => client.sample(JSON.stringify(frame))),
    clear: () => this.#pump((client) => client.clearInput()),
  });
  readonly #socket: RoomSocket;
  readonly #session = new RoomSession(() => this.lag, {
    open: () => this.#pump((client, now) => client.handleSessionOpen(now)),
    datagram: (bytes) => this.#pump((client, now) => client.handleDatagram(now, bytes)),
    close: () => this.#pump((client, now) => client.handleSessionClose(now)),
  });
  readonly #onDesync: (desync: Desync) => void;
  readonly #timer: ReturnType<typeof setInterval>;
  /** Fires at the client's deadline, which comes sooner than a frame when a datagram is to be repeated. */
  #deadline: ReturnType<typeof setTimeout> | undefined;
  /**
   * The WASM client, or null once it is freed. Any listener may close the match, so read it afresh
   * after calling one.
   */
  #client: OnlineClient | null;
  #status: Status = { link: 'connecting', closed: null, room: null };
  #stats: Stats;

  constructor(rules: Rules<G>, options: ConnectOptions) {
    this.game = rules.game;
    this.data = rules.data;
    this.#onDesync = options.onDesync ?? warnOfDesync;
    this.#socket = new RoomSocket(options, {
      message: (bytes) => this.#pump((client, now) => client.handleMessage(now, bytes)),
      close: (code, reason) => this.#pump((client, now) => client.handleClose(now, code, reason)),
    });
    this.#client = new rules[MODULE].OnlineClient(options.ticket !== undefined, options.feed);
    this.#stats = JSON.parse(this.#client.stats());
    this.#timer = setInterval(() => this.#pump(), IDLE_PUMP_MS);
    try {
      this.#client.setNodes(JSON.stringify(options.nodes ?? []));
      if (RoomSession.isAvailable()) this.#client.setTransport(options.transport ?? 'auto');
      this.setLag(options.lag ?? NO_LAG);
      // This also pumps for the first time, which dials.
      this.setInputDelay(options.inputDelay);
    } catch (error) {
      this.close();
      throw error;
    }
  }

  get status(): Status {
    return this.#status;
  }

  get lag(): Readonly<Lag> {
    return this.#socket.lag;
  }

  frame(): Frame<G> | null {
    this.#devices.poll();
    this.#pump();
    for (const notice of drain(() => this.#client?.pollEvent())) {
      this.#listeners.emit('event', JSON.parse(notice));
    }
    const frame = this.#client?.frame();
    return frame === undefined ? null : JSON.parse(frame);
  }

  command(command: G['command']): void {
    this.#pump((client) => client.command(JSON.stringify(command)));
  }

  on<K extends keyof BridgeEvents<G>>(
    kind: K,
    listener: (value: BridgeEvents<G>[K]) => void,
  ): () => void {
    return this.#client === null ? () => {} : this.#listeners.on(kind, listener);
  }

  attach(device: InputDevice<G>): () => void {
    return this.#client === null ? () => {} : this.#devices.attach(device);
  }

  rematch(options?: Partial<G['options']>): void {
    const json = options === undefined ? undefined : JSON.stringify(options);
    this.#pump((client) => client.rematch(json));
  }

  leave(): void {
    this.#pump((client) => client.leave());
  }

  setInputDelay(ticks?: number): void {
    // WASM would wrap a negative or fractional number into range without a word.
    if (ticks !== undefined && !(Number.isInteger(ticks) && ticks >= 0)) {
      throw new RangeError(`The input delay must be a whole number of ticks, not ${ticks}`);
    }
    this.inputDelay = ticks;
    this.#pump((client) => client.setInputDelay(ticks));
  }

  setLag(lag: Lag): void {
    this.#socket.lag = checkLag(lag);
  }

  stats(): Stats {
    if (this.#client !== null) this.#stats = JSON.parse(this.#client.stats());
    return this.#stats;
  }

  close(): void {
    const client = this.#client;
    if (client === null) return;
    this.#client = null;
    clearInterval(this.#timer);
    clearTimeout(this.#deadline);
    this.#socket.hangUp();
    this.#session.drop();
    this.#devices.clear();
    this.#listeners.clear();
    this.#status = { ...this.#status, link: 'closed' };
    this.#stats = JSON.parse(client.stats());
    client.free();
  }

  /** Feeds the client, brings it up to now, and does what it asks. Listeners are called last. */
  #pump(feed?: (client: OnlineClient, now: number) => void): void {
    const client = this.#client;
    if (client === null) return;
    const now = performance.now();
    feed?.(client, now);
    client.advance(now);
    client.noteWork(performance.now() - now);

    this.#transmit(client, now);

    const status = client.pollStatus();
    if (status !== undefined) {
      this.#status = JSON.parse(status);
      this.#listeners.emit('status', this.#status);
    }
    for (const report of drain(() => this.#client?.pollDesync())) {
      const desync: Desync = JSON.parse(report);
      this.lastDesync = desync;
      this.#onDesync(desync);
    }
  }

  /** Sends what the client has to send, and opens and drops its sockets and sessions. */
  #transmit(client: OnlineClient, now: number): void {
    // Messages first: a farewell has to leave before its socket is dropped.
    for (const message of drain(() => client.pollMessage())) this.#socket.send(message);
    for (const datagram of drain(() => client.pollDatagram())) this.#session.send(datagram);
    for (const order of drain(() => client.pollLink(now))) {
      if (order === 'dial') this.#socket.dial(client.socketQuery(), client.node());
      else this.#socket.hangUp();
    }
    for (const order of drain(() => client.pollSession(now))) {
      const offer: Offer | null = JSON.parse(order);
      if (offer === null) this.#session.drop();
      else this.#session.open(offer, this.#socket.host);
    }

    clearTimeout(this.#deadline);
    const deadline = client.deadline();
    if (deadline !== undefined) {
      this.#deadline = setTimeout(() => this.#pump(), Math.ceil(deadline - now));
    }
  }
}

function warnOfDesync({ tick, fields }: Desync): void {
  console.warn(`Desync at tick ${tick}: ${fields.join('; ')}`);
}
