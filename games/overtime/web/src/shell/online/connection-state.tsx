import type { Link, OnlineMatch, Status } from '@tickwright/client';
import { type ReactNode, useEffect, useState } from 'react';
import type { Overtime } from '../../generated/overtime.ts';

const PING_REFRESH_MS = 1000;

const LINK_NAMES: Record<Link, string> = {
  connecting: 'Connecting',
  open: 'Online',
  starved: 'Stalled',
  reconnecting: 'Reconnecting',
  closed: 'Offline',
};

/** The state of the link and its ping, for the top bar. */
export function ConnectionIndicator({
  match,
  link,
}: {
  match: OnlineMatch<Overtime>;
  link: Link;
}): ReactNode {
  const [pingMs, setPingMs] = useState<number | null>(null);
  useEffect(() => {
    const timer = setInterval(() => setPingMs(match.stats().pingMs), PING_REFRESH_MS);
    return () => clearInterval(timer);
  }, [match]);

  return (
    <p className={`link-light ${link}`}>
      {LINK_NAMES[link]}
      {link === 'open' && pingMs !== null && <span>{Math.round(pingMs)} ms</span>}
    </p>
  );
}

/** Says why the fight is not moving, while that is expected to pass. */
export function ConnectionNotice({ status }: { status: Status }): ReactNode {
  const text = explainWait(status);
  return (
    <div className="link-notice" role="status">
      {text !== null && <p className={`slip busy ${status.link}`}>{text}</p>}
    </div>
  );
}

function explainWait({ link }: Status): string | null {
  if (link === 'reconnecting') return 'Connection lost. Reconnecting';
  if (link === 'starved') return 'Waiting for the server';
  return null;
}
