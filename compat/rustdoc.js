// Runs rustdoc on the workspace with warnings denied, and keeps its JSON for the guard.
// usage: node compat/rustdoc.js
import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, rmSync } from 'node:fs';
import { basename, join } from 'node:path';
import { turnedOn } from './surfaces/features.js';
import { ROOT, readJson, readListing, readWorkspace } from './workspace.js';

/**
 * Returns each published library by its name, with rustdoc's JSON for it: `full` as the workspace
 * builds it, and `byFeature` with only one feature on, or under `none` with no feature. Its
 * `implied` gives the other features of its own that a feature turns on.
 */
export function readDocumentation({ targetDir, published }) {
  const crates = new Map();
  for (const crate of published.filter(libraryName)) {
    const name = libraryName(crate);
    const full = readJson(join(targetDir, 'doc', `${name}.json`));
    const folder = join(targetDir, 'doc-by-feature', name);
    const features = existsSync(folder) ? readdirSync(folder) : [];
    const read = (feature) => [feature, readJson(join(folder, feature, `${name}.json`))];
    const implied = (feature) =>
      ownFeaturesOn(published, crate, feature).filter((other) => other !== feature);
    crates.set(name, { full, byFeature: new Map(features.map(read)), implied });
  }
  return crates;
}

/** Returns the features of `crate` that are on for a user who asks for `feature`. */
function ownFeaturesOn(published, crate, feature) {
  const all = turnedOn(published, crate.name, [feature]);
  return all.filter((it) => it.startsWith(`${crate.name}/`)).map((it) => basename(it));
}

function libraryName(crate) {
  return crate.targets.find(({ kind }) => kind.includes('lib'))?.name;
}

/** Plans a run with no feature, and one for each feature, of the crates that released features. */
function planRuns({ targetDir, published }, isReleased) {
  const runs = [];
  for (const crate of published) {
    const name = libraryName(crate);
    const prefix = `${crate.name}/`;
    // The facts of the features say what `default` stands for.
    const features = Object.keys(crate.features).filter(
      (it) => it !== 'default' && isReleased(prefix + it),
    );
    if (features.length === 0) continue;
    for (const feature of ['none', ...features]) {
      const folder = join(targetDir, 'doc-by-feature', name, feature);
      runs.push({ name, folder, features: ownFeaturesOn(published, crate, feature) });
    }
  }
  return runs;
}

function document(flags) {
  const workspace = readWorkspace();
  const released = readListing('features');
  const isReleased = (name) =>
    flags.includes('--every-feature') || released.includes(`${name} is a feature`);
  // Cargo would take the HTML of a plain `cargo doc` to mean that there is nothing to do.
  for (const folder of ['doc', 'doc-by-feature']) {
    rmSync(join(workspace.targetDir, folder), { recursive: true, force: true });
  }
  const env = {
    ...process.env,
    RUSTDOC: join(ROOT, 'compat/rustdoc-wrapper.js'),
    RUSTDOC_RUNS: JSON.stringify(planRuns(workspace, isReleased)),
  };
  // Asking for an example gives dependencies the features that clippy checked them with.
  const targets = ['--workspace', '--lib', '--bin=overtime', '--example=wasm'];
  const parameters = ['doc', '--no-deps', '--locked', ...targets];
  return spawnSync('cargo', parameters, { cwd: ROOT, env, stdio: 'inherit' }).status ?? 1;
}

if (process.argv[1] === import.meta.filename) process.exitCode = document(process.argv.slice(2));
