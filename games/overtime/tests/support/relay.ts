import { once } from 'node:events';
import { connect, createServer } from 'node:net';

/** A second address for a server, on a line that a test can stall, cut and mend. */
export async function startRelay(serverUrl) {
  const { hostname, port } = new URL(serverUrl);
  const sockets = new Set();
  let isCut = false;

  function forward(from, to) {
    sockets.add(from);
    from.on('data', (bytes) => to.write(bytes));
    from.on('error', () => to.destroy());
    from.on('close', () => {
      sockets.delete(from);
      to.end();
    });
  }

  const listener = createServer({ noDelay: true }, (near) => {
    if (isCut) return near.destroy();
    const far = connect({ host: hostname, port, noDelay: true });
    forward(near, far);
    forward(far, near);
  });
  await once(listener.listen(0, '127.0.0.1'), 'listening');

  return {
    url: `http://127.0.0.1:${listener.address().port}`,
    stall() {
      for (const socket of sockets) socket.pause();
    },
    cut() {
      isCut = true;
      for (const socket of sockets) socket.destroy();
    },
    mend() {
      isCut = false;
      for (const socket of sockets) socket.resume();
    },
    stop() {
      this.cut();
      listener.close();
    },
  };
}
