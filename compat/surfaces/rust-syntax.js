// Writes the types and signatures of rustdoc's JSON as Rust, leaving out what a user cannot see:
// the module that defines a type, the names of arguments, and the spelling of `Self`.

const STANDARD = ['std', 'core', 'alloc'];

export class Syntax {
  /**
   * `json` is one crate's documentation, and `ourCrates` has the names of the crates whose items
   * may move between them. `selfType` is what `Self` stands for, if that is known.
   */
  constructor(json, ourCrates, selfType = 'Self') {
    this.json = json;
    this.ourCrates = ourCrates;
    this.selfType = selfType;
  }

  /** Returns the syntax for the inside of an `impl` for `type`. */
  within(type) {
    return new Syntax(this.json, this.ourCrates, this.type(type));
  }

  type(type) {
    if (type === 'infer') return '_';
    const [[kind, inner]] = Object.entries(type);
    switch (kind) {
      case 'primitive':
        return inner;
      case 'generic':
        return inner === 'Self' ? this.selfType : inner;
      case 'resolved_path':
        return this.path(inner);
      case 'tuple':
        return `(${this.#types(inner)})`;
      case 'slice':
        return `[${this.type(inner)}]`;
      case 'array':
        return `[${this.type(inner.type)}; ${inner.len}]`;
      case 'borrowed_ref': {
        const lifetime = isNamed(inner.lifetime) ? `${inner.lifetime} ` : '';
        return `&${lifetime}${inner.is_mutable ? 'mut ' : ''}${this.type(inner.type)}`;
      }
      case 'raw_pointer':
        return `*${inner.is_mutable ? 'mut' : 'const'} ${this.type(inner.type)}`;
      case 'function_pointer':
        return `fn${this.#signature(inner.sig)}`;
      case 'impl_trait':
        return `impl ${this.bounds(inner).join(' + ')}`;
      case 'dyn_trait': {
        const traits = inner.traits.map(({ trait }) => this.path(trait)).sort();
        return `dyn ${[...traits, inner.lifetime].filter(Boolean).join(' + ')}`;
      }
      case 'qualified_path':
        return `${this.type(inner.self_type)}::${inner.name}`;
      default:
        throw new Error(`rustdoc has a kind of type that the guard does not know: ${kind}`);
    }
  }

  path({ id, path, args }) {
    const segments = this.json.paths[id]?.path ?? path.split('::');
    const [crate] = segments;
    const isForeign = segments.length > 1 && !this.ourCrates.includes(crate);
    const name = segments.at(-1);
    if (!isForeign) return name + this.#arguments(args);
    // The module tells `io::Error` from `fmt::Error`.
    const owner = STANDARD.includes(crate) ? segments[1] : crate;
    const isPlain = STANDARD.includes(crate) && name !== 'Error' && name !== 'Result';
    return (isPlain || owner === 'result' ? name : `${owner}::${name}`) + this.#arguments(args);
  }

  /** Returns each bound on its own, in order of name. */
  bounds(bounds) {
    const written = bounds.map((bound) => {
      if (bound.outlives) return bound.outlives;
      if (bound.use) return `use<${bound.use.flatMap(Object.values).join(', ')}>`;
      const { trait, modifier } = bound.trait_bound;
      return (modifier === 'maybe' ? '?' : '') + this.path(trait);
    });
    return written.sort();
  }

  /** Returns the list of parameters, and a `where` clause that has all their bounds. */
  generics({ params, where_predicates }) {
    const names = [];
    const bounds = [];
    const bind = (subject, list) =>
      bounds.push(...this.bounds(list).map((it) => `${subject}: ${it}`));
    for (const { name, kind } of params.filter(({ kind }) => !kind.type?.is_synthetic)) {
      if (kind.const) names.push(`const ${name}: ${this.type(kind.const.type)}`);
      else if (kind.type?.default) names.push(`${name} = ${this.type(kind.type.default)}`);
      else names.push(name);
      bind(name, kind.type?.bounds ?? []);
    }
    for (const { bound_predicate, lifetime_predicate } of where_predicates) {
      if (bound_predicate) bind(this.type(bound_predicate.type), bound_predicate.bounds);
      if (lifetime_predicate) {
        bounds.push(`${lifetime_predicate.lifetime}: ${lifetime_predicate.outlives.join(' + ')}`);
      }
    }
    return {
      parameters: names.length > 0 ? `<${names.join(', ')}>` : '',
      where: bounds.length > 0 ? ` where ${bounds.sort().join(', ')}` : '',
    };
  }

  function({ sig, generics, header }) {
    const { parameters, where } = this.generics(generics);
    const qualifiers = (header.is_async ? 'async ' : '') + (header.is_unsafe ? 'unsafe ' : '');
    return `${qualifiers}fn${parameters}${this.#signature(sig)}${where}`;
  }

  #signature({ inputs, output }) {
    const written = inputs.map(
      ([name, type]) => (name === 'self' ? 'self: ' : '') + this.type(type),
    );
    return `(${written.join(', ')})${this.#output(output)}`;
  }

  #output(type) {
    return type ? ` -> ${this.type(type)}` : '';
  }

  #types(types) {
    return types.map((type) => this.type(type)).join(', ');
  }

  #arguments(args) {
    if (args?.parenthesized) {
      const { inputs, output } = args.parenthesized;
      return `(${this.#types(inputs)})${this.#output(output)}`;
    }
    const written = [];
    for (const { type, lifetime, const: constant } of args?.angle_bracketed?.args ?? []) {
      if (type) written.push(this.type(type));
      else if (constant) written.push(constant.expr);
      else if (isNamed(lifetime)) written.push(lifetime);
    }
    for (const { name, binding } of args?.angle_bracketed?.constraints ?? []) {
      if (binding.equality) written.push(`${name} = ${this.type(binding.equality.type)}`);
      else written.push(`${name}: ${this.bounds(binding.constraint).join(' + ')}`);
    }
    return written.length > 0 ? `<${written.join(', ')}>` : '';
  }
}

function isNamed(lifetime) {
  return Boolean(lifetime) && lifetime !== "'_";
}
