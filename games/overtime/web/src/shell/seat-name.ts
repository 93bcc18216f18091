import type { RoomStatus } from '@tickwright/client';

export function seatName(room: RoomStatus, seat: number): string {
  return room.seats[seat]?.name || `Player ${seat + 1}`;
}
