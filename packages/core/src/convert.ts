// Checks that a JavaScript value fits the Rust type it is about to become. WASM would coerce it
// without a word, and `JSON.stringify` would turn NaN into null and -0 into 0. What a value of the
// right type may be is for Rust to say.

/** Far deeper than a tape, and it stops a cycle. */
const MAX_DEPTH = 16;

const LONE_SURROGATE = /\p{Surrogate}/u;

export function expected(place: string, wanted: string, found: unknown): Error {
  return new TypeError(`${place}: expected ${wanted}, found ${show(found)}`);
}

export function asNumber(place: string, value: unknown): number {
  if (typeof value === 'number' && Number.isFinite(value)) return value;
  throw expected(place, 'a finite number', value);
}

export function asWhole(place: string, value: unknown, bits: 32 | 53): number {
  const whole = typeof value === 'number' && Number.isInteger(value) && value >= 0;
  if (whole && value < 2 ** bits) return value;
  throw expected(place, `a whole number below 2^${bits}`, value);
}

/** Refuses a `Map`, a list and the like, whose contents are not their properties. */
export function asObject<T>(place: string, value: T): T & object {
  if (tagOf(value) === 'Object') return value as T & object;
  throw expected(place, 'an object', value);
}

export function checkFunction(place: string, value: unknown): void {
  if (typeof value !== 'function') throw expected(place, 'a function', value);
}

/** A list of frames as JSON. Each is named by its key in an error. */
export function framesJson(frames: Record<string, unknown>): string {
  const list = Object.entries(frames).map(([place, frame]) => objectJson(place, frame, partJson));
  return `[${list.join()}]`;
}

/** Any value that JSON holds exactly. The root's place is empty. */
export function valueJson(place: string, value: unknown, depth = 0): string {
  if (depth > MAX_DEPTH) throw new TypeError(`${place}: it is nested too deeply`);
  const inner = (place: string, value: unknown) => valueJson(place, value, depth + 1);
  if (Array.isArray(value)) {
    return `[${Array.from(value, (item, index) => inner(`${place}[${index}]`, item)).join()}]`;
  }
  if (tagOf(value) === 'Object') return objectJson(place, value, inner);
  if (typeof value === 'number') return numberJson(place, value);
  if (typeof value === 'string') return stringJson(place, value);
  if (typeof value === 'boolean' || value === null) return String(value);
  throw expected(place, 'a JSON value', value);
}

/** `Object`, `Uint8Array` and so on, also for a value from another frame or `vm` context. */
export function tagOf(value: unknown): string {
  return Object.prototype.toString.call(value).slice('[object '.length, -1);
}

function partJson(place: string, values: unknown, key: string): string {
  if (key !== 'buttons' && key !== 'axes') {
    throw new TypeError(`${place}: unknown key; a frame has buttons and axes`);
  }
  if (values === undefined) return '{}';
  return objectJson(place, values, key === 'buttons' ? booleanJson : numberJson);
}

function objectJson(
  place: string,
  object: unknown,
  memberJson: (place: string, value: unknown, key: string) => string,
): string {
  const members = Object.entries(asObject(place, object)).map(([key, value]) => {
    const member = place === '' ? key : `${place}.${key}`;
    return `${stringJson(member, key)}:${memberJson(member, value, key)}`;
  });
  return `{${members.join()}}`;
}

function booleanJson(place: string, value: unknown): string {
  if (typeof value === 'boolean') return String(value);
  throw expected(place, 'true or false', value);
}

function numberJson(place: string, value: unknown): string {
  return Object.is(value, -0) ? '-0' : String(asNumber(place, value));
}

function stringJson(place: string, text: string): string {
  if (LONE_SURROGATE.test(text)) throw expected(place, 'well-formed Unicode', text);
  return JSON.stringify(text);
}

/** Runs none of the value's own code, and is short however large it is. */
function show(value: unknown): string {
  if (typeof value === 'string') return JSON.stringify(value.slice(0, 40));
  if (typeof value === 'bigint') return `${value}n`;
  if (typeof value === 'function') return 'a function';
  if (typeof value !== 'object' || value === null) return String(value);
  if (Array.isArray(value)) return 'a list';
  return tagOf(value) === 'Object' ? 'an object' : `an instance of ${tagOf(value)}`;
}
