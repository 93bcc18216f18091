import type { RoomStatus } from '@tickwright/client';

export function seatName(room: RoomStatus, seat: number): string {
  return playerName(room.seats[seat]?.name, seat);
}

export function playerName(name: string | undefined, seat: number): string {
  return name || `Player ${seat + 1}`;
}
