import type { ReactNode } from 'react';
import { Link } from '../navigation.tsx';
import { Skyline } from './skyline.tsx';

interface OfficeProps {
  /** Goes at the right of the top bar. */
  tools?: ReactNode;
  footer?: ReactNode;
  children: ReactNode;
}

/** The frame of every page but the lobby. */
export function Office({ tools, footer, children }: OfficeProps): ReactNode {
  return (
    <div className="office">
      <header>
        <Link to="/" className="wordmark">
          Over<span>time</span>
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
