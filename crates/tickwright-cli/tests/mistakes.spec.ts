// How a mistake in a game's rules is reported, in one crate and in Overtime's two.
import { existsSync, rmSync } from 'node:fs';
import { expect, test } from '@playwright/test';
import { AS_THE_WORKSPACE, built, Project } from './project.ts';

const TYPO = 'const _: u8 = MISSPELT;\n';
const ON_WASM = '#[cfg(target_arch = "wasm32")]\n';

const LAYOUTS = [
  { game: 'starter', rules: 'src/lib.rs', program: 'released-starter' },
  { game: 'overtime', rules: 'rules/src/lib.rs', program: 'overtime-rebalanced' },
] as const;

interface Diagnostic {
  level: string;
  message: string;
  spans: { file_name: string; line_start: number; is_primary: boolean }[];
}

/** Runs the check that an editor runs, which must fail, and returns the compiler's errors. */
function errorsOf(project: Project, program: string): Diagnostic[] {
  const flags = [...AS_THE_WORKSPACE, `--bin=${program}`, '--message-format=json'];
  const { status, stdout, stderr } = project.attempt('cargo', 'check', ...flags);
  expect(status).not.toBe(0);
  expect(stderr).not.toContain('failed to run custom build command');
  const lines = stdout.trimEnd().split('\n');
  const messages: { message?: Diagnostic }[] = lines.map((line) => JSON.parse(line));
  return messages.flatMap(({ message }) => (message?.level === 'error' ? [message] : []));
}

for (const { game, rules, program } of LAYOUTS) {
  test(`${game}: a typo is a compiler message at its line`, () => {
    const project = Project.mirrored(game);
    const source = project.read(rules);
    project.write(rules, source + TYPO);
    const line = source.split('\n').length;
    expect(errorsOf(project, program)).toMatchObject([
      {
        message: 'cannot find value `MISSPELT` in this scope',
        spans: [{ file_name: `${game}/${rules}`, line_start: line, is_primary: true }],
      },
    ]);
  });

  test(`${game}: an error on WASM alone fails the check, with its cause`, () => {
    const project = Project.mirrored(game);
    project.write(rules, project.read(rules) + ON_WASM + TYPO);
    const cause = /the rules do not compile to WASM.*cannot find value `MISSPELT`/s;
    expect(errorsOf(project, program)).toMatchObject([{ message: expect.stringMatching(cause) }]);
  });
}

test('no server is built from the last good module, until the error is fixed', () => {
  const project = Project.mirrored('starter');
  const build = ['build', ...AS_THE_WORKSPACE, '--bin=released-starter'];
  const source = project.read('src/lib.rs');
  project.run('cargo', ...build);
  rmSync(built('released-starter'));

  project.write('src/lib.rs', source + ON_WASM + TYPO);
  for (const attempt of ['first', 'second']) {
    expect(() => project.run('cargo', ...build), attempt).toThrow(/MISSPELT/);
    expect(existsSync(built('released-starter'))).toBe(false);
  }

  project.write('src/lib.rs', source);
  project.run('cargo', ...build);
  expect(existsSync(built('released-starter'))).toBe(true);
});
