import { CAST } from '../art/cast.ts';
import { CLOSE, type Shot } from '../art/stages/lens.ts';
import { ROOM } from '../art/stages/stage.ts';
import { clamp, lerp, px } from '../art/vector.ts';
import type { FighterPicture, Picture } from '../generated/overtime.ts';

/** The room that the camera would like between a fighter's feet and the edge, and the least. */
const MARGIN = 230;
const LEAST_MARGIN = 90;
/** How much of the picture's height a fighter may take before the camera rises, and how far it can. */
const HEADROOM = 560;
const MAX_RISE = 44;
/** The room kept above a thrown thing, so that a lob is not lost behind the health bars. */
const LOFT_MARGIN = 90;
/** How much closer it moves in for a super, a knockout or a winner. */
const PUSH_IN = 1.1;
/** How far from the middle to the edge a winner is shown, which leaves room for the result. */
const ASIDE = 0.58;
const PAN_LAG_TICKS = 7;
const ZOOM_LAG_TICKS = 12;

/** Follows the fighters, and always has both in the picture unless it is told to show one. */
export class Camera {
  private last: { shot: Shot; tick: number } | null = null;

  /** Has the next shot taken at once. */
  reset(): void {
    this.last = null;
  }

  /** `star` is a fighter to move in on. `width` is the picture's. */
  follow(
    { fighters, projectiles }: Picture,
    tick: number,
    width: number,
    star?: FighterPicture,
  ): Shot {
    const winner = star?.action === 'cheer' ? star : undefined;
    const xs = (winner ? [winner] : fighters).map(({ x }) => px(x));
    const left = Math.min(...xs);
    const right = Math.max(...xs);
    const fitting = (margin: number): number => width / (right - left + margin * 2);
    // A jump only raises the camera, which would pump if it zoomed for each one.
    const lofted = Math.max(0, ...projectiles.map(({ y }) => px(y) + LOFT_MARGIN));
    const wanted = Math.min(
      CLOSE * (star ? PUSH_IN : 1),
      fitting(MARGIN),
      (HEADROOM + MAX_RISE) / lofted,
    );
    const height = Math.max(lofted, ...fighters.map(headHeight));
    const rise = clamp(height * wanted - HEADROOM, 0, MAX_RISE);

    const elapsed = Math.abs(tick - (this.last?.tick ?? tick));
    const eased = (part: keyof Shot, goal: number, lag: number): number =>
      lerp(goal, this.last?.shot[part] ?? goal, Math.exp(-elapsed / lag));
    const zoom = Math.min(eased('zoom', wanted, ZOOM_LAG_TICKS), fitting(LEAST_MARGIN));
    const half = width / 2 / zoom;
    const slack = Math.max(0, ROOM.side - half);
    const aside = winner ? half * (winner.x < 0 ? ASIDE : -ASIDE) : 0;
    const x = eased('x', clamp((left + right) / 2 + aside, -slack, slack), PAN_LAG_TICKS);
    const inSight = winner ? x : clamp(x, right + LEAST_MARGIN - half, left - LEAST_MARGIN + half);
    const shot = {
      x: clamp(inSight, -slack, slack),
      rise: eased('rise', rise, PAN_LAG_TICKS),
      zoom,
    };
    this.last = { shot, tick };
    return shot;
  }
}

function headHeight({ id, y, action }: FighterPicture): number {
  const { leg, neck } = CAST[id].build;
  // Someone who is held may be lifted overhead.
  return px(y) + (action === 'held' ? 520 : leg + neck[1] + 60);
}
