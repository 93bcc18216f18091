import type { ReactNode } from 'react';
import type { FighterId } from '../../generated/overtime.ts';
import { AccountLink } from '../account/account-link.tsx';
import { Legend } from '../controls/legend.tsx';
import { Link } from '../navigation.tsx';
import { ReturnOffer } from '../online/return-offer.tsx';
import { SettingsButton } from '../settings/settings-dialog.tsx';
import { Figure, Scenery, Title } from '../ui/drawing.tsx';
import { Skyline } from '../ui/skyline.tsx';
import { useMenus } from '../ui/use-menus.ts';
import { NoticeBoard } from './notice-board.tsx';

const WAYS_IN = [
  ['/play/computer', 'Play the computer', 'Pick a rival and a level'],
  ['/play/friend', 'Invite a friend', 'Send a link, no sign-up'],
  ['/play/together', 'Same screen', 'Keyboard or gamepads'],
  ['/training', 'Training', 'Learn the moves'],
  ['/play/ranked', 'Ranked', 'Climb the corporate ladder'],
] as const;

/** Which way each faces in the group photograph. The lobby loads no rules to ask who there is. */
const LINE_UP: Record<FighterId, 1 | -1> = { intern: 1, boss: -1, auditor: -1 };

export function Home(): ReactNode {
  useMenus(true);
  return (
    <div className="home">
      <main>
        <Skyline />
        <div className="pitch">
          <h1 className="wordmark">
            <Title text="Overtime" />
          </h1>
          <p className="tagline">Five to midnight. Only one of you is going home.</p>
          <ReturnOffer />
          <nav className="notes">
            {WAYS_IN.map(([to, title, note]) => (
              <Link key={to} to={to} className="note">
                <strong>{title}</strong>
                <span>{note}</span>
              </Link>
            ))}
          </nav>
          <div className="actions">
            <Link to="/play/bot" className="button small">
              Quick fight
            </Link>
            <Link to="/leaderboard" className="button small">
              Leaderboard
            </Link>
            <SettingsButton className="button small" />
          </div>
        </div>
        <LineUp />
        <AccountLink />
      </main>
      <NoticeBoard />
      <footer>
        <Legend />
      </footer>
    </div>
  );
}

function LineUp(): ReactNode {
  const fighters = Object.keys(LINE_UP) as FighterId[];
  return (
    <figure className="line-up" aria-label="The fighters">
      <div className="photograph">
        <Scenery stage="openPlan" />
        {fighters.map((fighter) => (
          <Figure key={fighter} fighter={fighter} facing={LINE_UP[fighter]} />
        ))}
      </div>
      <figcaption>
        {fighters.map((fighter) => (
          <span key={fighter}>The {fighter}</span>
        ))}
      </figcaption>
    </figure>
  );
}
