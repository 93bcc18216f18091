import type { ReactNode } from 'react';

const PATHS = {
  play: 'M4 2 14 8 4 14Z',
  pause: 'M3 2H7V14H3ZM9 2H13V14H9Z',
  back: 'M3 3H5V13H3ZM13 3 6 8 13 13Z',
  on: 'M11 3H13V13H11ZM3 3 10 8 3 13Z',
  stop: 'M3 3H13V13H3Z',
  record: 'M2.5 8a5.5 5.5 0 1 0 11 0 5.5 5.5 0 1 0-11 0',
  reset: 'M8 2a6 6 0 1 1-6 6h2.4A3.6 3.6 0 1 0 8 4.4V7L3.5 3.4 8-.2Z',
  loop: 'M1 9V4h10V1.5L15.5 5 11 8.5V6H3v3ZM15 8v5H5v2.5L.5 12 5 8.5V11h8V8Z',
  menu: 'M2 2.5H14V5H2ZM2 6.75H14V9.25H2ZM2 11H14V13.5H2Z',
  close: 'M4 2 8 6 12 2 14 4 10 8 14 12 12 14 8 10 4 14 2 12 6 8 2 4Z',
  tick: 'M1.5 9 3.7 6.8 6.3 9.4 12.5 2.5 14.7 4.6 6.4 13.8Z',
};

export type IconName = keyof typeof PATHS;

export function Icon({ name }: { name: IconName }): ReactNode {
  return (
    <svg className="icon" viewBox="0 0 16 16" aria-hidden="true">
      <path d={PATHS[name]} />
    </svg>
  );
}
