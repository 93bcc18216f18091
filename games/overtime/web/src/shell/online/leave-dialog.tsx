import type { RoomStatus, Status } from '@tickwright/client';
import type { ReactNode } from 'react';
import { Dialog } from '../ui/dialog.tsx';

/** Whether giving the seat up now would cost the player a match. */
export function isLive({ room, closed }: Status): boolean {
  if (closed !== null || room === null || room.seat === null) return false;
  return room.phase === 'waiting' ? room.ranked : room.phase !== 'ended';
}

interface LeaveDialogProps {
  room: RoomStatus;
  onStay(): void;
  onLeave(): void;
}

/** Asks a player whether they mean to leave a live match. */
export function LeaveDialog({ room, onStay, onLeave }: LeaveDialogProps): ReactNode {
  return (
    <Dialog title="Leave the match?" className="menu" onClose={onStay}>
      <div className="menu-items">
        <p className="hint">{consequence(room)}</p>
        <button type="button" className="button primary" data-first onClick={onStay}>
          Stay
        </button>
        <button type="button" className="button" onClick={onLeave}>
          Leave the match
        </button>
      </div>
    </Dialog>
  );
}

function consequence({ phase, ranked }: RoomStatus): string {
  if (phase === 'waiting') return 'It will be called off.';
  return ranked ? 'You forfeit it, and lose rating.' : 'You forfeit it.';
}
