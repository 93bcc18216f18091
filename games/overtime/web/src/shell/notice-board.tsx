import type { Page, PageQuery, RoomListing } from '@tickwright/client';
import type { ReactNode } from 'react';
import { Listing } from './listing.tsx';
import { Link } from './navigation.tsx';
import { playerName } from './seat-name.ts';
import { api } from './seating.ts';

const listRooms = (query: PageQuery): Promise<Page<RoomListing>> => api.listRooms(query);

/** The lobby's lists of public matches. */
export function NoticeBoard(): ReactNode {
  return (
    <div className="notice-board">
      <Listing
        title="On now"
        empty="Nobody is fighting in public."
        load={listRooms}
        row={roomRow}
      />
    </div>
  );
}

function roomRow({ id, players }: RoomListing): ReactNode {
  return (
    <Link to={`/watch/${id}`} className="live">
      <strong>{players.map(playerName).join(' v ')}</strong>
      <b>Watch</b>
    </Link>
  );
}
