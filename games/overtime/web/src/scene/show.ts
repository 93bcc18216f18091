import type { Frame, NetBridge, Notice, TimedEvent } from '@tickwright/client';
import { BACKDROPS, drawBackdrop, PORTRAITS } from '../art/artwork.ts';
import { drawBox, drawLegend } from '../art/boxes.ts';
import { dress } from '../art/cast.ts';
import { INK, WHITE } from '../art/palette.ts';
import type { Pen } from '../art/pen.ts';
import { Prints } from '../art/prints.ts';
import { drawProjectile } from '../art/projectiles.ts';
import { drawConfetti, drawSpark } from '../art/sparks.ts';
import { HEIGHT, Lens } from '../art/stages/lens.ts';
import { drawScenery } from '../art/stages/scenery.ts';
import { ramp } from '../art/vector.ts';
import type { FightEvent, Overtime } from '../generated/overtime.ts';
import { Announcer } from './announcer.ts';
import { Banner } from './banner.ts';
import { Camera } from './camera.ts';
import { Effects } from './effects.ts';
import { Figure } from './figure.ts';
import { Hud } from './hud.ts';
import { champion, drawCutIn, drawLimelight, isKnockoutFlash } from './limelight.ts';
import type { Moment } from './moment.ts';
import type { FightOptions } from './options.ts';
import { type Sounding, Soundtrack } from './soundtrack.ts';

const STILL = { tick: 0, excitement: 0 };

/** Turns a bridge's frames and events into pictures and sounds. It knows nothing of Phaser. */
export class Show {
  private announcer = new Announcer();
  private readonly effects = new Effects();
  private readonly camera = new Camera();
  private readonly figures = [new Figure(0), new Figure(1)] as const;
  private readonly hud = new Hud();
  private readonly banner = new Banner();
  private readonly soundtrack = new Soundtrack();
  private prints = new Prints(1);
  private moment: Moment | null = null;
  private overSinceMs: number | null = null;
  private cheeringSince: number | null = null;

  /** From the back of the picture to the front. */
  readonly layers = [this.drawStage, this.drawFight, this.drawDisplay].map(
    (draw) => (pen: Pen) => this.moment && draw.call(this, pen, this.moment),
  );

  constructor(
    private readonly bridge: Pick<NetBridge<Overtime>, 'game' | 'data' | 'status'>,
    private readonly options: Readonly<FightOptions>,
  ) {}

  hear(notice: Notice<FightEvent>): void {
    this.announcer.hear(notice);
    this.effects.hear(notice);
  }

  /** The next frame does not follow from the last; `past` is what came before it. */
  jump(past: readonly TimedEvent<FightEvent>[]): void {
    this.announcer = Announcer.after(past);
    this.effects.jump(past);
    for (const part of [this.camera, ...this.figures, this.hud, this.banner, this.soundtrack])
      part.settle();
  }

  /** Gets ready to draw a frame on a canvas of this size, and returns the sounds that go with it. */
  advance(
    frame: Frame<Overtime>,
    canvas: { width: number; height: number },
    nowMs: number,
  ): Sounding[] {
    const { picture } = frame;
    const { fighters } = picture;
    const { room } = this.bridge.status;
    const { reducedMotion, artwork } = this.options;
    const density = canvas.height / HEIGHT;
    if (density !== this.prints.density) {
      this.release();
      this.prints = new Prints(density);
    }
    // The fighters are put back on their marks between rounds, and the camera cuts to them.
    if (picture.phase === 'intro' && this.moment?.picture.phase !== 'intro') {
      for (const part of [this.camera, ...this.figures, this.hud]) part.settle();
    }
    this.overSinceMs = picture.phase === 'over' ? (this.overSinceMs ?? nowMs) : null;
    const tick =
      frame.tick + ((nowMs - (this.overSinceMs ?? nowMs)) * this.bridge.game.tickRate) / 1000;
    this.cheeringSince = champion(frame) === undefined ? null : (this.cheeringSince ?? tick);

    const name = (seat: number): string => room?.seats[seat]?.name || `Player ${seat + 1}`;
    const names = [name(0), name(1)] as const;
    const star = fighters.find(
      (_, seat) => picture.superFreeze?.seats[seat] || seat === champion(frame),
    );
    const width = canvas.width / density;
    const moment: Moment = {
      picture,
      tick,
      lens: new Lens(
        this.camera.follow(picture, tick, width, reducedMotion ? undefined : star),
        width,
      ),
      prints: this.prints,
      names,
      cast: [dress(fighters[0].id), dress(fighters[1].id, fighters[0].id === fighters[1].id)],
      portraits: [artwork[PORTRAITS[fighters[0].id]], artwork[PORTRAITS[fighters[1].id]]],
      you: room?.seat ?? null,
      announcement: this.announcer.announce(picture, frame.tick, names),
      reducedMotion,
    };
    this.moment = moment;
    for (const part of [...this.figures, this.hud, this.banner]) part.advance(moment);
    return this.soundtrack.advance(moment, this.effects.advance(picture, tick), nowMs);
  }

  /** Frees the images that it keeps. */
  release(): void {
    this.prints.release();
  }

  private drawStage(pen: Pen, moment: Moment): void {
    const { picture, lens, tick, reducedMotion } = moment;
    const applause =
      picture.phase === 'outro' || picture.phase === 'over'
        ? ramp(picture.phaseProgress, 0, 0.1)
        : 0;
    const mood = { tick, excitement: Math.max(this.effects.excitement, applause) };
    this.shake(pen, moment);
    const backdrop = this.options.artwork[BACKDROPS[picture.stage]];
    if (backdrop) drawBackdrop(pen, this.prints, backdrop, lens);
    else drawScenery(pen, this.prints, picture.stage, lens, reducedMotion ? STILL : mood);
    drawLimelight(pen, moment);
    this.banner.draw(pen, moment, 'burst');
  }

  private drawFight(pen: Pen, moment: Moment): void {
    const { picture, lens, reducedMotion } = moment;
    this.shake(pen, moment);
    pen.place({ at: lens.project([0, 0, 0]), scale: lens.shot.zoom }, () => {
      for (const figure of this.figures) figure.drawShadow(pen, moment);
      // An attacker's limb must not vanish behind the fighter it hits, nor anyone behind the Boss.
      const nearness = ({ seat }: Figure): number => {
        const { action, attack, id } = picture.fighters[seat];
        if (attack?.id === 'super') return 2.5;
        if (action === 'attack' || action === 'cheer') return 2;
        return id === 'boss' ? 0 : action === 'held' ? 3 : 1;
      };
      for (const figure of this.figures.toSorted((a, b) => nearness(a) - nearness(b))) {
        const flash = !reducedMotion && this.effects.isFlashing(figure.seat) ? WHITE : null;
        figure.draw(pen, moment, isKnockoutFlash(moment) ? INK : flash);
      }
      for (const projectile of picture.projectiles) drawProjectile(pen, projectile);
      for (const spark of this.effects.sparks) drawSpark(pen, spark);
      for (const figure of this.figures) figure.drawMarker(pen, moment);
      if (this.options.boxes) for (const { kind, rect } of picture.boxes) drawBox(pen, kind, rect);
    });
  }

  private drawDisplay(pen: Pen, moment: Moment): void {
    if (this.cheeringSince !== null && !moment.reducedMotion) {
      drawConfetti(pen, moment.tick - this.cheeringSince, moment.lens.width, HEIGHT);
    }
    this.hud.draw(pen, moment);
    drawCutIn(pen, moment, this.bridge.data);
    if (this.options.boxes) pen.place({ at: [0, HEIGHT - 22] }, () => drawLegend(pen));
    this.banner.draw(pen, moment, 'tape');
  }

  private shake(pen: Pen, { reducedMotion }: Moment): void {
    if (!reducedMotion) pen.context.translate(...this.effects.shake);
  }
}
