// The rules of `../crowd/rules.rs`: 64 walkers on a field, who see those near them.

export const CROWD_SEATS = 64;
export const CROWD_TICK_RATE = 30;

const FIELD = 2000;
const SIGHT = 400;
const ROW = 8;

interface Walker {
  x: number;
  y: number;
}

/** A client's `StateView`. */
interface View<W> {
  add(walker: W): unknown;
  remove(walker: W): unknown;
}

/** A seat. It keeps its place and its sight in plain fields, which are cheaper to read than a schema's. */
export class CrowdSeat<W extends Walker> {
  /** Both axes, a signed byte each. */
  stick = 0;
  private x: number;
  private y: number;
  private readonly sees = new Uint8Array(CROWD_SEATS);
  private readonly walker: W;
  private readonly view: View<W>;

  constructor(index: number, walker: W, view: View<W>) {
    const place = (step: number): number => (2 * step + 1) * (FIELD / ROW / 2);
    this.x = place(index % ROW);
    this.y = place(Math.floor(index / ROW));
    this.walker = walker;
    this.view = view;
  }

  walk(): void {
    const step = (from: number, axis: number): number =>
      Math.max(0, Math.min(FIELD, from + Math.trunc(((axis << 24) >> 24) / 16)));
    this.x = step(this.x, this.stick);
    this.y = step(this.y, this.stick >> 8);
    this.walker.x = this.x;
    this.walker.y = this.y;
  }

  /** Adds to its view those who have come into sight, and removes those who have left it. */
  look(seats: CrowdSeat<W>[]): void {
    for (let index = 0; index < seats.length; index++) {
      const other = seats[index];
      const dx = other.x - this.x;
      const dy = other.y - this.y;
      const sees = dx * dx + dy * dy <= SIGHT * SIGHT ? 1 : 0;
      if (sees === this.sees[index]) continue;
      this.sees[index] = sees;
      if (sees) this.view.add(other.walker);
      else this.view.remove(other.walker);
    }
  }
}

export function stepCrowd<W extends Walker>(seats: CrowdSeat<W>[]): void {
  for (const seat of seats) seat.walk();
  for (const seat of seats) seat.look(seats);
}
