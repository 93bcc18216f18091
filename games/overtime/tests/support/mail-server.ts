import { once } from 'node:events';
import { buffer } from 'node:stream/consumers';
import { expect } from '@playwright/test';
import PostalMime from 'postal-mime';
import { SMTPServer } from 'smtp-server';

/** Runs a real SMTP server on loopback. */
export async function startMailServer() {
  let newest = {};
  const server = new SMTPServer({
    disabledCommands: ['AUTH', 'STARTTLS'],
    disableReverseLookup: true,
    closeTimeout: 100,
    async onData(stream, _session, accept) {
      newest = await PostalMime.parse(await buffer(stream));
      accept();
    },
  });
  const listener = server.listen(0, '127.0.0.1');
  await once(listener, 'listening');

  return {
    url: `smtp://127.0.0.1:${listener.address().port}`,
    /** Waits until the newest mail is to that address and has such a link, and gives the link. */
    async link(address, pattern) {
      await expect
        .poll(() => newest)
        .toMatchObject({ to: [{ address }], text: expect.stringMatching(pattern) });
      return pattern.exec(newest.text)[0];
    },
    stop: () => new Promise((resolve) => server.close(resolve)),
  };
}
