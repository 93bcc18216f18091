// A room of 64 walkers, each of whom is sent those in sight, by `StateView`.

import { type Client, Room } from '@colyseus/core';
import { type SchemaType, StateView, schema, t } from '@colyseus/schema';
import { CROWD_SEATS, CROWD_TICK_RATE, CrowdSeat, stepCrowd } from './crowd-rules.ts';

const Walker = schema({ x: t.int16().default(0), y: t.int16().default(0) });
const Crowd = schema({ walkers: t.map(Walker).view() });

type Seat = CrowdSeat<SchemaType<typeof Walker>>;
type Player = Client<{ userData: Seat }>;

export class CrowdRoom extends Room<{ state: SchemaType<typeof Crowd>; client: Player }> {
  maxClients = CROWD_SEATS;
  patchRate = 1000 / CROWD_TICK_RATE;
  state = new Crowd();

  private readonly seats: Seat[] = [];

  onCreate(): void {
    // As in the fight, the input is the message's type.
    this.onMessage('*', ({ userData: seat }: Player, stick: string | number): void => {
      if (seat !== undefined && typeof stick === 'number') seat.stick = stick;
    });
    this.setFixedTimestep(() => stepCrowd(this.seats), CROWD_TICK_RATE);
  }

  onJoin(client: Player): void {
    const walker = new Walker();
    this.state.walkers.set(String(this.seats.length), walker);
    client.view = new StateView();
    client.userData = new CrowdSeat<typeof walker>(this.seats.length, walker, client.view);
    this.seats.push(client.userData);
  }
}
