import type { View } from '@tickwright/client';
import { Color, Container, Graphics, type Text } from 'pixi.js';
import type { HunterFigure, HuntPicture, Maze, Skirmish } from '../generated/skirmish.ts';
import { Headwear } from '../looks.ts';
import { Sparks } from '../sparks.ts';
import { COLOURS, HEIGHT, label, WIDTH } from '../style.ts';
import { Fog } from './fog.ts';
import { Hud } from './hud.ts';

/** The maze around the player, or all of it for someone who is watching. */
export class HuntScene extends Container {
  readonly sparks = new Sparks();
  readonly #floor = new Graphics();
  readonly #figures = new Container();
  readonly #fog = new Fog();
  readonly #walls = new Graphics();
  readonly #world = this.addChild(
    new Container({
      x: WIDTH / 2,
      y: HEIGHT / 2,
      children: [this.#floor, this.#figures, this.sparks, this.#fog, this.#walls],
    }),
  );
  readonly #hud = this.addChild(new Hud());
  readonly #hunters = new Map<number, Hunter>();
  #isMazeDrawn = false;

  update(picture: HuntPicture, view: View<Skirmish>): void {
    const { maze } = view.data;
    if (!this.#isMazeDrawn) this.#drawMaze(maze);
    const own = picture.hunters.find(({ seat }) => seat === view.seat);
    const [width, height] = maze.size;
    this.#world.pivot.set(own?.x ?? width / 2, own?.y ?? height / 2);
    this.#world.scale.set(HEIGHT / (own ? 2 * maze.sight : height));
    this.#fog.visible = own !== undefined;
    if (own) this.#fog.update(own, maze);

    for (const hunter of this.#hunters.values()) hunter.visible = false;
    for (const figure of picture.hunters) {
      const hunter = this.#hunter(figure.seat, maze);
      hunter.update(figure, own && figure !== own ? (view.seats[figure.seat]?.name ?? '') : '');
      // From afar a hunter would be a speck.
      hunter.scale.set(own ? 1 : 2);
    }
    this.sparks.update();
    this.#hud.update(picture, own, view);
  }

  #drawMaze({ size, walls }: Maze): void {
    this.#isMazeDrawn = true;
    this.#floor.rect(0, 0, ...size).fill(COLOURS.floor);
    for (const [[left, top], [right, bottom]] of walls) {
      this.#walls.rect(left, top, right - left, bottom - top);
    }
    this.#walls.fill(COLOURS.hedge);
    this.#walls.rect(0, 0, ...size).stroke({ color: COLOURS.hedge, width: 8, alignment: 0 });
  }

  #hunter(seat: number, { radius }: Maze): Hunter {
    const hunter = this.#hunters.get(seat) ?? this.#figures.addChild(new Hunter(seat, radius));
    this.#hunters.set(seat, hunter);
    return hunter;
  }
}

class Hunter extends Container {
  readonly #body: Graphics;
  readonly #pips: Graphics[];
  readonly #headwear: Headwear;
  readonly #name: Text;

  constructor(seat: number, radius: number) {
    super();
    const outline = { color: COLOURS.ink, width: 2 };
    // Steps of the golden angle keep neighbouring seats apart in hue.
    const colour = new Color({ h: (45 + seat * 137.5) % 360, s: 90, l: 66 });
    this.#body = this.addChild(new Graphics());
    this.#body
      .rect(0, -4, 1.8 * radius, 8)
      .fill(COLOURS.wall)
      .stroke(outline);
    this.#body.circle(0, 0, radius).fill(colour).stroke(outline);
    this.#pips = [-1, 0, 1].map((place) =>
      this.addChild(new Graphics().rect(place * 12 - 5, radius + 8, 10, 5).fill(0xffffff)),
    );
    this.#headwear = this.addChild(new Headwear(radius));
    this.#name = this.addChild(label(17));
    this.#name.y = -radius - 24;
  }

  update({ x, y, aim, health, look }: HunterFigure, name: string): void {
    this.visible = true;
    this.position.set(x, y);
    this.alpha = health > 0 ? 1 : 0.3;
    this.#body.rotation = aim;
    for (const [index, pip] of this.#pips.entries()) pip.visible = index < health;
    this.#headwear.wear(look);
    this.#name.text = name;
  }
}
