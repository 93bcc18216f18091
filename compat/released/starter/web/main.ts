import { play } from '@tickwright/client';
import type { Rink, Vec2 } from './generated/game';

const COLOURS = ['tomato', 'deepskyblue', 'gold', 'orchid'];

play<Rink>({
  help: 'Hold the green spot. WASD steers. Space boosts, but you score nothing while it does.',
  controls: {
    keyboard: { 'x-': ['KeyA'], 'x+': ['KeyD'], 'y-': ['KeyW'], 'y+': ['KeyS'], boost: ['Space'] },
  },
  draw(context, { pucks, spot }, view) {
    const disc = (at: Vec2, radius: number, colour: string) => {
      context.fillStyle = colour;
      context.beginPath();
      context.arc(300 + at.x / 1000, 300 + at.y / 1000, radius, 0, 2 * Math.PI);
      context.fill();
    };
    disc({ x: 0, y: 0 }, 280, '#243049');
    disc(spot, 50, 'seagreen');
    pucks.forEach((puck, seat) => {
      if (seat === view.seat) disc(puck.at, 28, 'white');
      disc(puck.at, 24, COLOURS[seat]);
      context.fillRect(0, seat * 5, puck.score, 4);
    });
  },
});
