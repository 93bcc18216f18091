// The metrics of a running server: their names, kinds, labels and buckets.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

/** Lists the facts in a page of the OpenMetrics format. */
export function metricFacts(page) {
  const facts = [];
  for (const [, name, kind] of page.matchAll(/^# TYPE (\S+) (\S+)$/gm)) {
    facts.push(`${name} is a ${kind}`);
  }
  for (const [, name, labels = ''] of page.matchAll(/^(\w+)(?:\{(.*)\})? /gm)) {
    facts.push(`${name} is reported`);
    for (const [, label, value] of labels.matchAll(/(\w+)="(.*?)"/g)) {
      facts.push(
        label === 'le' ? `${name} has a bucket at ${value}` : `${name} has the label ${label}`,
      );
    }
  }
  return facts;
}

/** Starts a game's server on loopback, and returns its `/metrics`. */
export async function scrape(program) {
  const data = mkdtempSync(join(tmpdir(), 'tickwright-'));
  const flags = ['--listen=127.0.0.1:0', `--data=${data}`, '--shards=1', '--log=warn'];
  const server = spawn(program, flags, { env: {}, stdio: ['ignore', 'pipe', 'inherit'] });
  const exited = once(server, 'close');
  try {
    for await (const line of createInterface(server.stdout)) {
      const [url] = /http:\/\/\S+/.exec(line) ?? [];
      if (url !== undefined) return await (await fetch(new URL('/metrics', url))).text();
    }
    throw new Error(`${program} printed no address`);
  } finally {
    server.kill();
    await exited;
    rmSync(data, { recursive: true });
  }
}
