import { createSocket } from 'node:dgram';
import { once } from 'node:events';

/** A UDP address in front of a server's, which a test can cut and make lossy. */
export async function startUdpRelay() {
  const near = createSocket('udp4');
  await once(near.bind(0, '127.0.0.1'), 'listening');
  /** A socket towards the server for each client's port. */
  const fars = new Map();
  let count = 0;

  const relay = {
    /** The flags of a server whose WebTransport is reached through this. */
    flags: [
      ...['--shards', '1', '--webtransport-listen', '127.0.0.1:0'],
      ...['--webtransport-url', `https://127.0.0.1:${near.address().port}`],
    ],
    server: undefined,
    /** One packet in this many is lost. With 1, they all are. */
    loseOneIn: Number.POSITIVE_INFINITY,
    stop() {
      for (const socket of [near, ...fars.values()]) socket.close();
    },
  };
  const passes = () => ++count % relay.loseOneIn !== 0;
  const serverPort = () =>
    Number([...relay.server.log.matchAll(/serving WebTransport.*127\.0\.0\.1:(\d+)/g)].at(-1)[1]);

  near.on('message', (packet, { port }) => {
    if (!fars.has(port)) {
      const far = createSocket('udp4').bind(0, '127.0.0.1');
      far.on('message', (answer) => passes() && near.send(answer, port, '127.0.0.1'));
      fars.set(port, far);
    }
    if (passes()) fars.get(port).send(packet, serverPort(), '127.0.0.1');
  });
  return relay;
}
