import type { Page, PageQuery, RoomListing, StoredMatch } from '@tickwright/client';
import type { ReactNode } from 'react';
import { resultLine } from '../fight/result-line.ts';
import { playerName } from '../fight/seat-name.ts';
import { Link } from '../navigation.tsx';
import { api } from '../online/api.ts';
import { Listing } from './listing.tsx';

const TIME = new Intl.DateTimeFormat(undefined, { timeStyle: 'short' });
const DAY = new Intl.DateTimeFormat(undefined, { day: 'numeric', month: 'short' });

const listMatches = (query: PageQuery): Promise<Page<StoredMatch>> => api.listMatches(query);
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
      <Listing
        title="Recent matches"
        empty="None has finished yet."
        load={listMatches}
        row={matchRow}
        action={
          <Link to="/replay" className="button small">
            Open a replay file
          </Link>
        }
      />
    </div>
  );
}

function roomRow({ id, players }: RoomListing): ReactNode {
  return (
    <Link to={`/watch/${id}`} className="live">
      <strong>{versus(players.map(playerName))}</strong>
      <b>Watch</b>
    </Link>
  );
}

function matchRow(match: StoredMatch): ReactNode {
  const { id, players, ended_at, has_replay } = match;
  const ended = new Date(ended_at);
  const isToday = ended.toDateString() === new Date().toDateString();
  return (
    <Link to={`/replay/${id}`}>
      <strong>
        {versus(players.map(({ name, seat }) => playerName(name, seat)))}
        <small>{resultLine(match)}</small>
      </strong>
      <time dateTime={ended.toISOString()}>{(isToday ? TIME : DAY).format(ended)}</time>
      {has_replay && <b>Replay</b>}
    </Link>
  );
}

function versus([first, second]: readonly string[]): ReactNode {
  return (
    <>
      <bdi>{first}</bdi>
      {second !== undefined && ' v '}
      <bdi>{second}</bdi>
    </>
  );
}
