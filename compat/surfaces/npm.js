// The exports of the npm packages and their types, read with TypeScript's own checker.
//
// A type is described by its structure, so the names of files, arguments and types that are not
// exported do not matter. What the package takes may widen, and must not narrow. What it gives may
// gain members, and must keep those that it has, of the same kinds.
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { only } from '../facts.js';
import { ROOT } from '../workspace.js';

// TypeScript 7 has no checker that JavaScript can call, so this is the generator's TypeScript 5.
const ts = createRequire(join(ROOT, 'packages/client/codegen/'))('typescript');

const OPTIONS = {
  target: ts.ScriptTarget.ES2023,
  module: ts.ModuleKind.Preserve,
  lib: ['lib.es2023.d.ts', 'lib.dom.d.ts'],
  types: [],
  strict: true,
};

// Parsing the browser's types takes most of the time, so the tests of this file share the result.
const host = ts.createCompilerHost(OPTIONS);
const parse = host.getSourceFile;
const parsed = new Map();
host.getSourceFile = (path, version) => {
  if (!parsed.has(path)) parsed.set(path, parse(path, version));
  return parsed.get(path);
};

/** Interfaces that authors implement, although the package also makes such objects. */
const IMPLEMENTED_BY_AUTHORS = ['client.InputDevice', 'client.GameTypes'];

const OPPOSITE = { takes: 'gives', gives: 'takes' };

/**
 * Lists the facts of packages, given the path of each one's entry file by a short name for it.
 * `released` is absent when recording.
 */
export function npmFacts(entries, released) {
  const program = ts.createProgram(Object.values(entries), OPTIONS, host);
  return Object.entries(entries).flatMap(([name, entry]) => {
    return new Package(program, name, entry, released).facts();
  });
}

class Package {
  #facts = new Set();
  /** The exported types by symbol, each with the directions in which it was seen to be passed. */
  #named = new Map();
  /** The types that the walk is inside, so that it does not go round a recursive one. */
  #ancestors = [];

  constructor(program, name, entry, released) {
    this.program = program;
    this.checker = program.getTypeChecker();
    this.isRecording = released === undefined;
    const module = this.checker.getSymbolAtLocation(program.getSourceFile(entry));
    const exported = this.checker.getExportsOfModule(module).map((alias) => ({
      path: `${name}.${alias.name}`,
      symbol: alias.flags & ts.SymbolFlags.Alias ? this.checker.getAliasedSymbol(alias) : alias,
      isTypeOnly: alias.declarations.some(ts.isTypeOnlyImportOrExportDeclaration),
    }));
    this.values = exported.filter((it) => it.symbol.flags & ts.SymbolFlags.Value && !it.isTypeOnly);
    for (const { path, symbol } of exported.filter((it) => it.symbol.flags & ts.SymbolFlags.Type)) {
      // A type that was private at the release is described as it was then: by its structure.
      if (this.isRecording || released.includes(`${path} is a type`)) {
        this.#named.set(symbol, { path, directions: new Set() });
      }
    }
  }

  facts() {
    for (const { path, symbol } of this.values) {
      this.#facts.add(`${path} is a value`);
      this.#describeMembers(`typeof ${path}`, this.checker.getTypeOfSymbol(symbol), 'gives');
    }
    for (const [symbol, { path, directions }] of this.#named) {
      this.#facts.add(`${path} is a type`);
      const parameters = ts.getEffectiveTypeParameterDeclarations(symbol.declarations[0]);
      this.#describeTypeParameters(path, parameters);
      if (directions.size === 0 || !this.isRecording) this.#reach(symbol, 'gives');
      if (IMPLEMENTED_BY_AUTHORS.includes(path) || !this.isRecording) this.#reach(symbol, 'takes');
    }
    return [...this.#facts].filter((fact) => !this.isRecording || this.#isPromised(fact));
  }

  /** An object that the package makes and takes back may gain members: nobody else makes one. */
  #isPromised(fact) {
    return ![...this.#named.values()].some(({ path, directions }) => {
      const isMadeHere = directions.has('gives') && !IMPLEMENTED_BY_AUTHORS.includes(path);
      return isMadeHere && fact.startsWith(`${path} requires`);
    });
  }

  /** Describes an exported type, once for each direction. */
  #reach(symbol, direction) {
    const { path, directions } = this.#named.get(symbol);
    if (directions.has(direction)) return;
    directions.add(direction);
    const outer = this.#ancestors;
    this.#ancestors = [];
    this.#describeStructure(path, this.checker.getDeclaredTypeOfSymbol(symbol), direction);
    this.#ancestors = outer;
  }

  #describe(path, type, direction) {
    const alias = this.#named.get(type.aliasSymbol);
    if (alias === undefined) return this.#describeStructure(path, type, direction);
    this.#describeKinds(path, this.#kindsOf(type), direction);
    this.#reach(type.aliasSymbol, direction);
    this.#describeArguments(path, type.aliasTypeArguments ?? [], direction);
  }

  #describeStructure(path, type, direction) {
    const forms = type.isUnion() ? type.types : [type];
    this.#describeKinds(path, this.#kindsOf(type), direction);
    for (const form of forms) {
      if (form.isLiteral()) this.#facts.add(`${path} may be ${this.checker.typeToString(form)}`);
      if (!this.#isObject(form) || this.#ancestors.includes(form)) continue;
      this.#ancestors.push(form);
      this.#describeObject(forms.length > 1 ? path + this.#tagOf(form) : path, form, direction);
      this.#ancestors.pop();
    }
  }

  #describeKinds(path, kinds, direction) {
    if (direction === 'gives') this.#facts.add(only(`${path} gives`, kinds));
    else for (const kind of kinds) this.#facts.add(`${path} takes ${kind}`);
  }

  #describeObject(path, type, direction) {
    const symbol = this.#symbolOf(type);
    const named = this.#named.get(symbol);
    if (named !== undefined && named.path !== path) {
      this.#reach(symbol, direction);
    } else if (!this.#isBuiltIn(type)) {
      return this.#describeMembers(path, type, direction);
    }
    const isGeneric = type.objectFlags & ts.ObjectFlags.Reference;
    const count = type.target?.typeParameters?.length ?? 0;
    const own = isGeneric ? this.checker.getTypeArguments(type).slice(0, count) : [];
    this.#describeArguments(
      path,
      type.aliasSymbol === symbol ? (type.aliasTypeArguments ?? []) : own,
      direction,
    );
  }

  #describeArguments(path, types, direction) {
    types.forEach((type, index) => {
      this.#describe(`${path}<${index}>`, type, direction);
    });
  }

  #describeMembers(path, type, direction) {
    const members = type.getProperties().filter((member) => this.#isPublic(member));
    const required = members.filter((member) => !isOptional(member));
    const isFunction = type.getCallSignatures().length > 0;
    if (direction === 'takes' && !isFunction) {
      this.#facts.add(only(`${path} requires`, required.map(nameOf)));
    }
    for (const member of members) {
      // A method is called by the author, whichever way its object was passed.
      const isOwn = member.parent?.flags & ts.SymbolFlags.Class;
      const memberType = this.checker.getTypeOfSymbol(member);
      this.#describe(`${path}.${nameOf(member)}`, memberType, isOwn ? 'gives' : direction);
    }
    for (const { keyType, type: value } of this.checker.getIndexInfosOfType(type)) {
      this.#describe(`${path}[${this.checker.typeToString(keyType)}]`, value, direction);
    }
    type.getCallSignatures().forEach((signature, index) => {
      this.#describeCall(index === 0 ? path : `${path}#${index}`, signature, direction);
    });
    for (const signature of type.getConstructSignatures()) {
      if (signature.declaration && isPrivate(signature.declaration)) continue;
      this.#describeCall(`${path}.new`, signature, direction);
    }
  }

  #describeCall(path, signature, direction) {
    const parameters = signature.getParameters();
    this.#describeTypeParameters(path, signature.declaration?.typeParameters ?? []);
    if (direction === 'gives') {
      const required = parameters.slice(0, signature.minArgumentCount).map((_, index) => index);
      this.#facts.add(only(`${path} needs arguments`, required));
    }
    parameters.forEach((parameter, index) => {
      const type = this.checker.getTypeOfSymbol(parameter);
      this.#describe(`${path}(${index})`, type, OPPOSITE[direction]);
    });
    this.#describe(`${path}()`, signature.getReturnType(), direction);
  }

  #describeTypeParameters(path, declarations) {
    const required = [];
    declarations.forEach((declaration, index) => {
      const { constraint } = declaration;
      const bound = constraint && this.checker.getTypeFromTypeNode(constraint);
      this.#describe(`${path}<${index}>`, bound ?? this.checker.getUnknownType(), 'takes');
      if (declaration.default === undefined) required.push(index);
    });
    if (declarations.length > 0) this.#facts.add(only(`${path} needs type arguments`, required));
  }

  #kindsOf(type) {
    return (type.isUnion() ? type.types : [type]).map((form) => {
      if (form.isStringLiteral()) return 'a listed string';
      if (form.isNumberLiteral()) return 'a listed number';
      if (!this.#isObject(form)) return this.checker.typeToString(form, undefined, PRINTING);
      if (this.checker.isTupleType(form)) return `a tuple of ${form.target.fixedLength}`;
      const symbol = this.#symbolOf(form);
      if (this.#named.has(symbol) || this.#isBuiltIn(form)) return symbol.name;
      return form.getCallSignatures().length > 0 ? 'a function' : 'an object';
    });
  }

  /** Tells one object of a tagged union from the others, by the member that has a single value. */
  #tagOf(type) {
    for (const member of this.#isBuiltIn(type) ? [] : type.getProperties()) {
      const value = this.checker.getTypeOfSymbol(member);
      if (value.isStringLiteral()) return `{${member.name}=${value.value}}`;
    }
    return '';
  }

  #symbolOf(type) {
    return this.#named.has(type.aliasSymbol) ? type.aliasSymbol : type.symbol;
  }

  /** Whether a type has members to walk. One that maps over a type parameter has none yet. */
  #isObject(type) {
    if (type.isIntersection()) return type.types.every((part) => this.#isObject(part));
    const isMapped = type.objectFlags & ts.ObjectFlags.Mapped;
    if (isMapped && type.getProperties().length === 0) {
      return this.checker.getIndexInfosOfType(type).length > 0;
    }
    return Boolean(type.flags & ts.TypeFlags.Object);
  }

  /** Whether a type is the language's or the browser's. A mere bag of options does not count. */
  #isBuiltIn(type) {
    if (this.checker.isTupleType(type)) return true;
    if (type.getProperties().every(isOptional)) return false;
    return (
      Boolean(type.symbol?.flags & ts.SymbolFlags.Interface) && this.#isFromLibrary(type.symbol)
    );
  }

  #isFromLibrary({ declarations = [] }) {
    return declarations.some((it) => this.program.isSourceFileDefaultLibrary(it.getSourceFile()));
  }

  #isPublic(member) {
    if (member.flags & ts.SymbolFlags.Prototype) return false;
    if (this.#isFromLibrary(member) && !isOptional(member)) return false;
    // The package keeps its own members under `#` names and under symbols that it does not export.
    const isSecret = /^(#|__@[A-Z])/.test(member.name);
    return !isSecret && !member.declarations?.some(isPrivate);
  }
}

const PRINTING = ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.InTypeAlias;

/** Returns a member's name. That of a symbol, such as `Symbol.dispose`, ends in a serial number. */
function nameOf(member) {
  return member.name.replace(/@\d+$/, '');
}

function isOptional(member) {
  return Boolean(member.flags & ts.SymbolFlags.Optional);
}

function isPrivate(declaration) {
  return Boolean(ts.getCombinedModifierFlags(declaration) & ts.ModifierFlags.Private);
}
