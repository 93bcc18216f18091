// Colyseus on Bun, whose transport stops at 0.17 and has no TLS. It listens on a free loopback port.

import { BunWebSockets } from '@colyseus/bun-websockets';
import { defineRoom, defineServer } from '@colyseus/core';
import { Encoder } from '@colyseus/schema';
import { CrowdRoom } from './crowd-room.ts';
import { FightRoom } from './fight-room.ts';

Encoder.BUFFER_SIZE = process.env.LARGE_ROOMS === undefined ? 1024 : 16 * 1024;

const transport = new BunWebSockets();
const rooms = { fight: defineRoom(FightRoom), crowd: defineRoom(CrowdRoom) };
await defineServer({ transport, greet: false, rooms }).listen(0, '127.0.0.1');
// biome-ignore lint/complexity/useLiteralKeys: the transport keeps its server private.
console.log(`Colyseus is listening on http://127.0.0.1:${transport['_server'].port}`);
