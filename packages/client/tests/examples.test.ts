// Type-checks the manual's `ts` blocks, and the `@example`s of the doc comments, against the package.
import { spawnSync } from 'node:child_process';
import { mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import * as client from '../src/index.ts';

const local = (path: string): string => fileURLToPath(new URL(path, import.meta.url));
const read = (path: string): string => readFileSync(local(path), 'utf8');

/** A piece of code, named for the file and line where it is written. */
interface Example {
  name: string;
  code: string;
}

/** Each match of `pattern` in a file, whose first group is the code. */
function examplesIn(path: string, pattern: RegExp): Example[] {
  const text = read(path);
  return [...text.matchAll(pattern)].map(({ 1: code, index }) => {
    const line = text.slice(0, index).split('\n').length;
    return { name: `${path.replace(/\W+/g, '-').replace(/^-/, '')}-line-${line}`, code };
  });
}

const manual = examplesIn('../../../docs/client.md', /^```ts\n(.*?)^```$/gms);
const docComments = readdirSync(local('../src'), { recursive: true, encoding: 'utf8' })
  .filter((file) => file.endsWith('.ts') && !file.startsWith('generated'))
  .flatMap((file) => examplesIn(`../src/${file}`, /@example\n(.*?)\*\//gs))
  .map(({ name, code }) => ({ name, code: code.replace(/^ *\*/gm, '') }));

/** The manual's block that is the game's generated file. */
const game = manual.find(({ code }) => code.startsWith('export interface Pong'));
/** The manual's block that declares the names which the other examples take as given. */
const givens = manual.find(({ code }) => code.startsWith('declare const rules'));

const typeNames = [...read('../src/index.ts').matchAll(/export type \{(.*?)\}/gs)].flatMap(
  ([, names]) => names.match(/\w+/g),
);
const IMPORTS = `import type { MatchResult, ${typeNames} } from '@tickwright/client';
import type { Pong } from './generated/game.ts';`;

/** Makes a module of an example. A declared function must have the type of the export of its name. */
function moduleOf(code: string): string {
  if (code.startsWith('import ')) return code;
  if (!code.startsWith('declare function')) {
    const values = `import { ${Object.keys(client)} } from '@tickwright/client';`;
    return `${IMPORTS}\n${values}\n${givens.code}\n{\n${code}\n}`;
  }
  const comparisons = [...code.matchAll(/^declare function (\w+)/gm)].map(
    ([, name]) => `${name} satisfies typeof real.${name}; real.${name} satisfies typeof ${name};`,
  );
  const real = `import * as real from '@tickwright/client';
import type { Api, Seats } from '@tickwright/client';`;
  return `${IMPORTS}\n${real}\n${code}\n${comparisons.join('\n')}`;
}

/** Runs tsc on the examples, and gives its exit status and what it printed. */
function compile(examples: Example[]): { status: number | null; output: string } {
  const folder = mkdtempSync(join(tmpdir(), 'tickwright-examples-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const config = {
    extends: local('../tsconfig.json'),
    compilerOptions: { paths: { '@tickwright/client': [local('../src/index.ts')] } },
    include: ['*.ts'],
  };
  writeFileSync(join(folder, 'tsconfig.json'), JSON.stringify(config));
  mkdirSync(join(folder, 'generated'));
  writeFileSync(join(folder, 'generated/game.ts'), game.code);
  for (const { name, code } of examples) writeFileSync(join(folder, `${name}.ts`), moduleOf(code));

  const tsc = local('../../../node_modules/.bin/tsc');
  const { status, stdout, stderr } = spawnSync(tsc, { cwd: folder, encoding: 'utf8' });
  return { status, output: stdout + stderr };
}

test('every example and signature compiles against the package', () => {
  expect(manual.length).toBeGreaterThan(20);
  expect(docComments.length).toBeGreaterThan(20);
  const examples = [...manual, ...docComments].filter((it) => it !== game && it !== givens);
  expect(compile(examples)).toEqual({ status: 0, output: '' });
});

test('a misspelt control, a missing export and a wrong signature are each caught', () => {
  const broken = [
    { name: 'misspelt', code: "match.attach(keyboard({ srve: ['Space'] }));" },
    { name: 'missing', code: "import { mouse } from '@tickwright/client';" },
    {
      name: 'signature',
      code: 'declare function networkSettings(search: number): NetworkSettings;',
    },
  ];
  const { output } = compile(broken);
  for (const { name } of broken) expect(output).toContain(`${name}.ts(`);
});
