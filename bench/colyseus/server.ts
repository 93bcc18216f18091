// The Colyseus server that the benchmark measures. It listens on a free loopback port.

import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createEndpoint, createRouter, defineRoom, defineServer } from '@colyseus/core';
import { Encoder } from '@colyseus/schema';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { BUCKET_MS, counts } from './lateness.ts';
import { FightRoom } from './room.ts';

// Each room keeps two such buffers, of 16 KB by default, and this state is under 100 bytes.
Encoder.BUFFER_SIZE = 1024;

const http = createServer();
const lateness = createEndpoint('/lateness', { method: 'GET' }, async () => ({
  bucketMs: BUCKET_MS,
  counts: Array.from(counts),
}));
const server = defineServer({
  transport: new WebSocketTransport({ server: http }),
  greet: false,
  rooms: { fight: defineRoom(FightRoom) },
  routes: createRouter({ lateness }),
});

await server.listen(0, '127.0.0.1');
const { port } = http.address() as AddressInfo;
console.log(`Colyseus is listening on http://127.0.0.1:${port}`);
