import type { View } from '@tickwright/client';
import type { Jetsam } from './generated/jetsam.ts';
import { colourOf, disc, FOAM, NIGHT, type Pen, write } from './pen.ts';

const TICK_RATE = 30;
const COLUMN = 106;

/** The clock in the middle, and each seat's pearls to either side of it. */
export function drawScores(pen: Pen, game: Jetsam['picture'], view: View<Jetsam>): void {
  const middle = view.width / 2;
  const seconds = Math.ceil(game.ticks_left / TICK_RATE);
  const clock = `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
  write(pen, clock, middle, 27, 26, seconds > 10 ? FOAM : '#ffd98a');

  const best = Math.max(1, ...game.boats.map(({ pearls }) => pearls));
  for (const [seat, { presence, pearls }] of game.boats.entries()) {
    if (presence === 'empty' || presence === 'left') continue;
    const x = middle + (seat % 2 ? 1 : -1) * COLUMN * (1 + Math.floor(seat / 2));
    const name = seat === view.seat ? 'You' : (view.seats[seat]?.name ?? '');
    disc(pen, x - 24, 19, 10, colourOf(seat));
    write(pen, `${seat + 1}`, x - 24, 20, 13, NIGHT);
    write(pen, pearls === best ? `${pearls} ★` : `${pearls}`, x + 16, 20, 20, FOAM);
    write(pen, name, x, 41, 12, colourOf(seat));
  }
}
