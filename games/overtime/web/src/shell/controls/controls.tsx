import { type ReactNode, useEffect, useState } from 'react';
import { KEYS } from './keys.ts';

/** What is printed on each key, by code. */
type Layout = ReadonlyMap<string, string>;

declare global {
  interface Navigator {
    /** Only Chromium has this, and only on secure pages. */
    readonly keyboard?: { getLayoutMap(): Promise<Layout> };
  }
}

const ARROWS: Layout = new Map([
  ['ArrowLeft', '←'],
  ['ArrowRight', '→'],
  ['ArrowUp', '↑'],
  ['ArrowDown', '↓'],
]);

const ROWS: ReadonlyArray<readonly [string, readonly string[]]> = [
  ['Walk', [KEYS.left[0], KEYS.right[0], KEYS.left[1], KEYS.right[1]]],
  ['Jump', KEYS.up],
  ['Crouch', KEYS.down],
  ['Light', KEYS.light],
  ['Heavy', KEYS.heavy],
];

/** The keys, named as the player's own keyboard names them where the browser tells. */
export function Controls(): ReactNode {
  const [layout, setLayout] = useState<Layout>();
  useEffect(() => {
    // It is refused inside a frame; the US names stay then.
    navigator.keyboard?.getLayoutMap().then(setLayout, () => {});
  }, []);

  return (
    <section className="controls" aria-label="Controls">
      <dl>
        {ROWS.map(([action, codes]) => (
          <div key={action}>
            <dt>{action}</dt>
            <dd>
              {codes.map((code) => (
                <kbd key={code}>
                  {ARROWS.get(code) ?? layout?.get(code) ?? code.replace('Key', '')}
                </kbd>
              ))}
            </dd>
          </div>
        ))}
        <div>
          <dt>Block</dt>
          <dd>hold away</dd>
        </div>
      </dl>
      <p className="needs-keyboard">You need a keyboard to fight.</p>
    </section>
  );
}
