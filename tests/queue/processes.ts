// A broker on loopback, and the programs that use it. The benchmark starts them too.
import assert from 'node:assert/strict';
import { type ChildProcessWithoutNullStreams, spawn } from 'node:child_process';
import { once } from 'node:events';
import { resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';

const BUILD = process.env.DRYDOCK_BUILD ?? resolve(import.meta.dirname, '../../build');
export const DRYDOCK = resolve(BUILD, 'bin/drydock');
export const STAND_IN = resolve(BUILD, 'tests/stand_in');
const PATIENCE_MS = 120_000;

export class Program {
  readonly child: ChildProcessWithoutNullStreams;
  /** Resolves to its exit status, or to the signal that killed it. */
  readonly ended: Promise<unknown>;
  stdout = '';
  /** Both of its streams. */
  log = '';
  #hasEnded = false;

  constructor(program: string, args: (string | number)[], env: Record<string, string> = {}) {
    // Debian keeps nats-server where only root looks.
    this.child = spawn(program, args.map(String), { env: { ...process.env, PATH: `${process.env.PATH}:/usr/sbin`, ...env } });
    this.child.stdout.setEncoding('utf8').on('data', (text: string) => (this.stdout += text));
    for (const stream of [this.child.stdout, this.child.stderr]) stream.on('data', (text) => (this.log += String(text)));
    this.ended = once(this.child, 'close').then(([status, signal]: unknown[]) => {
      this.#hasEnded = true;
      return status ?? signal;
    });
  }

  /** Waits until its log matches. */
  async says(pattern: RegExp): Promise<RegExpExecArray> {
    for (const deadline = Date.now() + PATIENCE_MS; ; await setTimeout(10)) {
      const found = pattern.exec(this.log);
      if (found) return found;
      assert.ok(!this.#hasEnded && Date.now() < deadline, `it never said ${pattern}: ${this.log}`);
    }
  }

  stop(signal: NodeJS.Signals = 'SIGKILL') {
    this.child.kill(signal);
    return this.ended;
  }
}

/** Port -1 is any that is free. */
export async function startBroker(store: string, port = -1, flags: string[] = []) {
  const program = new Program('nats-server', ['-js', '-sd', store, '-a', '127.0.0.1', '-p', port, ...flags]);
  const [, chosen] = await program.says(/client connections on 127\.0\.0\.1:(\d+)[^]*is ready/);
  return Object.assign(program, { port: Number(chosen), url: `nats://127.0.0.1:${chosen}` });
}
