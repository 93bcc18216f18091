import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { fileURLToPath } from 'node:url';

const BINARY =
  process.env.OVERTIME_BIN ??
  fileURLToPath(new URL('../../../../target/debug/overtime', import.meta.url));

/** Runs the real binary on a free port, with a data folder that `stop` removes. */
export async function startServer(flags) {
  if (!existsSync(BINARY)) throw new Error(`No ${BINARY}: run cargo build, or set OVERTIME_BIN`);
  const data = await mkdtemp(join(tmpdir(), 'overtime-'));
  const child = spawn(BINARY, ['serve', '--listen', '127.0.0.1:0', '--data', data, ...flags]);
  const exited = once(child, 'close');
  const server = {
    url: '',
    log: '',
    async stop() {
      child.kill();
      await exited;
      await rm(data, { recursive: true, force: true });
    },
  };
  child.stderr.on('data', (text) => {
    server.log += text;
  });

  for await (const line of createInterface(child.stdout)) {
    const [url] = /http:\/\/\S+/.exec(line) ?? [];
    if (url !== undefined) return Object.assign(server, { url });
  }
  await server.stop();
  throw new Error(`The server printed no address:\n${server.log}`);
}
