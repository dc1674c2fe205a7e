// A running engine, spoken to over its standard input and output.
import { spawn } from 'node:child_process';
import { createInterface } from 'node:readline';
import { type Command, spawnOptions } from './tools.ts';

// Long enough for a first answer that waits for a compiler.
const PATIENCE_MS = 600_000;
const FAREWELL_MS = 2000;

/** Sends lines, and resolves to those that come back, up to the first that matches `last`. */
export type Ask = (lines: string[], last: RegExp, patienceMs?: number) => Promise<string[]>;

/** Starts the command, lets `talk` use it, and sees that it has ended. */
export async function converse<T>(command: Command, talk: (ask: Ask) => Promise<T>): Promise<T> {
  const child = spawn(command.program, command.args, spawnOptions(command));
  let errors = '';
  child.on('error', (error) => errors += error.message);
  child.stderr.on('data', (chunk: Buffer) => errors = (errors + chunk.toString()).slice(-1000));
  // An engine that has died is reported by the answer that it fails to give.
  child.stdin.on('error', () => {});
  const closed = new Promise((done) => child.on('close', done));
  const output = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const killAfter = (milliseconds: number) => setTimeout(() => child.kill('SIGKILL'), milliseconds);

  const ask: Ask = async (lines, last, patienceMs = PATIENCE_MS) => {
    using _deadline = killAfter(patienceMs);
    child.stdin.write(`${lines.join('\n')}\n`);
    const answer: string[] = [];
    for (let line = await output.next(); !line.done; line = await output.next()) {
      answer.push(line.value.trim());
      if (last.test(line.value.trim())) return answer;
    }
    await closed;
    const ending = child.killed ? 'ran out of time' : 'ended';
    const story = [...answer.slice(-3), errors].join('\n').trim();
    throw new Error(`${command.program} ${ending} without answering "${lines.at(-1)}"\n${story}`);
  };

  try {
    return await talk(ask);
  } finally {
    using _deadline = killAfter(FAREWELL_MS);
    child.stdin.end('quit\n');
    await closed;
  }
}
