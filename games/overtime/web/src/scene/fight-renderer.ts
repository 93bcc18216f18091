import type { Frame, NetBridge, Notice, TimedEvent } from '@tickwright/client';
import { BACKDROPS, drawBackdrop, PORTRAITS } from '../art/artwork.ts';
import { drawBox, drawLegend } from '../art/boxes.ts';
import { dress } from '../art/cast.ts';
import { INK, WHITE } from '../art/palette.ts';
import type { Pen } from '../art/pen.ts';
import { drawProjectile } from '../art/projectiles.ts';
import { drawConfetti, drawSpark } from '../art/sparks.ts';
import { SpriteCache } from '../art/sprite-cache.ts';
import { HEIGHT, Lens } from '../art/stages/lens.ts';
import { drawScenery } from '../art/stages/scenery.ts';
import { ramp } from '../art/vector.ts';
import type { FightEvent, Overtime } from '../generated/overtime.ts';
import { Announcer } from './announcer.ts';
import { Banner } from './banner.ts';
import { Camera } from './camera.ts';
import { Effects } from './effects.ts';
import { Figure } from './figure.ts';
import type { FrameState } from './frame-state.ts';
import { Hud } from './hud.ts';
import type { FightOptions } from './options.ts';
import { type SoundToPlay, Soundtrack } from './soundtrack.ts';
import { champion, drawCutIn, drawSpotlight, isKnockoutFlash } from './spotlight.ts';

const STILL = { tick: 0, excitement: 0 };

/** Turns a bridge's frames and events into pictures and sounds. It knows nothing of Phaser. */
export class FightRenderer {
  private announcer = new Announcer();
  private readonly effects = new Effects();
  private readonly camera = new Camera();
  private readonly figures = [new Figure(0), new Figure(1)] as const;
  private readonly hud = new Hud();
  private readonly banner = new Banner();
  private readonly soundtrack = new Soundtrack();
  private sprites = new SpriteCache(1);
  private state: FrameState | null = null;
  private overSinceMs: number | null = null;
  private cheeringSince: number | null = null;

  /** What draws each layer, from the back of the picture to the front. */
  readonly layers = [this.drawStage, this.drawFight, this.drawDisplay].map(
    (draw) => (pen: Pen) => this.state && draw.call(this, pen, this.state),
  );

  constructor(
    private readonly bridge: Pick<NetBridge<Overtime>, 'game' | 'data' | 'status'>,
    private readonly options: Readonly<FightOptions>,
  ) {}

  onEvent(notice: Notice<FightEvent>): void {
    this.announcer.onEvent(notice);
    this.effects.onEvent(notice);
  }

  /** The next frame does not follow from the last; `past` is what came before it. */
  jump(past: readonly TimedEvent<FightEvent>[]): void {
    this.announcer = Announcer.after(past);
    this.effects.jump(past);
    for (const part of [this.camera, ...this.figures, this.hud, this.banner, this.soundtrack])
      part.reset();
  }

  /** Gets ready to draw a frame on a canvas of this size, and returns the sounds that go with it. */
  advance(
    frame: Frame<Overtime>,
    canvas: { width: number; height: number },
    nowMs: number,
  ): SoundToPlay[] {
    const { picture } = frame;
    const { fighters } = picture;
    const { room } = this.bridge.status;
    const { reducedMotion, artwork } = this.options;
    const density = canvas.height / HEIGHT;
    if (density !== this.sprites.density) {
      this.release();
      this.sprites = new SpriteCache(density);
    }
    // The fighters are put back on their marks between rounds, and the camera cuts to them.
    if (picture.phase === 'intro' && this.state?.picture.phase !== 'intro') {
      for (const part of [this.camera, ...this.figures, this.hud]) part.reset();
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
    const state: FrameState = {
      picture,
      tick,
      lens: new Lens(
        this.camera.follow(picture, tick, width, reducedMotion ? undefined : star),
        width,
      ),
      sprites: this.sprites,
      names,
      cast: [dress(fighters[0].id), dress(fighters[1].id, fighters[0].id === fighters[1].id)],
      portraits: [artwork[PORTRAITS[fighters[0].id]], artwork[PORTRAITS[fighters[1].id]]],
      you: room?.seat ?? null,
      announcement: this.announcer.announce(picture, frame.tick, names),
      reducedMotion,
    };
    this.state = state;
    for (const part of [...this.figures, this.hud, this.banner]) part.advance(state);
    return this.soundtrack.advance(state, this.effects.advance(picture, tick), nowMs);
  }

  /** Frees the images that it keeps. */
  release(): void {
    this.sprites.release();
  }

  private drawStage(pen: Pen, state: FrameState): void {
    const { picture, lens, tick, reducedMotion } = state;
    const applause =
      picture.phase === 'outro' || picture.phase === 'over'
        ? ramp(picture.phaseProgress, 0, 0.1)
        : 0;
    const mood = { tick, excitement: Math.max(this.effects.excitement, applause) };
    this.shake(pen, state);
    const backdrop = this.options.artwork[BACKDROPS[picture.stage]];
    if (backdrop) drawBackdrop(pen, this.sprites, backdrop, lens);
    else drawScenery(pen, this.sprites, picture.stage, lens, reducedMotion ? STILL : mood);
    drawSpotlight(pen, state);
    this.banner.draw(pen, state, 'burst');
  }

  private drawFight(pen: Pen, state: FrameState): void {
    const { picture, lens, reducedMotion } = state;
    this.shake(pen, state);
    pen.place({ at: lens.project([0, 0, 0]), scale: lens.shot.zoom }, () => {
      for (const figure of this.figures) figure.drawShadow(pen, state);
      // An attacker's limb must not vanish behind the fighter it hits, nor anyone behind the Boss.
      const nearness = ({ seat }: Figure): number => {
        const { action, attack, id } = picture.fighters[seat];
        if (attack?.id === 'super') return 2.5;
        if (action === 'attack' || action === 'cheer') return 2;
        return id === 'boss' ? 0 : action === 'held' ? 3 : 1;
      };
      for (const figure of this.figures.toSorted((a, b) => nearness(a) - nearness(b))) {
        const flash = !reducedMotion && this.effects.isFlashing(figure.seat) ? WHITE : null;
        figure.draw(pen, state, isKnockoutFlash(state) ? INK : flash);
      }
      for (const projectile of picture.projectiles) drawProjectile(pen, projectile);
      for (const spark of this.effects.sparks) drawSpark(pen, spark);
      for (const figure of this.figures) figure.drawMarker(pen, state);
      if (this.options.boxes) for (const { kind, rect } of picture.boxes) drawBox(pen, kind, rect);
    });
  }

  private drawDisplay(pen: Pen, state: FrameState): void {
    if (this.cheeringSince !== null && !state.reducedMotion) {
      drawConfetti(pen, state.tick - this.cheeringSince, state.lens.width, HEIGHT);
    }
    this.hud.draw(pen, state);
    drawCutIn(pen, state, this.bridge.data);
    if (this.options.boxes) pen.place({ at: [0, HEIGHT - 22] }, () => drawLegend(pen));
    this.banner.draw(pen, state, 'tape');
  }

  private shake(pen: Pen, { reducedMotion }: FrameState): void {
    if (!reducedMotion) pen.context.translate(...this.effects.shake);
  }
}
