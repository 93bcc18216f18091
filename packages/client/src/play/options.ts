import type {
  ApiOptions,
  Bot,
  GameTypes,
  InputDevice,
  KeyBindings,
  NetBridge,
  PadBindings,
  PointerBindings,
  SeatStatus,
  TouchLayout,
} from '../index.ts';

export interface PlayOptions<G extends GameTypes = GameTypes> {
  /**
   * The default is the page's first. Its `width` and `height` attributes are the units that `draw`
   * works in; it is then sized to the window and to the screen's density.
   */
  canvas?: HTMLCanvasElement | null | undefined;
  controls: PlayControls<G>;
  /** Called once a frame, on a cleared canvas. What it sets on the context is undone afterwards. */
  draw(context: CanvasRenderingContext2D, picture: G['picture'], view: View<G>): void;
  /** Called once for each happening, however often a rollback runs it. */
  onEvent?(event: G['event'], view: View<G>): void;
  /**
   * Given the bridge of each room or replay, for sending commands or hearing more than `onEvent`
   * does. It may return a function, which is called when the bridge is done with.
   */
  onMatch?(bridge: NetBridge<G>): unknown;
  /** The default is the document's title. */
  title?: string | undefined;
  /** A line on how to play. */
  help?: string | undefined;
  /** For the matches that this page makes. */
  settings?: Partial<G['settings']> | undefined;
  /** For this page's player. */
  options?: Partial<G['options']> | undefined;
  /** Whom "Play the computer" seats. The default is level 0, enough to make up to four players. */
  bots?: readonly Bot<G>[] | undefined;
  /** As for `Api`: how a game with accounts of its own says who is playing. */
  headers?: ApiOptions['headers'];
}

/**
 * A gamepad or a touch screen that is left out follows the keyboard: WASD and the arrow keys become
 * sticks, and the other controls become buttons, in order. Give `{}` for none.
 */
export interface PlayControls<G extends GameTypes = GameTypes> {
  keyboard?: KeyBindings<G> | undefined;
  gamepad?: PadBindings<G> | undefined;
  touch?: TouchLayout<G> | undefined;
  pointer?:
    | (PointerBindings<G> & {
        /** Where the mouse points from, in the canvas's units. The default is its middle. */
        origin?(picture: G['picture'], view: View<G>): readonly [x: number, y: number] | undefined;
      })
    | undefined;
  /** Devices of your own. */
  devices?: readonly InputDevice<G>[] | undefined;
}

/** What there is to know while drawing, besides the picture. */
export interface View<G extends GameTypes = GameTypes> {
  /** The tick being drawn, with its fraction. */
  readonly tick: number;
  /** This page's seat, unless it is watching. */
  readonly seat: number | null;
  readonly seats: readonly SeatStatus[];
  /** The game's fixed data. */
  readonly data: G['data'];
  /** The canvas's size, in the units that `draw` works in. */
  readonly width: number;
  readonly height: number;
}
