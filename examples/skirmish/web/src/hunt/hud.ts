import type { View } from '@tickwright/client';
import { Container, Graphics } from 'pixi.js';
import type { HunterFigure, HuntPicture, Skirmish } from '../generated/skirmish.ts';
import { COLOURS, clockText, HEIGHT, label, WIDTH } from '../style.ts';

const MARGIN = 14;
const MAP_WIDTH = 130;
const MAX_NAME_LENGTH = 14;

/** The clock, the best scores, and for a player their own score and place in the maze. */
export class Hud extends Container {
  readonly #clock = this.addChild(label(28));
  readonly #leaders = this.addChild(label(17));
  readonly #banner = this.addChild(label(40, COLOURS.blood));
  readonly #map = this.addChild(new Graphics({ x: MARGIN, y: 56 }));

  constructor() {
    super();
    this.#clock.anchor.set(0);
    this.#clock.position.set(MARGIN, MARGIN);
    this.#leaders.anchor.set(1, 0);
    this.#leaders.position.set(WIDTH - MARGIN, MARGIN);
    this.#leaders.style.align = 'right';
    this.#banner.position.set(WIDTH / 2, HEIGHT / 3);
    this.#banner.text = 'You are down';
  }

  update(picture: HuntPicture, own: HunterFigure | undefined, view: View<Skirmish>): void {
    const nameOf = (seat: number): string =>
      [...(view.seats[seat]?.name ?? '')].slice(0, MAX_NAME_LENGTH).join('');
    const rows = picture.leaders.map(([seat, score]) => `${nameOf(seat)}: ${score}`);
    this.#leaders.text = [...(own ? [`Your score: ${own.score}`, ''] : []), ...rows].join('\n');
    this.#clock.text = clockText(picture.secondsLeft);
    this.#banner.visible = own?.health === 0;
    this.#map.clear();
    if (own === undefined) return;
    const [width, height] = view.data.maze.size;
    const scale = MAP_WIDTH / width;
    this.#map
      .rect(0, 0, MAP_WIDTH, height * scale)
      .fill(COLOURS.fog)
      .stroke({ color: COLOURS.wall, width: 2 });
    this.#map.circle(own.x * scale, own.y * scale, 3).fill(COLOURS.highlight);
  }
}
