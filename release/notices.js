// Prints the licences of other people's code that is compiled or bundled into a release.
// usage: node release/notices.js CRATE... [--page FOLDER]
import { execFileSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseArgs } from 'node:util';

const LICENCE_FILE = /^(licen[cs]e|copying|copyright|notice)/i;

function query(command, folder = '.') {
  const [program, ...parameters] = command.split(' ');
  return String(execFileSync(program, parameters, { cwd: folder, maxBuffer: 1 << 28 }));
}

/** The published crates that these depend on, here or in a browser, but not only to be built. */
function crates(roots) {
  const platforms = '--filter-platform host-tuple --filter-platform wasm32-unknown-unknown';
  const metadata = JSON.parse(query(`cargo metadata --format-version 1 --locked ${platforms}`));
  const byId = new Map(metadata.packages.map((crate) => [crate.id, crate]));
  const reached = new Set(metadata.packages.filter(({ name }) => roots.includes(name)));
  for (const crate of reached) {
    for (const { pkg, dep_kinds } of metadata.resolve.nodes.find(({ id }) => id === crate.id)
      .deps) {
      const isMacro = byId.get(pkg).targets.some(({ kind }) => kind.includes('proc-macro'));
      if (!isMacro && dep_kinds.some(({ kind }) => kind === null)) reached.add(byId.get(pkg));
    }
  }
  const published = [...reached].filter(({ source }) => source !== null);
  return published.map((crate) => ({ ...crate, path: dirname(crate.manifest_path) }));
}

function bundled(page) {
  return JSON.parse(query('npm query .prod:not(:root)', page));
}

function licenceTexts({ path }) {
  const files = readdirSync(path, { withFileTypes: true });
  const licences = files.filter((file) => file.isFile() && LICENCE_FILE.test(file.name));
  return licences.map(({ name }) => readFileSync(join(path, name), 'utf8').trim());
}

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { page: { type: 'string' } },
});

// Most licences are word for word the same, so each text is printed once.
const usersByText = new Map();
for (const library of [...crates(positionals), ...(values.page ? bundled(values.page) : [])]) {
  const texts = licenceTexts(library);
  for (const text of texts.length > 0 ? texts : ['These come with no licence file.']) {
    const user = `${library.name} ${library.version} (${library.license})`;
    usersByText.set(text, [...(usersByText.get(text) ?? []), user]);
  }
}
for (const [text, users] of usersByText) {
  console.log(['='.repeat(80), ...users.sort(), '', text, ''].join('\n'));
}
