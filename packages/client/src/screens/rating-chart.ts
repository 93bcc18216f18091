import type { Schemas } from '../api.ts';
import { element, part } from '../elements.ts';

/** The chart's scale runs between multiples of this many points. */
const STEP = 50;

/** A line through the rating after each match. It stretches to any size, and its labels do not. */
export function ratingChart(points: readonly Schemas['RatingPoint'][]): HTMLElement {
  const ratings = points.map(({ rating }) => rating);
  const low = Math.floor((Math.min(...ratings) - 1) / STEP) * STEP;
  const high = Math.ceil((Math.max(...ratings) + 1) / STEP) * STEP;
  const places = ratings.map((rating, at) => {
    const x = ratings.length === 1 ? 50 : (100 * at) / (ratings.length - 1);
    return `${x} ${(100 * (high - rating)) / (high - low)}`;
  });
  const plot = shape('svg', { viewBox: '0 0 100 100', preserveAspectRatio: 'none' });
  plot.append(
    shape('path', { class: 'tickwright-grid', d: 'M0 0H100M0 50H100M0 100H100' }),
    shape('path', { d: `M${places.join('L')}` }),
    shape('path', { class: 'tickwright-dots', d: places.map((it) => `M${it}h0`).join('') }),
  );
  const marks = [high, (high + low) / 2, low].map((it) => element('span', {}, String(it)));
  return Object.assign(part('div', 'chart', element('div', {}, ...marks), plot), {
    role: 'img',
    ariaLabel: `Rating after each ranked match, from ${ratings[0]} to ${ratings.at(-1)}`,
  });
}

function shape(tag: 'svg' | 'path', attributes: Record<string, string>): SVGElement {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}
