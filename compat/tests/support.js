import assert from 'node:assert/strict';
import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { brokenPromises } from '../facts.js';

/** Writes `files` to a new folder, calls `use` with it, and removes it. */
export function withFolder(files, use) {
  const folder = mkdtempSync(join(tmpdir(), 'tickwright-'));
  try {
    for (const [path, text] of Object.entries(files)) {
      mkdirSync(dirname(join(folder, path)), { recursive: true });
      writeFileSync(join(folder, path), text);
    }
    return use(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/**
 * Tests the guard of one surface on `source`, which `listFacts` reads. Each of `breaks` is a name,
 * a text to replace, its replacement, and words that the guard must then say. Each of `additions`
 * is the same without the words, and all together must pass.
 */
export function testSurface({ source, listFacts, breaks, additions }) {
  const released = listFacts(source);
  const check = (later) => brokenPromises(released, listFacts(later, released)).join('\n');

  test('additions and private changes pass', () => {
    assert.equal(check(additions.reduce(edit, source)), '');
  });
  for (const change of breaks) {
    const [name, , , words] = change;
    test(`${name} fails`, () => {
      const report = check(edit(source, change));
      assert.ok(report.includes(words), `"${words}" is not in:\n${report}`);
    });
  }
}

/** Returns every text that `testSurface` will ask about. */
export function versions({ source, breaks, additions }) {
  const broken = breaks.map((change) => edit(source, change));
  return [source, additions.reduce(edit, source), ...broken];
}

function edit(source, [name, before, after]) {
  assert.ok(source.includes(before), `${name}: the source has no ${before}`);
  return source.replaceAll(before, after);
}
