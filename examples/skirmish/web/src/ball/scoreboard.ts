import { Container } from 'pixi.js';
import type { BallPicture } from '../generated/skirmish.ts';
import { clockText, HEIGHT, label, teamColour, WIDTH } from '../style.ts';

const ROW = 28;

/** The score and the clock, and the banner after a goal. */
export class Scoreboard extends Container {
  readonly #scores = [0, 1].map((team) => this.addChild(label(36, teamColour(team))));
  readonly #clock = this.addChild(label(24));
  readonly #banner = this.addChild(label(96));

  constructor() {
    super({ x: WIDTH / 2, y: ROW });
    for (const [team, text] of this.#scores.entries()) text.x = team === 0 ? -80 : 80;
    this.#banner.text = 'GOAL!';
    this.#banner.y = HEIGHT / 2 - ROW;
  }

  update({ score, scorers, secondsLeft }: BallPicture): void {
    for (const [team, text] of this.#scores.entries()) text.text = score[team] ?? 0;
    this.#clock.text = clockText(secondsLeft);
    this.#banner.visible = scorers !== null;
    this.#banner.tint = teamColour(scorers ?? 0);
  }
}
