import type { MatchResult, RoomStatus } from '@tickwright/client';
import { seatName } from './seat-name.ts';

interface Verdict {
  label: string;
  /** The outcome, in the same words for everyone in the room. */
  title: string;
  tone: 'yellow' | 'red' | 'teal';
}

export function verdict(room: RoomStatus, { ending, winners }: MatchResult): Verdict {
  if (ending !== 'result') {
    const label = ending === 'panic' ? 'The match crashed' : 'The match was stopped';
    return { label, title: 'No contest', tone: 'yellow' };
  }
  const [winner] = winners;
  if (winner === undefined || winners.length > 1) {
    return { label: 'Nobody goes home', title: 'Draw', tone: 'yellow' };
  }
  const title = `${seatName(room, winner)} wins`;
  if (room.seat === null) return { label: 'Meeting adjourned', title, tone: 'yellow' };
  return winner === room.seat
    ? { label: 'You won. Go home', title, tone: 'teal' }
    : { label: 'You lost. Back to your desk', title, tone: 'red' };
}
