import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { copyFileSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { expect } from '@playwright/test';

export const ROOT = resolve(import.meta.dirname, '../../..');
const TARGET = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? 'target');

/** A game made by `tickwright new`, outside the checkout. It shares the checkout's compiled crates. */
export class Project {
  url = 'http://127.0.0.1:0';
  log = '';
  readonly #parent = mkdtempSync(join(tmpdir(), 'tickwright-'));
  readonly folder = join(this.#parent, 'my-game');
  readonly #env = { ...process.env, CARGO_TARGET_DIR: TARGET };
  #stop = async (): Promise<void> => {};

  constructor() {
    const made = spawnSync(join(TARGET, 'debug/tickwright'), ['new', 'my-game'], {
      cwd: this.#parent,
    });
    expect(made.status, String(made.error ?? made.stderr)).toBe(0);
    copyFileSync(join(ROOT, 'Cargo.lock'), join(this.folder, 'Cargo.lock'));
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

  /** Runs a command that must succeed, and returns all that it printed. */
  run(program: string, ...parameters: string[]): string {
    const options = { cwd: this.folder, env: this.#env, encoding: 'utf8' } as const;
    const { status, stdout, stderr, error } = spawnSync(program, parameters, options);
    expect(status, `${program} ${parameters.join(' ')}: ${error ?? stdout + stderr}`).toBe(0);
    return stdout + stderr;
  }

  /** Plain `cargo run`, on a free port and then always on that one. */
  async serve(): Promise<void> {
    const env = { ...this.#env, TICKWRIGHT_LISTEN: new URL(this.url).host };
    // In a process group of its own, to see what it leaves behind.
    const server = spawn('cargo', ['run'], { cwd: this.folder, env, detached: true });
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

  async remove(): Promise<void> {
    await this.stop().finally(() => rmSync(this.#parent, { recursive: true }));
  }
}
