import { execFileSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import xxhash from 'xxhash-wasm';
import { OVERTIME } from './server.ts';

/** The replay of one match between bots. */
export function simulate(binary = OVERTIME) {
  const out = mkdtempSync(join(tmpdir(), 'overtime-'));
  try {
    execFileSync(binary, ['simulate', '--seed', '1', '--matches', '1', '--out', out]);
    return readFileSync(join(out, readdirSync(out)[0]));
  } finally {
    rmSync(out, { recursive: true });
  }
}

/** A copy with a wrong state hash at the end of that second, and every checksum made to fit. */
export async function withWrongHash(replay, second) {
  const [{ h64Raw }, bytes] = [await xxhash(), Buffer.from(replay)];
  let checksum = BigInt(bytes.readUInt16LE(4));
  for (let start = 6, chunk = 0; start < bytes.length; chunk++) {
    let [body, length, shift] = [start + 1, 0, 0];
    do {
      length |= (bytes[body] & 0x7f) << (7 * shift++);
    } while (bytes[body++] & 0x80);
    if (chunk === second) bytes[body + 1] ^= 1;
    checksum = BigInt.asUintN(32, h64Raw(bytes.subarray(start, body + length), checksum));
    start = bytes.writeUInt32LE(Number(checksum), body + length);
  }
  return bytes;
}

export async function drop(page, bytes) {
  const dataTransfer = await page.evaluateHandle((bytes) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([new Uint8Array(bytes)], 'dropped.replay'));
    return transfer;
  }, Array.from(bytes));
  await page.dispatchEvent('main', 'dragover', { dataTransfer });
  await page.getByText('Drop it to play it').waitFor();
  await page.dispatchEvent('main', 'drop', { dataTransfer });
}

export const timeline = (page) => page.getByRole('slider', { name: 'Tick' });
export const playhead = async (page) => Number(await timeline(page).inputValue());

/** The canvas's pixels, a few frames from now, as a hash. */
export function drawn(page) {
  return page.evaluate(async () => {
    for (let frame = 0; frame < 3; frame++) await new Promise(requestAnimationFrame);
    const image = new TextEncoder().encode(document.querySelector('.stage canvas').toDataURL());
    return new Uint8Array(await crypto.subtle.digest('SHA-1', image)).join();
  });
}
