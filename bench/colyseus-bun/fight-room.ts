// The room of `../colyseus/room.ts`, in the terms of Colyseus 0.17, which has no fixed timestep.

import { type Client, Room } from '@colyseus/core';
import { type SchemaType, schema } from '@colyseus/schema';
import { hold, type Pad, startRound, step, TICK_RATE } from '../colyseus/rules.ts';

const PATCH_RATE = 30;
const UINT8 = { type: 'uint8', default: 0 } as const;
const INT8 = { type: 'int8', default: 0 } as const;
const INT16 = { type: 'int16', default: 0 } as const;

// The fields are those of `../colyseus/state.ts`, in the same order.
const Fighter = schema({
  presses: UINT8,
  x: INT16,
  y: INT16,
  vx: INT8,
  vy: INT8,
  facing: INT8,
  crouching: { type: 'boolean', default: false },
  health: UINT8,
  attack: UINT8,
  attackTicks: UINT8,
  stunTicks: UINT8,
  wins: UINT8,
});
const Fight = schema({ first: Fighter, second: Fighter, clock: UINT8, tick: UINT8 });

type Player = Client<{ userData: Pad }>;

export class FightRoom extends Room<{ state: SchemaType<typeof Fight>; client: Player }> {
  maxClients = 2;
  patchRate = 1000 / PATCH_RATE;
  state = new Fight({ first: new Fighter(), second: new Fighter() });

  private readonly pads: [Pad, Pad] = [
    { held: 0, pressed: 0, changes: 0 },
    { held: 0, pressed: 0, changes: 0 },
  ];

  onCreate({ fillEveryPatch }: { fillEveryPatch?: boolean }): void {
    this.onMessage('*', ({ userData: pad }: Player, buttons: string | number): void => {
      if (pad !== undefined && typeof buttons === 'number') hold(pad, buttons);
    });

    const { state, pads } = this;
    let tick = 0;
    startRound(state);
    this.setSimulationInterval((): void => {
      step(state, pads, tick++);
      if (fillEveryPatch) state.tick = tick & 0xff;
    }, 1000 / TICK_RATE);
  }

  onJoin(client: Player, { seat }: { seat?: number }): void {
    client.userData = this.pads[seat === 1 ? 1 : 0];
  }
}
