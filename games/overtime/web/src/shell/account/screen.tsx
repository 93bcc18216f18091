import { type ReactNode, useEffect, useRef } from 'react';
import { Link, navigate } from '../navigation.tsx';
import { parseRoute } from '../route.ts';
import { PageFrame } from '../ui/page-frame.tsx';

interface ScreenProps {
  /** The small print at the top of the sheet. */
  label: string;
  /** Puts one of the client's screens in place. It must be the same function on every render. */
  mount(parent: HTMLElement): () => void;
  /** Whether the screen has a way back of its own, and is all there is to do. */
  isAlone?: boolean;
}

/** One of the client's screens, on the office's paper. */
export function Screen({ label, mount, isAlone }: ScreenProps): ReactNode {
  const place = useRef<HTMLDivElement>(null);
  useEffect(() => {
    const parent = place.current;
    if (parent === null) return;
    parent.addEventListener('click', followInPage);
    const unmount = mount(parent);
    return () => {
      parent.removeEventListener('click', followInPage);
      unmount();
    };
  }, [mount]);

  const tools = (
    <>
      <Link to="/leaderboard" className="button small">
        Leaderboard
      </Link>
      <Link to="/account" className="button small">
        Account
      </Link>
      <Link to="/" className="button small" isBack>
        Back
      </Link>
    </>
  );
  return (
    <PageFrame tools={isAlone ? undefined : tools}>
      <section className="memo file">
        <p className="memo-label">{label}</p>
        <div ref={place} />
      </section>
    </PageFrame>
  );
}

/** The screens' links are plain ones, and those between them need no page load. */
function followInPage(event: MouseEvent): void {
  const path = event.target instanceof Element ? event.target.closest('a')?.pathname : undefined;
  if (path === undefined || !['account', 'profile'].includes(parseRoute(path).page)) return;
  if (event.ctrlKey || event.metaKey || event.shiftKey || event.altKey) return;
  event.preventDefault();
  navigate(path);
}
