#!/usr/bin/env node
// Cargo runs this in place of rustdoc. It asks for JSON, and then repeats the run with fewer
// features, which needs no dependency to be compiled again. `rustdoc.js` plans those runs.
import { spawnSync } from 'node:child_process';

const given = process.argv.slice(2);

function rustdoc(parameters) {
  // JSON is an unstable option. Set for cargo, this variable would have it rebuild other crates.
  const env = { ...process.env, RUSTC_BOOTSTRAP: '1' };
  // Node does not pass on the pipes by which cargo shares out its jobs.
  delete env.CARGO_MAKEFLAGS;
  const json = ['-Zunstable-options', '--output-format=json'];
  const { status } = spawnSync('rustdoc', [...parameters, ...json], { env, stdio: 'inherit' });
  if (status !== 0) process.exit(status ?? 1);
}

/** Returns the parameters without each `option` whose value starts with `start`. */
function without(parameters, option, start) {
  const isPair = (at) => parameters[at] === option && parameters[at + 1].startsWith(start);
  return parameters.filter((_, at) => !isPair(at) && !isPair(at - 1));
}

rustdoc([...given, '--deny=warnings']);
for (const { name, folder, features } of JSON.parse(process.env.RUSTDOC_RUNS)) {
  if (name !== process.env.CARGO_CRATE_NAME) continue;
  const common = without(without(given, '--cfg', 'feature='), '-o', '');
  const cfgs = features.map((feature) => `--cfg=feature="${feature}"`);
  rustdoc([...common, ...cfgs, '--cap-lints=allow', '-o', folder]);
}
