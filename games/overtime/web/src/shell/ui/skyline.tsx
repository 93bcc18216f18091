import { type ReactNode, useId } from 'react';

/** The left edge, width and height of each tower in one block of the city. */
const TOWERS = [
  [0, 88, 150],
  [96, 66, 250],
  [170, 110, 110],
  [288, 88, 205],
  [384, 66, 130],
  [458, 110, 280],
  [576, 88, 170],
  [672, 66, 90],
  [746, 88, 230],
] as const;
const BLOCK = { width: 842, height: 290 };

/** The city at night, repeated along the bottom of its parent. */
export function Skyline(): ReactNode {
  const id = useId();
  return (
    <svg className="skyline" height={BLOCK.height} aria-hidden="true">
      <pattern id={id} {...BLOCK} patternUnits="userSpaceOnUse">
        {TOWERS.map(([x, width, height]) => (
          <g key={x} transform={`translate(${x} ${BLOCK.height - height})`}>
            <rect className="tower" width={width} height={height} />
            <path className="lit" d={litWindows(x, width, height)} />
          </g>
        ))}
      </pattern>
      <rect width="100%" height="100%" fill={`url(#${id})`} />
    </svg>
  );
}

/** A path of the few windows where someone is still at work. */
function litWindows(seed: number, width: number, height: number): string {
  let path = '';
  for (let y = 14; y < height - 14; y += 26) {
    for (let x = 6; x < width - 10; x += 22) {
      if ((x * x * 7 + y * y * 3 + x * y + seed) % 17 < 4) path += `M${x} ${y}h10v13h-10z`;
    }
  }
  return path;
}
