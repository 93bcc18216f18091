import type { View } from '@tickwright/client';
import type { Jetsam, Pond } from './generated/jetsam.ts';
import { disc, NIGHT, type Pen, px, ring } from './pen.ts';

export function drawWater(pen: Pen, { data, tick, width, height }: View<Jetsam>): void {
  const [left, top] = px(data.shore.min);
  const [right, bottom] = px(data.shore.max);
  pen.fillStyle = NIGHT;
  pen.fillRect(0, 0, width, height);

  const [x, y] = [(left + right) / 2, (top + bottom) / 2];
  const depths = pen.createRadialGradient(x, y, 40, x, y, 560);
  depths.addColorStop(0, '#17708a');
  depths.addColorStop(1, '#0c3a54');
  pen.beginPath();
  pen.roundRect(left, top, right - left, bottom - top, 18);
  Object.assign(pen, { fillStyle: depths, strokeStyle: '#3f9db0', lineWidth: 3 });
  pen.fill();
  pen.stroke();

  Object.assign(pen, { lineWidth: 2, lineCap: 'round', strokeStyle: '#9fe8f5' });
  for (let wave = 0; wave < 60; wave++) {
    const swell = Math.sin(tick / 25 + wave * 1.7);
    const x = left + 30 + ((wave * 0.618) % 1) * (right - left - 60) + swell * 6;
    const y = top + 16 + (wave / 60) * (bottom - top - 30);
    pen.globalAlpha = 0.09 + 0.07 * swell;
    pen.beginPath();
    pen.arc(x - 6, y - 6, 9, 0.8, 2.3);
    pen.moveTo(x + 12.5, y + 0.5);
    pen.arc(x + 6.5, y - 6, 9, 0.8, 2.3);
    pen.stroke();
  }
  pen.globalAlpha = 1;
}

export function drawRocks(pen: Pen, { rocks }: Pond): void {
  for (const rock of rocks) {
    const [x, y] = px(rock.centre);
    const radius = rock.radius / 1000;
    disc(pen, x, y, radius + 9, '#7fdbe622');
    ring(pen, x, y, radius + 2, '#eafaff88');
    disc(pen, x, y, radius, '#e3c88f');
    disc(pen, x, y + 2, radius * 0.78, '#2f7d52');
    drawPalm(pen, x, y - 2, radius * 0.8);
  }
}

function drawPalm(pen: Pen, x: number, y: number, size: number): void {
  for (let leaf = 0; leaf < 7; leaf++) {
    const way = x + y + (leaf * 2 * Math.PI) / 7;
    pen.beginPath();
    pen.ellipse(
      x + (Math.cos(way) * size) / 2,
      y + (Math.sin(way) * size) / 2,
      size / 2,
      size / 6,
      way,
      0,
      2 * Math.PI,
    );
    pen.fillStyle = leaf % 2 ? '#57b86a' : '#74cf78';
    pen.fill();
  }
  disc(pen, x, y, size / 7, '#7a5230');
}
