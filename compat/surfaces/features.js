// The Cargo features of the published crates, and the features of ours that each turns on.

/** Lists the facts of `crates`, which are as `cargo metadata` describes them. */
export function featureFacts(crates) {
  const facts = [];
  for (const crate of crates) {
    facts.push(`${crate.name} is published`);
    const always = turnedOn(crates, crate.name, []);
    facts.push(...always.map((other) => `${crate.name} always turns on ${other}`));
    for (const feature of Object.keys(crate.features)) {
      const name = `${crate.name}/${feature}`;
      facts.push(`${name} is a feature`);
      const others = turnedOn(crates, crate.name, [feature]).filter((other) => other !== name);
      facts.push(...others.map((other) => `${name} turns on ${other}`));
    }
  }
  return facts;
}

/** Returns, as `crate/feature`, all that is on in `crates` for a user who asks for `features`. */
export function turnedOn(crates, crateName, features) {
  const used = new Set();
  const enabled = new Set();
  const find = (name) => crates.find((crate) => crate.name === name);

  function useCrate(crate) {
    if (used.has(crate)) return;
    used.add(crate);
    for (const dependency of crate.dependencies.filter(({ optional }) => !optional)) {
      useDependency(dependency);
    }
  }

  function useDependency(dependency) {
    const crate = find(dependency.name);
    if (crate === undefined || dependency.kind !== null) return;
    useCrate(crate);
    if (dependency.uses_default_features) enable(crate, 'default');
    for (const feature of dependency.features) enable(crate, feature);
  }

  function enable(crate, feature) {
    const name = `${crate.name}/${feature}`;
    if (enabled.has(name) || !(feature in crate.features)) return;
    enabled.add(name);
    for (const entry of crate.features[feature]) follow(crate, entry);
  }

  // An entry is `feature`, `dep:name`, `name/feature`, or `name?/feature` if `name` is used anyway.
  function follow(crate, entry) {
    if (!/[:/]/.test(entry)) return enable(crate, entry);
    const [, name, isWeak, feature] = /^(?:dep:)?([^?/]+)(\?)?(?:\/(.+))?$/.exec(entry);
    if (!isWeak) crate.dependencies.filter((it) => it.name === name).forEach(useDependency);
    if (feature !== undefined && find(name) !== undefined) requested.push([find(name), feature]);
  }

  const root = find(crateName);
  const requested = features.map((feature) => [root, feature]);
  useCrate(root);
  // A request waits until its crate is used, which a later one may bring about.
  for (;;) {
    const next = requested.findIndex(([crate]) => used.has(crate));
    if (next === -1) return [...enabled];
    const [[crate, feature]] = requested.splice(next, 1);
    enable(crate, feature);
  }
}
