// The public items of the published crates, read from rustdoc's JSON.
//
// An item is known by each path at which a user can name it. Re-exports are followed, also from
// one of our crates into another, so it does not matter where an item is defined.
import { only } from '../facts.js';
import { Syntax } from './rust-syntax.js';

/** Traits that rustdoc lists, and that stable Rust cannot name. */
const UNSTABLE_TRAITS = ['Freeze', 'UnsafeUnpin', 'TrivialClone'];

/**
 * Lists the facts of `crates`, which are as `readDocumentation` returns them. A fact that is true
 * only with a feature starts with that feature's name. `released` is absent when recording.
 */
export function rustFacts(crates, released) {
  const facts = [];
  for (const [name, { full, byFeature, implied }] of crates) {
    const list = (json) => [...moduleFacts(crates, name, { json, item: json.index[json.root] })];
    const always = list(byFeature.get('none') ?? full);
    facts.push(...always);
    for (const [feature, json] of byFeature) {
      // A fact is recorded once, under the least feature that makes it true. It is checked under
      // every one, as what needed a feature when it was released may need a lesser one now.
      const lesser = released === undefined ? ['none', ...implied(feature)] : [];
      const known = new Set(lesser.flatMap((other) => list(byFeature.get(other))));
      const own = list(json).filter((fact) => !known.has(fact));
      facts.push(...own.map((fact) => `[${feature}] ${fact}`));
    }
  }
  return facts;
}

function* moduleFacts(crates, path, { json, item: module }) {
  for (const id of module.inner.module.items) {
    const item = json.index[id];
    const reexport = item.inner.use;
    if (reexport === undefined) {
      yield* itemFacts(crates, `${path}::${item.name}`, { json, item });
      continue;
    }
    const target = findDefinition(crates, json, reexport.id);
    if (target === undefined) continue;
    if (target.foreign) yield `${path}::${reexport.name}: re-export from ${target.foreign}`;
    else if (reexport.is_glob) yield* moduleFacts(crates, path, target);
    else yield* itemFacts(crates, `${path}::${reexport.name}`, target);
  }
}

/** Returns the item with its crate's JSON, a foreign crate's name, or nothing if it is hidden. */
function findDefinition(crates, json, id) {
  if (json.index[id]?.crate_id === 0) return { json, item: json.index[id] };
  const wanted = json.paths[id];
  if (wanted === undefined) return undefined;
  const [crateName] = wanted.path;
  const home = crates.get(crateName)?.full;
  if (home === undefined) return { foreign: crateName };
  const isWanted = ({ kind, path }) => kind === wanted.kind && `${path}` === `${wanted.path}`;
  const homeId = Object.keys(home.paths).find((id) => isWanted(home.paths[id]) && id in home.index);
  return homeId === undefined ? undefined : { json: home, item: home.index[homeId] };
}

function* itemFacts(crates, path, { json, item }) {
  const syntax = new Syntax(json, [...crates.keys()]);
  const [[kind, inner]] = Object.entries(item.inner);
  if (kind === 'module') {
    yield `${path}: module`;
    yield* moduleFacts(crates, path, { json, item });
  } else if (kind === 'extern_crate') {
    yield `${path}: re-export from ${inner.name}`;
  } else if (kind === 'struct' || kind === 'enum' || kind === 'trait') {
    const { parameters, where } = syntax.generics(inner.generics);
    yield `${path}: ${inner.is_unsafe ? 'unsafe ' : ''}${kind}${parameters}${where}`;
    if (kind === 'struct') yield* fieldFacts(syntax, path, item, inner.kind);
    if (kind === 'enum') yield* variantFacts(syntax, path, item);
    if (kind === 'trait') yield* traitFacts(syntax, path, inner);
    for (const id of inner.impls ?? []) yield* implFacts(syntax, path, json.index[id].inner.impl);
  } else {
    yield* memberFacts(syntax, path, item);
  }
}

/** Lists the facts of an item that has no members of its own. */
function* memberFacts(syntax, path, item) {
  const [[kind, inner]] = Object.entries(item.inner);
  switch (kind) {
    case 'function':
      yield `${path}: ${syntax.function(inner)}`;
      if (inner.header.is_const) yield `${path} is a const fn`;
      return;
    case 'constant':
    case 'assoc_const':
    case 'static': {
      yield `${path}: const ${syntax.type(inner.type)}`;
      const value = inner.const?.value ?? inner.value;
      // Rustdoc shows all but a plain value as `_`. A format's newest version is meant to rise.
      if (value && value !== '_' && !path.endsWith('VERSION')) yield `${path} = ${value}`;
      return;
    }
    case 'type_alias':
    case 'assoc_type': {
      const { parameters } = syntax.generics(inner.generics);
      const bounds = syntax.bounds(inner.bounds ?? []).map((bound) => ` + ${bound}`);
      const value = inner.type ? ` = ${syntax.type(inner.type)}` : '';
      yield `${path}: type${parameters}${bounds.join('')}${value}`;
      return;
    }
    case 'macro':
      yield `${path}: macro`;
      return;
    default:
      throw new Error(`${path} is a kind of item that the guard does not know: ${kind}`);
  }
}

/** Lists the facts of the fields of a struct or of a variant, whose form is `shape`. */
function* fieldFacts(syntax, path, item, shape) {
  const named = shape.plain ?? shape.struct;
  const ids = named?.fields ?? shape.tuple ?? [];
  const fields = ids.filter((id) => id !== null).map((id) => syntax.json.index[id]);
  for (const field of fields) {
    yield `${path}.${field.name}: ${syntax.type(field.inner.struct_field)}`;
  }
  // A user can write such a value out whole, and match it whole.
  const hasPrivateFields = named?.has_stripped_fields || fields.length < ids.length;
  if (!hasPrivateFields && isExhaustive(item)) {
    const form = typeof shape === 'string' ? 'is a unit, with fields' : 'has fields';
    yield only(
      `${path} ${form}`,
      fields.map(({ name }) => name),
    );
  }
}

function* variantFacts(syntax, path, item) {
  const variants = item.inner.enum.variants.map((id) => syntax.json.index[id]);
  if (isExhaustive(item))
    yield only(
      `${path} has variants`,
      variants.map(({ name }) => name),
    );
  const canBeCast = variants.every(({ inner }) => inner.variant.kind === 'plain');
  let number = -1;
  for (const variant of variants) {
    const { kind, discriminant } = variant.inner.variant;
    const variantPath = `${path}::${variant.name}`;
    number = Number(discriminant?.value ?? number + 1);
    yield `${variantPath}: variant`;
    if (canBeCast) yield `${variantPath} = ${number}`;
    yield* fieldFacts(syntax, variantPath, variant, kind);
  }
}

function* traitFacts(syntax, path, trait) {
  const members = trait.items.map((id) => syntax.json.index[id]);
  const required = members.filter(({ inner }) => !hasDefault(inner));
  yield `${path} has the supertraits [${syntax.bounds(trait.bounds).join(', ')}]`;
  yield only(
    `${path} requires`,
    required.map(({ name }) => name),
  );
  if (trait.is_dyn_compatible) yield `${path} can be a trait object`;
  for (const member of members) yield* memberFacts(syntax, `${path}::${member.name}`, member);
  for (const id of trait.implementations) {
    const impl = syntax.json.index[id]?.inner.impl;
    if (impl !== undefined) yield* implFacts(syntax, path, impl);
  }
}

function* implFacts(outerSyntax, path, impl) {
  // A blanket impl follows from the others, and is listed with its trait.
  if (impl.blanket_impl !== null || impl.is_negative) return;
  const syntax = outerSyntax.within(impl.for);
  const { where } = syntax.generics(impl.generics);
  const members = impl.items.map((id) => syntax.json.index[id]);
  if (impl.trait === null) {
    for (const member of members) {
      yield* memberFacts(syntax, `${path}::${member.name}`, member);
      if (where !== '') yield `${path}::${member.name} is there${where}`;
    }
    return;
  }
  const trait = syntax.path(impl.trait);
  if (UNSTABLE_TRAITS.includes(trait)) return;
  // The conditions of an auto trait name the types of private fields.
  const header = `${path}: impl ${trait} for ${syntax.selfType}${impl.is_synthetic ? '' : where}`;
  yield header;
  for (const member of members.filter(({ inner }) => inner.assoc_type)) {
    yield* memberFacts(syntax, `${header}, ${member.name}`, member);
  }
}

function hasDefault(inner) {
  return Boolean(inner.function?.has_body || inner.assoc_const?.value || inner.assoc_type?.type);
}

function isExhaustive(item) {
  return !item.attrs.includes('non_exhaustive');
}
