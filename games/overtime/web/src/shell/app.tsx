import type { ReactNode } from 'react';
import { ReplayPage } from './viewer/replay-page.tsx';
import { Home } from './lobby/home.tsx';
import { MatchPage } from './online/match-page.tsx';
import { Memo } from './ui/memo.tsx';
import { Link, usePath } from './navigation.tsx';
import { Office } from './ui/office.tsx';
import { parseRoute } from './route.ts';

export function App(): ReactNode {
  const path = usePath();
  const route = parseRoute(path);
  switch (route.page) {
    case 'home':
      return <Home />;
    case 'match':
      return <MatchPage key={path} entry={route.entry} />;
    case 'replay':
      return <ReplayPage id={route.id} />;
    case 'not-found':
      return <NotFound />;
  }
}

function NotFound(): ReactNode {
  return (
    <Office>
      <Memo label="Return to sender" title="Wrong floor" tone="red">
        <p>There is no page at this address.</p>
        <div className="actions">
          <Link to="/" className="button primary">
            Back to the lobby
          </Link>
        </div>
      </Memo>
    </Office>
  );
}
