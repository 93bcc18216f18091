import type { Notice, TimedEvent } from '@tickwright/client';
import type { FightEvent, Picture } from '../generated/overtime.ts';

const FIGHT_CALL_TICKS = 30;
/** How far into a round's outro the finish gives way to the winner's name. */
const VERDICT_PROGRESS = 0.45;

type RoundEnd = Extract<FightEvent, { roundEnd: unknown }>['roundEnd'];

export interface Announcement {
  kind: 'round' | 'fight' | 'finish' | 'verdict' | 'victory' | 'pause';
  title: string;
  detail?: string;
}

/** Decides what the banner says. How a round ended is said only once the server has confirmed it. */
export class Announcer {
  private fightTick: number | null = null;
  private end: RoundEnd | null = null;

  /** One that has heard all of `past`. */
  static after(past: readonly TimedEvent<FightEvent>[]): Announcer {
    const announcer = new Announcer();
    for (const timed of past) announcer.onEvent({ ...timed, status: 'confirmed' });
    return announcer;
  }

  onEvent({ event, status, tick }: Pick<Notice<FightEvent>, 'event' | 'status' | 'tick'>): void {
    if ('fight' in event) this.fightTick = status === 'cancelled' ? null : tick;
    if ('roundEnd' in event && status === 'confirmed') this.end = event.roundEnd;
  }

  /** What to say over `picture`. Call it for every frame drawn. */
  announce(picture: Picture, tick: number, names: readonly string[]): Announcement | null {
    // A rematch uses the same round numbers again.
    if (picture.phase === 'intro') this.end = null;
    if (picture.pause) {
      const { seat, secondsLeft } = picture.pause;
      const detail = `${names[seat]} is away and forfeits in ${secondsLeft} s`;
      return { kind: 'pause', title: 'ON HOLD', detail };
    }
    switch (picture.phase) {
      case 'intro':
        if (picture.phaseProgress === 0) return null;
        return {
          kind: 'round',
          title: picture.finalRound ? 'FINAL ROUND' : `ROUND ${picture.round}`,
        };
      case 'fight':
        if (this.fightTick === null || tick >= this.fightTick + FIGHT_CALL_TICKS) return null;
        return { kind: 'fight', title: 'FIGHT!' };
      case 'outro':
        return this.end?.round === picture.round ? verdict(this.end, picture, names) : null;
      case 'over':
        return null;
    }
  }
}

function verdict(end: RoundEnd, picture: Picture, names: readonly string[]): Announcement {
  if (picture.phaseProgress < VERDICT_PROGRESS) {
    const knockout = end.winner === null ? 'DOUBLE K.O.' : 'K.O.';
    return { kind: 'finish', title: end.finish === 'time' ? 'TIME!' : knockout };
  }
  const winner = end.winner === null ? undefined : picture.fighters[end.winner];
  if (end.winner === null || winner === undefined) return { kind: 'verdict', title: 'DRAW' };
  const name = names[end.winner];
  if (winner.wins >= picture.roundsToWin) {
    return { kind: 'victory', title: 'PROMOTED!', detail: `Match to ${name}` };
  }
  const title = winner.health === winner.maxHealth ? 'FLAWLESS!' : 'APPROVED';
  return { kind: 'verdict', title, detail: `Round ${end.round} to ${name}` };
}
