import { aside, box, element } from './dom.ts';
import { figure } from './format.ts';
import { type Rates, type Sample, SPAN_MS } from './samples.ts';

const WIDTH = 300;
const HEIGHT = 100;

export interface Measure {
  title: string;
  rate: keyof Rates;
  unit: string;
  /** Whether the headline adds the shards up, rather than showing the worst. */
  isSummed: boolean;
  /** The scale goes at least this high, so that noise looks like noise. */
  leastTop: number;
}

/** Each turn of the golden angle is far from the hues before it. */
export function shardColour(shard: number): string {
  return `oklch(60% 0.17 ${(255 + shard * 137.5) % 360})`;
}

/** A line for each shard, with the newest sample at the right. */
export function chart(measure: Measure, samples: Sample[]): HTMLElement {
  const { title, rate, unit, isSummed, leastTop } = measure;
  const known = (sample: Sample): number[] => sample.shards.flatMap((shard) => shard[rate] ?? []);
  const top = roundedUp(Math.max(leastTop, ...samples.flatMap(known)));
  const newest = samples.at(-1) ?? { atMs: 0, shards: [] };

  const plot = shape('svg', { viewBox: `0 0 ${WIDTH} ${HEIGHT}`, preserveAspectRatio: 'none' });
  plot.ariaHidden = 'true';
  plot.append(
    shape('path', {
      class: 'grid',
      d: `M0 0H${WIDTH}M0 ${HEIGHT / 2}H${WIDTH}M0 ${HEIGHT}H${WIDTH}`,
    }),
  );
  for (const shard of newest.shards.keys()) {
    const steps = samples.map(({ atMs, shards }, index) => {
      const value = shards[shard]?.[rate] ?? null;
      if (value === null) return '';
      const point = `${WIDTH * (1 - (newest.atMs - atMs) / SPAN_MS)} ${HEIGHT * (1 - value / top)}`;
      const isJoined = typeof samples[index - 1]?.shards[shard]?.[rate] === 'number';
      return isJoined ? `L${point}` : `M${point}h0`;
    });
    plot.append(shape('path', { d: steps.join(''), stroke: shardColour(shard) }));
  }

  const now = known(newest);
  const headline =
    now.length === 0 ? null : now.reduce((a, b) => (isSummed ? a + b : Math.max(a, b)));
  return element(
    'figure',
    { ariaLabel: title },
    element('figcaption', {}, title, element('strong', {}, figure(headline, unit))),
    aside(figure(top, unit)),
    plot,
    box('axis', aside(`${SPAN_MS / 1000} s ago`), aside('now')),
  );
}

/** The next of 1, 2, 5, 10 and so on. */
function roundedUp(value: number): number {
  const decade = 10 ** Math.floor(Math.log10(value));
  return decade * ([1, 2, 5].find((step) => step * decade >= value) ?? 10);
}

function shape(tag: string, attributes: Record<string, string>): SVGElement {
  const made = document.createElementNS('http://www.w3.org/2000/svg', tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  return made;
}
