import type { ReactNode } from 'react';
import { Link } from '../navigation.tsx';
import { Title } from './drawing.tsx';
import { Skyline } from './skyline.tsx';
import { keepFocusOffButtons, useMenus } from './use-menus.ts';

interface PageFrameProps {
  className?: string;
  /** Whether keys and gamepads are working a fight, and so not the page. */
  isPlaying?: boolean;
  /** Whether Space is a shortcut of the page's, which a clicked button must not take. */
  hasShortcuts?: boolean;
  /** Goes at the right of the top bar. */
  tools?: ReactNode;
  footer?: ReactNode;
  children: ReactNode;
}

/** The frame of every page but the lobby. */
export function PageFrame(props: PageFrameProps): ReactNode {
  const {
    className = '',
    isPlaying = false,
    hasShortcuts = false,
    tools,
    footer,
    children,
  } = props;
  useMenus(!isPlaying);
  return (
    <div
      className={`office ${className}`}
      onMouseDownCapture={isPlaying || hasShortcuts ? keepFocusOffButtons : undefined}
    >
      <header>
        <Link to="/" className="wordmark">
          <Title text="Overtime" />
        </Link>
        {tools && <div className="tools">{tools}</div>}
      </header>
      <main>
        <Skyline />
        {children}
      </main>
      {footer && <footer>{footer}</footer>}
    </div>
  );
}
