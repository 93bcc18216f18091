import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdtempSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { expect } from '@playwright/test';

export const ROOT = resolve(import.meta.dirname, '../../..');
const TARGET = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? 'target');

/** What has cargo, in the mirror, use the dependencies that the checkout has compiled. */
export const AS_THE_WORKSPACE = ['--workspace', '--example=wasm'];

/** Returns the path of a debug program. */
export function built(name: string): string {
  return join(TARGET, 'debug', name);
}

/** A game's folder, in which commands share the checkout's compiled crates. */
export class Project {
  url = 'http://127.0.0.1:0';
  log = '';
  readonly folder: string;
  readonly #env = { ...process.env, CARGO_TARGET_DIR: TARGET };
  #stop = async (): Promise<void> => {};

  private constructor(folder: string) {
    this.folder = folder;
  }

  /** Makes a game with `tickwright new`, outside the checkout. */
  static create(): Project {
    const parent = new Project(mkdtempSync(join(tmpdir(), 'tickwright-')));
    parent.run(built('tickwright'), 'new', 'my-game');
    const folder = join(parent.folder, 'my-game');
    copyFileSync(join(ROOT, 'Cargo.lock'), join(folder, 'Cargo.lock'));
    return new Project(folder);
  }

  /** Makes a fresh copy of one of the games of `scripts/mirror`. */
  static mirrored(game: 'starter' | 'overtime'): Project {
    new Project(ROOT).run('scripts/mirror');
    return new Project(join(TARGET, 'mirror', game));
  }

  read(path: string): string {
    return readFileSync(join(this.folder, path), 'utf8');
  }

  write(path: string, text: string): void {
    writeFileSync(join(this.folder, path), text);
  }

  /** Replaces `before`, which the file must hold exactly once. */
  edit(path: string, before: string, after: string): void {
    const parts = this.read(path).split(before);
    expect(parts, `${path} holds once:\n${before}`).toHaveLength(2);
    this.write(path, parts.join(after));
  }

  /** Runs a command, and returns its exit status and what it printed. */
  attempt(program: string, ...parameters: string[]) {
    const options = { cwd: this.folder, env: this.#env, maxBuffer: 1 << 26 };
    return spawnSync(program, parameters, { ...options, encoding: 'utf8' });
  }

  /** Runs a command that must succeed, and returns all that it printed. */
  run(program: string, ...parameters: string[]): string {
    const { status, stdout, stderr, error } = this.attempt(program, ...parameters);
    expect(status, `${program} ${parameters.join(' ')}: ${error ?? stdout + stderr}`).toBe(0);
    return stdout + stderr;
  }

  /** Runs the server, on a free port and then always on that one. */
  async serve(program: string, ...parameters: string[]): Promise<void> {
    const env = { ...this.#env, TICKWRIGHT_LISTEN: new URL(this.url).host };
    // In a process group of its own, to see what it leaves behind.
    const server = spawn(program, parameters, { cwd: this.folder, env, detached: true });
    const exited = once(server, 'exit');
    server.stderr.on('data', (text) => {
      this.log += text;
    });
    this.#stop = async () => {
      server.kill('SIGTERM');
      await exited;
      expect(() => process.kill(-Number(server.pid), 0), 'no process is left').toThrow('ESRCH');
    };
    for await (const line of createInterface(server.stdout)) {
      this.url = /http:\/\/\S+/.exec(line)?.[0] ?? this.url;
      return;
    }
    throw new Error(`The server printed no address:\n${this.log}`);
  }

  async stop(): Promise<void> {
    const stop = this.#stop;
    this.#stop = async () => {};
    await stop();
  }
}
