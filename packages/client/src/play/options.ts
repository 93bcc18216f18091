import type {
  Api,
  ApiOptions,
  Bot,
  GameTypes,
  InputDevice,
  KeyBindings,
  LobbyChoices,
  NetBridge,
  PadBindings,
  PointerBindings,
  SeatStatus,
  StoredMatch,
  TouchLayout,
} from '../index.ts';

/** What a game gives to `play`. Only `controls` and `draw` are required. */
export interface PlayOptions<G extends GameTypes = GameTypes> {
  /**
   * The canvas to draw on, by default the page's first. Its `width` and `height` attributes are the
   * units that `draw` works in; it is then sized to the window and to the screen's density.
   */
  canvas?: HTMLCanvasElement | null | undefined;
  /** Which keys, pad inputs and touches work the game's buttons and axes. */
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
  /**
   * Given a place on the home page for something of the game's own, such as a shop. It may return a
   * function, which is called when the page is left.
   */
  onHome?(parent: HTMLElement, api: Api<G>, data: G['data']): unknown;
  /**
   * Gives a line for the result of one of the player's matches, once its rewards are stored. `saved`
   * is their saved data, or null.
   */
  describeRewards?(saved: unknown, match: StoredMatch): string | undefined;
  /** The game's name on the page. The default is the document's title. */
  title?: string | undefined;
  /** A line on how to play. */
  help?: string | undefined;
  /** The game's settings for the matches that this page makes. */
  settings?: Partial<G['settings']> | undefined;
  /** The game's options for this page's player. */
  options?: Partial<G['options']> | undefined;
  /** What a lobby offers for the fields of the settings and the options. */
  choices?: LobbyChoices | undefined;
  /** Whom "Play the computer" seats. The default is level 0, enough to make up to four players. */
  bots?: readonly Bot<G>[] | undefined;
  /**
   * Gives headers to add to each request, so that a game with accounts of its own can say who is
   * playing.
   */
  headers?: ApiOptions['headers'];
  /**
   * The path to open in place of the home page when a player arrives, such as the room that a
   * portal's invitation names. Anything but a plain path, such as `/room/abc`, is ignored.
   */
  start?: string | undefined;
  /**
   * Gives the link that a player passes on to invite someone to `path`, or null for none. The
   * default is this page's own address, which a portal does not want shared.
   */
  shareLink?(path: string): string | null | Promise<string | null>;
}

/** What a game that has a renderer of its own, such as PixiJS or Three.js, gives to `play`. */
export interface RendererOptions<G extends GameTypes = GameTypes>
  extends Omit<PlayOptions<G>, 'draw'> {
  /** Called once a frame, to draw on the canvas in any way. */
  render(picture: G['picture'], view: View<G>): void;
  /**
   * Called before the first `render`, and whenever the canvas is shown at another size, with that
   * size in the screen's pixels. Without it the canvas keeps its own, and is stretched.
   */
  resize?(width: number, height: number): void;
}

/**
 * The bindings of each device. A gamepad or a touch screen that is left out follows the keyboard:
 * WASD and the arrow keys become sticks, and the other controls become buttons, in order. Give `{}`
 * for none.
 */
export interface PlayControls<G extends GameTypes = GameTypes> {
  /** The keys of each control. */
  keyboard?: KeyBindings<G> | undefined;
  /** The pad's inputs for each control. */
  gamepad?: PadBindings<G> | undefined;
  /** The sticks and buttons of a touch screen. */
  touch?: TouchLayout<G> | undefined;
  /** What the mouse's direction and buttons work. Left out, the mouse does not play. */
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
  /** Who is in each seat. */
  readonly seats: readonly SeatStatus[];
  /** The game's fixed data. */
  readonly data: G['data'];
  /** The canvas's width, in the units that `draw` works in. */
  readonly width: number;
  /** The canvas's height, in the units that `draw` works in. */
  readonly height: number;
}
