import { type ReactNode, useEffect } from 'react';
import { AccountPage, LeaderboardPage, ProfilePage } from './account/pages.tsx';
import { SignOutGate } from './account/sign-out-gate.tsx';
import { activeDevice, followDevices } from './controls/active-device.ts';
import { PadNotice } from './controls/pad-notice.tsx';
import { Home } from './lobby/home.tsx';
import { Link, usePath } from './navigation.tsx';
import { ComputerPage, FriendPage, InvitationPage } from './online/entrances.tsx';
import { MatchPage } from './online/match-page.tsx';
import { QueuePage, RankedPage } from './online/ranked.tsx';
import { parseRoute, type Route } from './route.ts';
import { followOtherTabs, useReducedMotion } from './settings/preferences.ts';
import { useValue } from './store.ts';
import { TogetherPage } from './together/together-page.tsx';
import { TrainingPage } from './training/training-page.tsx';
import { Card } from './ui/card.tsx';
import { PageFrame } from './ui/page-frame.tsx';
import { ReplayPage } from './viewer/replay-page.tsx';

export function App(): ReactNode {
  const path = usePath();
  const route = parseRoute(path);
  useEffect(followDevices, []);
  useEffect(followOtherTabs, []);
  const held = useValue(activeDevice);
  return (
    <div
      data-motion={useReducedMotion() ? 'reduced' : 'full'}
      data-in-hand={typeof held === 'number' ? 'gamepad' : held}
    >
      <SignOutGate key={path} route={route}>
        <Page route={route} />
      </SignOutGate>
      <PadNotice />
    </div>
  );
}

function Page({ route }: { route: Route }): ReactNode {
  switch (route.page) {
    case 'home':
      return <Home />;
    case 'computer':
      return <ComputerPage />;
    case 'friend':
      return <FriendPage />;
    case 'ranked':
      return <RankedPage />;
    case 'queue':
      return <QueuePage />;
    case 'account':
      return <AccountPage />;
    case 'leaderboard':
      return <LeaderboardPage />;
    case 'profile':
      return <ProfilePage id={route.id} />;
    case 'together':
      return <TogetherPage />;
    case 'training':
      return <TrainingPage />;
    case 'match': {
      const { entry } = route;
      return entry.kind === 'room' ? <InvitationPage entry={entry} /> : <MatchPage entry={entry} />;
    }
    case 'replay':
      return <ReplayPage id={route.id} />;
    case 'not-found':
      return <NotFound />;
  }
}

function NotFound(): ReactNode {
  return (
    <PageFrame>
      <Card label="Return to sender" title="Wrong floor" tone="red">
        <p>There is no page at this address.</p>
        <div className="actions">
          <Link to="/" className="button primary" isBack>
            Back to the lobby
          </Link>
        </div>
      </Card>
    </PageFrame>
  );
}
