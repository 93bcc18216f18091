// Where things are in the checkout, and what cargo knows of its crates.
import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';

export const ROOT = resolve(import.meta.dirname, '..');

/** Returns cargo's target folder, and its description of each crate that is published. */
export function readWorkspace(folder = ROOT) {
  const parameters = ['metadata', '--no-deps', '--format-version=1'];
  const metadata = JSON.parse(execFileSync('cargo', parameters, { cwd: folder }));
  const published = metadata.packages.filter((crate) => crate.publish === null);
  return { targetDir: metadata.target_directory, published };
}

export function readJson(path) {
  return JSON.parse(readFileSync(path, 'utf8'));
}

/** Returns the path of the file that holds the released facts of one surface. */
export function listingPath(surface) {
  return join(ROOT, 'compat/released', `${surface}.txt`);
}

/** Returns the released facts of one surface. */
export function readListing(surface) {
  return readFileSync(listingPath(surface), 'utf8').trimEnd().split('\n');
}
