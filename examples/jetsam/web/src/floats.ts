import type { View } from '@tickwright/client';
import type { Boat, Jetsam, Pearl, Shot } from './generated/jetsam.ts';
import { colourOf, disc, FOAM, NIGHT, type Pen, px, radians, ring, write } from './pen.ts';

/** Both point along x, for a boat of radius 1. */
const HULL = new Path2D('M1.35 0Q.7 .9 -.5 .78L-1 .55V-.55L-.5 -.78Q.7 -.9 1.35 0Z');
const WAKE = new Path2D('M0 .6L-1 1.1Q-.7 0 -1 -1.1L0 -.6Z');

export function drawBoat(pen: Pen, boat: Boat, seat: number, view: View<Jetsam>): void {
  if (boat.presence === 'empty' || boat.presence === 'left') return;
  const [x, y] = px(boat.hull.centre);
  const radius = boat.hull.radius / 1000;
  const [vx, vy] = px(boat.velocity);
  const turned = (angle: number, length: number, width: number, draw: () => void): void => {
    pen.save();
    pen.translate(x, y);
    pen.rotate(angle);
    pen.scale(length, width);
    draw();
    pen.restore();
  };
  const fill = (path: Path2D, colour: string) => (): void => {
    pen.fillStyle = colour;
    pen.fill(path);
  };

  pen.globalAlpha = boat.presence === 'absent' ? 0.35 : 1;
  turned(
    Math.atan2(vy, vx),
    radius + Math.hypot(vx, vy) * 5,
    radius * Math.min(Math.hypot(vx, vy) / 5, 1),
    fill(WAKE, '#eafaff30'),
  );
  turned(radians(boat.heading), radius + 2, radius + 2, fill(HULL, NIGHT));
  turned(radians(boat.heading), radius, radius, fill(HULL, colourOf(seat)));
  turned(radians(boat.heading), radius * 0.7, radius * 0.62, fill(HULL, '#071a2455'));
  turned(radians(boat.aim), 1, 1, () => {
    pen.fillStyle = NIGHT;
    pen.fillRect(0, -3, radius + 5 - boat.reload / 3, 6);
    disc(pen, 0, 0, 6.5, NIGHT);
    disc(pen, 0, 0, 3, boat.winded === 0 ? FOAM : '#4b6470');
  });
  if (boat.shield > 0) ring(pen, x, y, radius * 1.4 + 4, `rgb(234 250 255 / ${boat.shield / 30})`);
  const isMine = seat === view.seat;
  write(pen, isMine ? 'You' : `${seat + 1}`, x, y - radius * 1.35 - 10, isMine ? 15 : 12, FOAM);
  pen.globalAlpha = 1;
}

export function drawPearl(pen: Pen, { id, body }: Pearl, tick: number): void {
  const [x, y] = px(body.centre);
  const radius = body.radius / 1000;
  const bob = Math.sin(tick / 7 + (id >> 8));
  disc(pen, x, y, radius + 6 + 2 * bob, '#fff3d61f');
  disc(pen, x, y + bob, radius, '#e6c9dc');
  disc(pen, x - 1, y + bob - 1, radius - 1.8, '#fff8ee');
}

export function drawShot(pen: Pen, { owner, body, velocity }: Shot): void {
  const [x, y] = px(body.centre);
  const [vx, vy] = px(velocity);
  const radius = body.radius / 1000;
  for (let back = 4; back >= 0; back--) {
    pen.globalAlpha = 1 - back / 5;
    disc(pen, x - (vx * back) / 3, y - (vy * back) / 3, radius - back * 0.7, colourOf(owner));
  }
  disc(pen, x, y, radius / 2, FOAM);
}
