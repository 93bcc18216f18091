import { type ReactNode, useEffect, useState } from 'react';
import { pluggedIn } from './active-device.ts';

const SHOWN_MS = 3000;

/** Says for a moment that a gamepad has come or gone. */
export function PadNotice(): ReactNode {
  const [text, setText] = useState<string | null>(null);
  useEffect(() => {
    let known = pluggedIn.value;
    return pluggedIn.subscribe(() => {
      const now = pluggedIn.value;
      const gone = known.find((player) => !now.includes(player));
      const come = now.find((player) => !known.includes(player));
      known = now;
      if (gone !== undefined) setText(`Gamepad ${gone + 1} unplugged`);
      else if (come !== undefined) setText(`Gamepad ${come + 1} connected`);
    });
  }, []);
  useEffect(() => {
    if (text === null) return;
    const timer = setTimeout(() => setText(null), SHOWN_MS);
    return () => clearTimeout(timer);
  }, [text]);

  return (
    <div className="pad-notice" aria-live="polite">
      {text !== null && <p className="slip">{text}</p>}
    </div>
  );
}
