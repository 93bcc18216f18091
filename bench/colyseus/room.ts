// A room of two fighters, stepped at 60 Hz and patched at 30 Hz.

import { type Client, Room } from '@colyseus/core';
import { Schedule } from './lateness.ts';
import { hold, type Pad, startRound, step, TICK_RATE } from './rules.ts';
import { Fight, Fighter } from './state.ts';

const PATCH_RATE = 30;

interface Options {
  seat?: number;
  /** Whether to send a patch even when nothing in the fight has changed. */
  fillEveryPatch?: boolean;
}

type Player = Client<{ userData: Pad }>;

export class FightRoom extends Room<{ state: Fight; client: Player }> {
  maxClients = 2;
  patchRate = 1000 / PATCH_RATE;
  state = new Fight({ first: new Fighter(), second: new Fighter() });

  private readonly pads: [Pad, Pad] = [
    { held: 0, pressed: 0, changes: 0 },
    { held: 0, pressed: 0, changes: 0 },
  ];

  onCreate({ fillEveryPatch }: Options): void {
    // The cheapest input there is: the buttons are the message's type, with no payload to unpack.
    // `defineInput` would clone each input, copy each patch per client and send when idle.
    this.onMessage('*', ({ userData: pad }: Player, buttons: string | number): void => {
      if (pad !== undefined && typeof buttons === 'number') hold(pad, buttons);
    });

    const { state, pads, clock } = this;
    const schedule = new Schedule(clock.currentTime, TICK_RATE);
    startRound(state);
    this.setFixedTimestep(({ tick }): void => {
      schedule.record(clock.currentTime);
      step(state, pads, tick);
      if (fillEveryPatch) state.tick = tick & 0xff;
    }, TICK_RATE);
  }

  onJoin(client: Player, { seat }: Options): void {
    client.userData = this.pads[seat === 1 ? 1 : 0];
  }
}
