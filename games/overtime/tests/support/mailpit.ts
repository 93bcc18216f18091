import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { expect } from '@playwright/test';

async function freeAddresses(count) {
  const listeners = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(listeners.map((it) => once(it, 'listening')));
  const addresses = listeners.map((it) => `127.0.0.1:${it.address().port}`);
  await Promise.all(listeners.map((it) => once(it.close(), 'close')));
  return addresses;
}

/** Runs a real SMTP server on loopback. */
export async function startMailpit() {
  const [smtp, web] = await freeAddresses(2);
  const quiet = ['--disable-version-check', '--smtp-disable-rdns'];
  const child = spawn('mailpit', ['--smtp', smtp, '--listen', web, ...quiet], { stdio: 'ignore' });
  await once(child, 'spawn').catch((cause) => {
    throw new Error('mailpit is not on PATH: scripts/test browser installs it', { cause });
  });
  const exited = once(child, 'close');
  const ask = async (path) => (await fetch(`http://${web}/api/v1/${path}`)).json();

  const mailpit = {
    url: `smtp://${smtp}`,
    /** Waits until the newest mail is to that address and has such a link, and gives the link. */
    async link(address, pattern) {
      await expect
        .poll(() => ask('message/latest').catch(() => ({})))
        .toMatchObject({ To: [{ Address: address }], Text: expect.stringMatching(pattern) });
      return pattern.exec((await ask('message/latest')).Text)[0];
    },
    async stop() {
      child.kill();
      await exited;
    },
  };
  await expect(() => ask('info'))
    .toPass({ timeout: 30_000 })
    .catch((error) => mailpit.stop().then(() => Promise.reject(error)));
  return mailpit;
}
