// Fails if something that was released has been removed or changed. See README.md.
// usage: node compat/guard.js check|record
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { brokenPromises } from './facts.js';
import { readDocumentation } from './rustdoc.js';
import { featureFacts } from './surfaces/features.js';
import { flagFacts } from './surfaces/flags.js';
import { metricFacts, scrape } from './surfaces/metrics.js';
import { npmFacts } from './surfaces/npm.js';
import { routeFacts } from './surfaces/routes.js';
import { rustFacts } from './surfaces/rust.js';
import { listingPath, ROOT, readJson, readListing, readWorkspace } from './workspace.js';

const [command] = process.argv.slice(2);
if (command !== 'check' && command !== 'record') {
  console.error('usage: node compat/guard.js check|record');
  process.exit(2);
}

const workspace = readWorkspace();
const program = (name) => join(workspace.targetDir, 'debug', name);
const npmEntries = {
  client: join(ROOT, 'packages/client/src/index.ts'),
  core: join(ROOT, 'packages/core/src/index.ts'),
};

// Each is given the released facts when checking, and nothing when recording.
const surfaces = {
  features: () => featureFacts(workspace.published),
  rust: (released) => rustFacts(readDocumentation(workspace), released),
  npm: (released) => npmFacts(npmEntries, released),
  routes: () => routeFacts(readJson(join(ROOT, 'packages/client/openapi.json'))),
  flags: () => [
    ...flagFacts('game', program('overtime')),
    ...flagFacts('tickwright', program('tickwright')),
  ],
  metrics: async () => metricFacts(await scrape(program('overtime'))),
};

for (const [name, listFacts] of Object.entries(surfaces)) {
  if (command === 'record') {
    const facts = [...new Set(await listFacts())].sort();
    writeFileSync(listingPath(name), `${facts.join('\n')}\n`);
    console.log(`${name}: recorded ${facts.length} facts`);
    continue;
  }
  const released = readListing(name);
  const broken = brokenPromises(released, await listFacts(released));
  console.log(`${name}: ${released.length - broken.length} of ${released.length} facts hold`);
  for (const fact of broken) {
    console.error(`  no longer true: ${fact}`);
    process.exitCode = 1;
  }
}
if (process.exitCode === 1) {
  console.error('error: something that was released has changed; see compat/README.md');
}
