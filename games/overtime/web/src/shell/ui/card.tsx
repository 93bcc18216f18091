import { type ReactNode, useId, useLayoutEffect, useRef } from 'react';

interface CardProps {
  /** The small print above the title. */
  label: string;
  title: string;
  tone?: 'yellow' | 'red' | 'teal';
  children?: ReactNode;
}

/**
 * A sheet of paper with news on it. It takes the focus, so that Tab leads to its actions, or gives
 * it to the one marked `data-first`.
 */
export function Card({ label, title, tone = 'yellow', children }: CardProps): ReactNode {
  const id = useId();
  const sheet = useRef<HTMLElement>(null);
  // On a busy device a passive effect comes late, and takes the focus from someone who has moved on.
  useLayoutEffect(() => {
    const first = sheet.current?.querySelector<HTMLElement>('[data-first]') ?? sheet.current;
    first?.focus({ preventScroll: true });
  }, []);

  return (
    <section ref={sheet} className={`memo ${tone}`} aria-labelledby={id} tabIndex={-1}>
      <p className="memo-label">{label}</p>
      <h1 id={id}>{title}</h1>
      {children}
    </section>
  );
}
