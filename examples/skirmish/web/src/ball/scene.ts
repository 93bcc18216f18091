import type { View } from '@tickwright/client';
import { Container, Graphics, type Text } from 'pixi.js';
import type { BallPicture, BodyPose, Figure, Sizes, Skirmish } from '../generated/skirmish.ts';
import { Headwear } from '../looks.ts';
import { Sparks } from '../sparks.ts';
import { COLOURS, HEIGHT, label, METRE, WIDTH } from '../style.ts';
import { Scoreboard } from './scoreboard.ts';
import { drawBall, drawCrate, drawPitch, drawPlayer } from './shapes.ts';

/** The pitch and all that is on it. It keeps no state of the match, and only follows each picture. */
export class BallScene extends Container {
  readonly sparks = new Sparks();
  readonly #pitch = new Container();
  readonly #crates = new Container();
  readonly #balls = new Container();
  readonly #players = new Container<Player>();
  readonly #scoreboard = new Scoreboard();

  constructor() {
    super();
    const children = [this.#pitch, this.#crates, this.#balls, this.#players, this.sparks];
    this.addChild(new Container({ x: WIDTH / 2, y: HEIGHT / 2 + 20, children }), this.#scoreboard);
  }

  update(picture: BallPicture, { data: { level, sizes }, seat, seats }: View<Skirmish>): void {
    if (this.#pitch.children.length === 0) this.#pitch.addChild(drawPitch(level, sizes));
    follow(this.#crates, picture.crates, () => drawCrate(sizes), place);
    follow(this.#balls, [picture.ball], () => drawBall(sizes), place);
    follow(
      this.#players,
      picture.players,
      ({ team }) => new Player(team, sizes),
      (player, figure, index) => player.update(figure, seats[index]?.name ?? '', index === seat),
    );
    this.sparks.update();
    this.#scoreboard.update(picture);
  }
}

class Player extends Container {
  readonly #kick: Graphics;
  readonly #body: Graphics;
  readonly #headwear: Headwear;
  readonly #name: Text;

  constructor(team: number, sizes: Sizes) {
    super();
    this.#kick = this.addChild(new Graphics().circle(0, 0, 1.5 * METRE).fill(0xffffff));
    this.#body = this.addChild(drawPlayer(team, sizes));
    this.#headwear = this.addChild(new Headwear(sizes.player * METRE));
    this.#name = this.addChild(label(14));
    this.#name.y = sizes.player * METRE + 12;
  }

  update({ pose, facing: [x, y], kick, look }: Figure, name: string, isOwn: boolean): void {
    place(this, pose);
    this.#body.rotation = Math.atan2(y, x);
    this.#kick.alpha = 0.5 * kick * kick;
    this.#kick.scale.set(1 - 0.5 * kick * kick);
    this.#headwear.wear(look);
    this.#name.text = isOwn ? 'You' : name;
    this.#name.tint = isOwn ? COLOURS.highlight : 0xffffff;
  }
}

/** Gives `layer` one child for each item, and brings each up to date. */
function follow<Child extends Container, Item>(
  layer: Container<Child>,
  items: Item[],
  make: (item: Item) => Child,
  update: (child: Child, item: Item, index: number) => void,
): void {
  for (const spare of layer.children.slice(items.length)) spare.destroy({ children: true });
  for (const [index, item] of items.entries()) {
    const child = layer.children[index] ?? make(item);
    if (child.parent === null) layer.addChild(child);
    update(child, item, index);
  }
}

function place(child: Container, { x, y, angle }: BodyPose): void {
  child.position.set(x * METRE, y * METRE);
  child.rotation = angle;
}
