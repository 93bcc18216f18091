import type { GameTypes, NetBridge } from '../index.ts';
import { seatName } from '../result-text.ts';
import type { PlayOptions, View } from './options.ts';

/** The canvas, and the loop that draws one bridge on it at a time. */
export class Stage<G extends GameTypes> {
  readonly canvas: HTMLCanvasElement;
  /** What was drawn last. */
  latest: { picture: G['picture']; view: View<G> } | undefined;
  readonly #context: CanvasRenderingContext2D;
  readonly #size: { width: number; height: number };
  readonly #options: PlayOptions<G>;
  readonly #onError: (error: unknown) => void;
  #stop = (): void => {};

  /**
   * Takes the canvas over. An error from the game's drawing or rules stops the loop and goes to
   * `onError`.
   */
  constructor(
    canvas: HTMLCanvasElement,
    options: PlayOptions<G>,
    onError: (error: unknown) => void,
  ) {
    const context = canvas.getContext('2d');
    if (context === null)
      throw new Error('play() needs a canvas that has no other kind of context');
    this.canvas = canvas;
    this.#context = context;
    this.#size = { width: canvas.width, height: canvas.height };
    this.#options = options;
    this.#onError = onError;
    canvas.style.setProperty('--tickwright-ratio', String(canvas.width / canvas.height));
  }

  /** Draws `bridge` from now on, and tells the game's listeners of it. */
  run(bridge: NetBridge<G>): void {
    this.preview(bridge);
    const stopDrawing = this.#stop;
    const stopListening = bridge.on('event', ({ first, event, tick }) => {
      if (first) this.#options.onEvent?.(event, this.#view(bridge, tick));
    });
    const cleanUp = this.#options.onMatch?.(bridge);
    this.#stop = () => {
      stopDrawing();
      stopListening();
      if (typeof cleanUp === 'function') cleanUp();
    };
  }

  /** Draws `bridge` from now on, in silence. */
  preview(bridge: NetBridge<G>): void {
    this.stop();
    const paint = (): void => {
      request = requestAnimationFrame(paint);
      try {
        const frame = bridge.frame();
        if (frame !== null) this.#draw(frame.picture, this.#view(bridge, frame.tick));
      } catch (error) {
        this.stop();
        this.#onError(error);
      }
    };
    let request = requestAnimationFrame(paint);
    this.#stop = () => cancelAnimationFrame(request);
  }

  stop(): void {
    const stop = this.#stop;
    this.#stop = () => {};
    this.latest = undefined;
    stop();
  }

  #view({ status, data }: NetBridge<G>, tick: number): View<G> {
    const seats = (status.room?.seats ?? []).map((seat, at) =>
      seat.presence === 'empty' ? seat : { ...seat, name: seatName(seat.name, at) },
    );
    return { tick, seat: status.room?.seat ?? null, seats, data, ...this.#size };
  }

  #draw(picture: G['picture'], view: View<G>): void {
    const canvas = this.canvas;
    const context = this.#context;
    const shown = canvas.getBoundingClientRect();
    const width = Math.max(Math.round(shown.width * devicePixelRatio), 1);
    const height = Math.max(Math.round(shown.height * devicePixelRatio), 1);
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });

    this.latest = { picture, view };
    context.clearRect(0, 0, width, height);
    context.save();
    context.scale(width / view.width, height / view.height);
    context.beginPath();
    try {
      this.#options.draw(context, picture, view);
    } finally {
      context.restore();
    }
  }
}
