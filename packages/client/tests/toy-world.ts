import { existsSync, readFileSync } from 'node:fs';
import { onTestFinished, vi } from 'vitest';
import { connect } from '../src/index.ts';
import { rulesOf } from '../src/rules.ts';

const LATENCY_MS = 10;

const folder = new URL('../../../target/toy-wasm/', import.meta.url);
if (!existsSync(folder)) throw new Error('The toy game is not built: run scripts/test toy-wasm');

/** The WASM module of the engine's toy game. */
export const toy = await import(new URL('rules.js', folder).href);
await toy.default({ module_or_path: readFileSync(new URL('rules.wasm', folder)) });

/** A real room, and sockets that reach it, on virtual time. It lasts for one test. */
export class ToyWorld {
  /** Every socket made so far; its index is the room's name for it. */
  sockets = [];
  #room;

  constructor({ length = undefined } = {}) {
    vi.useFakeTimers();
    this.#room = new toy.ToyRoom(performance.now(), length);
    vi.stubGlobal('WebSocket', socketClass(this.#room, this.sockets));
    onTestFinished(() => {
      vi.restoreAllMocks();
      vi.unstubAllGlobals();
      vi.useRealTimers();
      this.#room.free();
    });
  }

  /** Connects to the seat. `hold` works the match's one input device. */
  join(options = {}) {
    const address = { id: 'toy', ticket: 'secret', server: 'http://game.test' };
    const match = connect(rulesOf(toy), { ...address, ...options });
    const player = { match, hold: null, unplugged: vi.fn() };
    match.attach({
      listen(report) {
        player.hold = (buttons) => report({ buttons });
        return player.unplugged;
      },
    });
    return player;
  }

  /** Lets time pass, calling `onFrame` at the given rate. */
  run(ms, onFrame = () => {}, framesPerSecond = 60) {
    const framesBy = (elapsed) => Math.floor((elapsed * framesPerSecond) / 1000);
    for (let elapsed = 1; elapsed <= ms; elapsed++) {
      vi.advanceTimersByTime(1);
      this.#serve();
      if (framesBy(elapsed) > framesBy(elapsed - 1)) onFrame();
    }
  }

  #serve() {
    this.#room.update(performance.now());
    for (let output = this.#room.poll(); output !== undefined; output = this.#room.poll()) {
      const { peer, message, code } = output;
      output.free();
      const socket = this.sockets[peer];
      later(() => {
        if (code === undefined) socket.receive(message);
        else socket.drop(code, new TextDecoder().decode(message));
      });
    }
  }
}

function later(action) {
  setTimeout(action, LATENCY_MS);
}

function socketClass(room, sockets) {
  return class {
    static OPEN = 1;
    readyState = 0;

    constructor(url, protocols) {
      Object.assign(this, { url, protocols, peer: sockets.push(this) - 1 });
      const feed = new URL(url).searchParams.get('feed');
      later(() => {
        if (this.closed) return;
        this.readyState = 1;
        this.onopen?.();
        room.connect(performance.now(), this.peer, protocols.length > 1, feed);
      });
    }

    get closed() {
      return this.readyState === 3;
    }

    send(message) {
      later(() => room.message(performance.now(), this.peer, message));
    }

    close(code) {
      this.readyState = 3;
      later(() => this.drop(code, ''));
    }

    receive(message) {
      if (!this.closed) this.onmessage?.({ data: message.buffer });
    }

    drop(code, reason) {
      this.readyState = 3;
      room.disconnect(performance.now(), this.peer);
      this.onclose?.({ code, reason });
    }
  };
}
