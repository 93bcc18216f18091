import { type ReactNode, useState } from 'react';
import { Controls } from '../controls/controls.tsx';
import { Link, navigate } from '../navigation.tsx';
import { NoticeBoard } from './notice-board.tsx';
import { Poster } from './poster.tsx';
import { seats } from '../online/seating.ts';
import { Skyline } from '../ui/skyline.tsx';
import { type Trouble, troubleFromError } from '../ui/trouble.ts';

export function Home(): ReactNode {
  const [booking, setBooking] = useState(false);
  const [trouble, setTrouble] = useState<Trouble>();

  async function invite(): Promise<void> {
    if (booking) return;
    setBooking(true);
    setTrouble(undefined);
    try {
      const { code } = await seats.create();
      if (location.pathname === '/') navigate(`/room/${code}`);
    } catch (error) {
      setTrouble(troubleFromError(error));
    } finally {
      setBooking(false);
    }
  }

  return (
    <div className="home">
      <main>
        <Skyline />
        <div className="pitch">
          <h1 className="wordmark">
            Over<span>time</span>
          </h1>
          <p className="tagline">
            Five to midnight. Two colleagues.
            <br />
            One of you is going home.
          </p>
          <div className="choices">
            <Link to="/play/bot" className="note">
              <strong>Play the computer</strong>
              <span>Starts at once</span>
            </Link>
            <button type="button" className="note teal" aria-busy={booking} onClick={invite}>
              <strong>Invite a friend</strong>
              <span>{booking ? 'Booking a room…' : 'Send a link, no sign-up'}</span>
            </button>
          </div>
          {trouble && (
            <p className="slip red" role="alert">
              <strong>{trouble.title}.</strong> {trouble.detail}
            </p>
          )}
        </div>
        <Poster />
      </main>
      <NoticeBoard />
      <footer>
        <Controls />
      </footer>
    </div>
  );
}
