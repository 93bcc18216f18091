import type { Action, Combo, FighterPicture } from '../generated/overtime.ts';

/** The share of a bar that recent damage fades by each tick. */
const TRAIL_PER_TICK = 0.008;
/** How long a combo's count stays up when the combo is over. */
const LINGER_TICKS = 55;
const REELING: readonly Action[] = ['hitStun', 'held', 'tumble'];

/** What the display remembers of one fighter from frame to frame. */
export class HudState {
  /** The share of the health bar that is health or recent damage. */
  trail = 0;
  /** The combo to show, and for how many ticks its count has stood. */
  combo: (Combo & { age: number }) | null = null;
  private sinceCombo = 0;
  private tick = 0;

  /** Forgets what has just happened. */
  reset(): void {
    this.trail = 0;
    this.combo = null;
  }

  advance({ health, maxHealth, action, combo }: FighterPicture, tick: number): void {
    const elapsed = Math.abs(tick - this.tick);
    this.tick = tick;
    const faded = REELING.includes(action) ? 0 : elapsed * TRAIL_PER_TICK;
    this.trail = Math.max(health / maxHealth, this.trail - faded);

    const isCounting = combo !== null && combo.hits > 1;
    this.sinceCombo = isCounting ? 0 : this.sinceCombo + elapsed;
    if (isCounting && combo.hits !== this.combo?.hits) this.combo = { ...combo, age: 0 };
    else if (this.sinceCombo > LINGER_TICKS) this.combo = null;
    else if (this.combo)
      this.combo = { ...this.combo, ...(isCounting && combo), age: this.combo.age + elapsed };
  }
}
