import { box, type Pen, polygon } from '../pen.ts';
import { scatter } from '../vector.ts';

interface Skyline {
  seed: number;
  colour: string;
  /** The colour of the windows that are lit. */
  light: string;
  /** The towers' greatest height above the origin, and their usual width. */
  height: number;
  width: number;
}

/** How far a skyline reaches to either side of its origin, and below it. */
export const CITY = { side: 1000, below: 260 };

/** A row of office towers. */
export function drawSkyline(pen: Pen, { seed, colour, light, height, width }: Skyline): void {
  for (let [left, tower] = [-CITY.side, seed]; left < CITY.side; tower++) {
    const wide = width * (0.7 + scatter(tower) * 0.6);
    const top = -height * (0.2 + scatter(tower + 0.5) * 0.8);
    const middle = left + wide / 2;
    pen.wash(box(left, top, wide, CITY.below - top), colour);
    if (tower % 3 === 0) {
      pen.wash(box(left + wide * 0.2, top - 14, wide * 0.6, 15), colour);
      pen.wash(box(middle - 1, top - 44, 2.5, 32), colour);
    } else if (tower % 4 === 1) {
      pen.wash(polygon([left, top + 1], [left + wide, top - 26], [left + wide, top + 1]), colour);
    }
    const pane = width / 7;
    for (let y = top + pane; y < CITY.below; y += pane * 1.4) {
      for (let x = left + pane * 0.7; x < left + wide - pane; x += pane * 1.15) {
        const luck = scatter(x * 0.37 + y * 1.3);
        if (luck > 0.62)
          pen.place({ alpha: luck - 0.2 }, () =>
            pen.wash(box(x, y, pane * 0.6, pane * 0.7), light),
          );
      }
    }
    left += wide + (scatter(tower + 0.2) - 0.4) * width * 0.3;
  }
}
