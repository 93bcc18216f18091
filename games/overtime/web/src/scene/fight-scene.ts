import type { NetBridge, TimedEvent } from '@tickwright/client';
import Phaser from 'phaser';
import type { FightEvent, Overtime, Picture } from '../generated/overtime.ts';
import { Announcer } from './announcer.ts';
import { Banner } from './banner.ts';
import { COSTUMES } from './costume.ts';
import { Effects, MAX_EFFECTS } from './effects.ts';
import { Figure } from './figure.ts';
import { Hud } from './hud.ts';
import { HEIGHT, px, WIDTH } from './look.ts';
import { Office } from './office.ts';

export const SCENE_KEY = 'fight';

/** How much of the fighters' drift from the middle the view follows. */
const FOLLOW = 0.26;

/** Everything that one run of the scene makes, from the back of the picture to the front. */
interface Parts {
  office: Office;
  world: Phaser.GameObjects.Container;
  figures: readonly [Figure, Figure];
  effects: Effects;
  hud: Hud;
  banner: Banner;
  announcer: Announcer;
  /** Events heard during `bridge.frame()`, which wait for the picture that it returns. */
  fresh: FightEvent[];
  /** Likewise, what came before a picture that the bridge has jumped to. */
  past: readonly TimedEvent<FightEvent>[] | null;
}

/** Draws whatever the bridge shows. It may be restarted at any time. */
export class FightScene extends Phaser.Scene {
  private parts: Parts | null = null;

  constructor(private readonly bridge: NetBridge<Overtime>) {
    super(SCENE_KEY);
  }

  create(): void {
    const office = new Office(this);
    const world = this.add.container();
    const parts: Parts = {
      office,
      world,
      figures: [new Figure(world, COSTUMES[0]), new Figure(world, COSTUMES[1])],
      effects: new Effects(this),
      hud: new Hud(this),
      banner: new Banner(this),
      announcer: new Announcer(),
      fresh: [],
      past: null,
    };
    this.parts = parts;

    const stops = [
      this.bridge.on('event', (notice) => {
        parts.announcer.hear(notice);
        if (notice.first) parts.fresh.push(notice.event);
      }),
      this.bridge.on('jump', ({ past }) => {
        Object.assign(parts, { past, fresh: [], announcer: Announcer.after(past) });
      }),
    ];
    // Destroying a game skips its scenes' shutdown, so either event must give everything back.
    const { SHUTDOWN, DESTROY } = Phaser.Scenes.Events;
    const release = (): void => {
      for (const stop of stops) stop();
      this.parts = null;
      this.events.off(SHUTDOWN, release).off(DESTROY, release);
    };
    this.events.on(SHUTDOWN, release).on(DESTROY, release);
  }

  override update(): void {
    const parts = this.parts;
    if (parts === null) return;
    this.cameras.main.setZoom(this.scale.width / WIDTH).centerOn(0, HEIGHT / 2);
    const frame = this.bridge.frame();
    // A listener of the bridge may have just stopped the scene.
    if (frame === null || this.parts !== parts) return;

    const { picture, tick } = frame;
    const { room } = this.bridge.status;
    const name = (seat: number): string => room?.seats[seat]?.name || `Player ${seat + 1}`;
    const names = [name(0), name(1)] as const;
    const announcement = parts.announcer.announce(picture, tick, names);
    if (parts.past !== null) {
      this.recall(parts.effects, parts.past, picture);
      for (const part of [...parts.figures, parts.hud]) part.settle();
      parts.banner.settle(announcement);
      parts.past = null;
    }

    const matchMs = this.inMs(tick);
    for (const event of parts.fresh.splice(0)) parts.effects.play(event, picture, matchMs);
    // The match's clock has stopped for good, which would leave them hanging.
    if (picture.phase === 'over') parts.effects.clear();

    const middle = px(picture.fighters[0].x + picture.fighters[1].x) / 2;
    const pan = middle * FOLLOW + parts.effects.shake(matchMs);
    parts.office.draw(pan);
    parts.world.setX(-pan);
    parts.effects.draw(pan, matchMs);

    for (const seat of [0, 1] as const) {
      const state = { hitstop: picture.hitstop && !picture.pause, isYou: room?.seat === seat };
      parts.figures[seat].draw(picture.fighters[seat], tick, state);
    }
    parts.hud.draw(picture, tick, names);
    parts.banner.draw(announcement, performance.now());
  }

  /** Leaves only the sparks that would still be flying had the match been played up to here. */
  private recall(
    effects: Effects,
    past: readonly TimedEvent<FightEvent>[],
    picture: Picture,
  ): void {
    effects.clear();
    for (const { event, tick } of past.slice(-MAX_EFFECTS)) {
      // Dust is left out, as its events do not say where it rose.
      if ('hit' in event || 'block' in event) effects.play(event, picture, this.inMs(tick + 1));
    }
  }

  private inMs(tick: number): number {
    return (tick * 1000) / this.bridge.game.tickRate;
  }
}
