// Uses what `scripts/package` wrote as its users would, each part in an empty folder of its own.
import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { expect, type Page, test } from '@playwright/test';
import { build, createServer, preview } from 'vite';
import { startServer } from '../games/overtime/tests/support/server.ts';

const ROOT = resolve(import.meta.dirname, '..');
const DIST = resolve(ROOT, process.env.TICKWRIGHT_DIST ?? 'dist');
const LEGAL = ['LICENSE-APACHE', 'LICENSE-MIT', 'README.md'];
const VITE = { logLevel: 'warn', server: { port: 0 }, preview: { port: 0 } } as const;

let folder: string;

test.beforeEach(() => {
  folder = mkdtempSync(join(tmpdir(), 'tickwright-'));
  process.chdir(folder);
});

test.afterEach(() => {
  process.chdir(ROOT);
  rmSync(folder, { recursive: true });
});

function run(program: string, ...parameters: string[]): string {
  const { status, stdout, stderr, error } = spawnSync(program, parameters, { encoding: 'utf8' });
  expect(status, `${program}: ${error ?? stdout + stderr}`).toBe(0);
  return stdout;
}

function released(name: RegExp): string {
  const files = readdirSync(DIST).filter((file) => name.test(file));
  expect(files).toHaveLength(1);
  return join(DIST, ...files);
}

/** Installs a tarball, makes a page of its read-me's example, and returns the read-me's blocks. */
function install(name: 'core' | 'client'): string[] {
  writeFileSync('package.json', '{ "type": "module" }');
  run('npm', 'install', '--offline', '--no-audit', released(RegExp(`^tickwright-${name}-.*tgz$`)));
  const installed = `node_modules/@tickwright/${name}`;
  expect(readdirSync(installed)).toEqual(expect.arrayContaining(LEGAL));

  const readme = readFileSync(`${installed}/README.md`, 'utf8');
  const blocks = [...readme.matchAll(/^```\w+\n(.*?)^```/gms)].map(([, code]) => code);
  writeFileSync('main.ts', blocks[0]);
  writeFileSync('index.html', '<canvas></canvas><script type="module" src="main.ts"></script>');
  return blocks;
}

/** The example must compile and `mistake` must not, however modules are resolved. */
function checkTypes(name: string, mistake: string): void {
  const imports = `import * as ${name} from '@tickwright/${name}';`;
  writeFileSync('mistake.ts', `${imports}\n// @ts-expect-error\n${name}.${mistake};`);
  const tsc = join(ROOT, 'node_modules/.bin/tsc');
  for (const module of ['preserve', 'nodenext']) {
    run(tsc, '--noEmit', '--strict', '--module', module, 'main.ts', 'mistake.ts');
  }
}

async function logsOf(page: Page, url: string | undefined): Promise<unknown[]> {
  const logs: Promise<unknown>[] = [];
  page.on('pageerror', (error) => logs.push(Promise.resolve(error.message)));
  page.on('console', (message) => {
    if (message.type() === 'log') logs.push(Promise.all(message.args().map((a) => a.jsonValue())));
  });
  await page.goto(String(url));
  return Promise.all(logs);
}

test('the archive serves the game and starts a new one', async ({ page }) => {
  run('tar', '-xzf', released(/^tickwright-\d.*\.tar\.gz$/), '--strip-components=1');
  const files = [...LEGAL, 'LICENSE-THIRD-PARTY', 'overtime', 'tickwright'];
  expect(readdirSync('.').sort()).toEqual(files.sort());
  expect(readFileSync('LICENSE-THIRD-PARTY', 'utf8')).toMatch(/^phaser \d/m);

  const server = await startServer(resolve('overtime'), []);
  try {
    const socket = page.waitForEvent('websocket');
    await page.goto(`${server.url}/play/bot`);
    await (await socket).waitForEvent('framereceived');
    await expect(page.locator('.stage canvas')).toBeVisible({ timeout: 30_000 });
  } finally {
    await server.stop();
  }

  run('./tickwright', 'new', 'my-game', '--path', ROOT);
  expect(readdirSync('my-game')).toContain('Cargo.toml');
});

test('core type-checks, and runs in Node', () => {
  const [example, output] = install('core');
  checkTypes('core', "deriveInputEdges({ buttons: { jump: 'down' } }, {})");
  writeFileSync('main.js', example);
  expect(run('env', '-u', 'FORCE_COLOR', process.execPath, 'main.js')).toBe(output);
});

test('core runs in a Vite page with no configuration, served and built', async ({ context }) => {
  install('core');
  const logs = [
    [0, { pressed: ['jump'], released: [] }],
    [1, { pressed: [], released: ['jump'] }],
  ];
  await build(VITE);
  for (const start of [async () => (await createServer(VITE)).listen(), () => preview(VITE)]) {
    const [server, page] = [await start(), await context.newPage()];
    try {
      expect(await logsOf(page, server.resolvedUrls?.local[0])).toEqual(logs);
    } finally {
      await page.close();
      await server.close();
    }
  }
});

test('client type-checks, loads in Node and bundles', async () => {
  install('client');
  checkTypes('client', "keyboard<{ picture: null; button: 'jump'; axis: never }>({ jmup: [] })");
  run(process.execPath, '--input-type=module', '-e', "import { play } from '@tickwright/client'");
  await build(VITE);
  const scripts = readdirSync('dist/assets').map((name) => readFileSync(`dist/assets/${name}`));
  expect(scripts.join()).toContain('rules.wasm');
});
