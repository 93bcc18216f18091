// What clients are sent. `../src/peers/colyseus.rs` relies on the order and sizes of these fields.

import { type SchemaType, schema, t } from '@colyseus/schema';

export const Fighter = schema({
  /** Input changes applied so far, wrapping at 256. */
  presses: t.uint8().default(0),
  x: t.int16().default(0),
  y: t.int16().default(0),
  vx: t.int8().default(0),
  vy: t.int8().default(0),
  facing: t.int8().default(0),
  crouching: t.boolean().default(false),
  health: t.uint8().default(0),
  attack: t.uint8().default(0),
  attackTicks: t.uint8().default(0),
  stunTicks: t.uint8().default(0),
  wins: t.uint8().default(0),
});
export type Fighter = SchemaType<typeof Fighter>;

export const Fight = schema({
  first: t.ref(Fighter),
  second: t.ref(Fighter),
  /** In seconds, so that a quiet moment sends no patch. */
  clock: t.uint8().default(0),
  /** Counts only in a room that is asked to fill every patch. */
  tick: t.uint8().default(0),
});
export type Fight = SchemaType<typeof Fight>;
