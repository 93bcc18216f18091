import { describeResult, type MatchResult, type RoomStatus } from '@tickwright/client';

interface Verdict {
  label: string;
  /** The outcome, in the same words for everyone in the room. */
  title: string;
  tone: 'yellow' | 'red' | 'teal';
}

export function verdict(room: RoomStatus, result: MatchResult): Verdict {
  const title = describeResult(result).headline;
  if (result.ending !== 'result') {
    const label = result.ending === 'panic' ? 'The match crashed' : 'The match was stopped';
    return { label, title, tone: 'yellow' };
  }
  if (result.winners.length === 0) return { label: 'Nobody goes home', title, tone: 'yellow' };
  if (room.seat === null) return { label: 'Meeting adjourned', title, tone: 'yellow' };
  return result.winners.includes(room.seat)
    ? { label: 'You won. Go home', title, tone: 'teal' }
    : { label: 'You lost. Back to your desk', title, tone: 'red' };
}
