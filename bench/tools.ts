// Where things are, and running the programs that build contestants.
import { spawnSync } from 'node:child_process';
import { join, resolve } from 'node:path';

export const ROOT = resolve(import.meta.dirname, '..');
export const BUILD = resolve(process.env.DRYDOCK_BUILD ?? join(ROOT, 'build'));
export const TOOLCHAIN = join(ROOT, '.toolchain');
export const DRYDOCK = join(BUILD, 'bin/drydock');

export interface Command {
  program: string;
  args: string[];
  cwd?: string;
  env?: Record<string, string>;
}

export const tool = (name: string, ...args: string[]): Command =>
  ({ program: join(TOOLCHAIN, 'bin', name), args });

export const script = (...args: string[]): Command => ({ program: process.execPath, args });

export const spawnOptions = ({ cwd, env }: Command) => ({ cwd, env: { ...process.env, ...env } });

export const secondsSince = (start: number) => (performance.now() - start) / 1000;

/** Runs a command that has to succeed. */
export function execute(command: Command): { output: string; seconds: number } {
  const start = performance.now();
  const { error, status, stdout, stderr } = spawnSync(command.program, command.args,
    { ...spawnOptions(command), encoding: 'utf8', maxBuffer: Infinity });
  if (status !== 0) {
    const reason = error?.message ?? (stdout + stderr).slice(-2000);
    throw new Error(`${[command.program, ...command.args].join(' ')} failed: ${reason}`);
  }
  return { output: stdout, seconds: secondsSince(start) };
}

export function complain(error: unknown) {
  console.error(`bench: ${error instanceof Error ? error.message : String(error)}`);
  process.exitCode = 1;
}
