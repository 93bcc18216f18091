// The Colyseus server that the benchmark measures. It listens on a free loopback port,
// with TLS if it is given the files of a certificate and its key.

import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import type { AddressInfo } from 'node:net';
import { createEndpoint, createRouter, defineRoom, defineServer } from '@colyseus/core';
import { Encoder } from '@colyseus/schema';
import { WebSocketTransport } from '@colyseus/ws-transport';
import { CrowdRoom } from './crowd-room.ts';
import { BUCKET_MS, counts } from './lateness.ts';
import { FightRoom } from './room.ts';

// Each room keeps two such buffers, of 16 KB by default, and a fight's state is under 100 bytes.
if (process.env.LARGE_ROOMS === undefined) Encoder.BUFFER_SIZE = 1024;

const [cert, key] = process.argv.slice(2).map((path) => readFileSync(path));
const http = cert === undefined ? createServer() : createSecureServer({ cert, key });
const lateness = createEndpoint('/lateness', { method: 'GET' }, async () => ({
  bucketMs: BUCKET_MS,
  counts: Array.from(counts),
}));
const server = defineServer({
  transport: new WebSocketTransport({ server: http }),
  greet: false,
  rooms: { fight: defineRoom(FightRoom), crowd: defineRoom(CrowdRoom) },
  routes: createRouter({ lateness }),
});

await server.listen(0, '127.0.0.1');
const { port } = http.address() as AddressInfo;
console.log(
  `Colyseus is listening on ${cert === undefined ? 'http' : 'https'}://127.0.0.1:${port}`,
);
