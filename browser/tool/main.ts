// arena.mjs: `drydock`'s commands for authors, wherever Node.js runs.
import { isMainThread, parentPort, workerData } from 'node:worker_threads';
import { Dock } from '../src/dock.ts';
import type { Task } from '../src/tasks.ts';
import { Failure } from '../src/types.ts';
import { work } from '../src/worker.ts';
import { check } from './check.ts';
import { Console, printable } from './console.ts';
import { pow, sign } from './credentials.ts';
import { node, version } from './node.ts';
import { Arguments, helpFor } from './options.ts';
import { play } from './play.ts';
import { run } from './run.ts';
import { linkSponsor, unlinkSponsor } from './sponsor.ts';

const FAILED = 1;
const WRONG_USAGE = 2;
const LEAST_NODE = 20;

async function obey(words: string[], console: Console): Promise<unknown> {
  if (parseInt(process.versions.node) < LEAST_NODE) {
    const message = `arena.mjs needs Node.js ${LEAST_NODE} or later, and this is ${process.versions.node}`;
    throw new Failure({ code: 'system_error', message, hint: 'Install a later one.' });
  }
  if (words[0] === '--version') return process.stdout.write(`arena.mjs ${version()}\n`);
  if (words[0] === '--help' || words[0] === '-h') return process.stdout.write(`${helpFor()}\n`);
  const given = new Arguments(words);
  if (given.has('help')) return process.stdout.write(`${helpFor(given.command)}\n`);
  if (given.command === 'pow') return pow(given, console);
  if (given.command === 'link-sponsor') return linkSponsor(given, console);
  if (given.command === 'unlink-sponsor') return unlinkSponsor(given, console);
  return { check, play, run, sign }[given.command](await Dock.open(node), given, console);
}

async function main(words: string[]): Promise<void> {
  // Known before parsing, since wrong usage is reported in JSON too.
  const console = new Console(words.includes('--json'));
  process.stdout.on('error', ({ code }: NodeJS.ErrnoException) => {
    // A reader such as `head` may simply have had enough.
    if (code !== 'EPIPE')
      new Console(false).error({
        code: 'output_failed',
        message: 'Cannot write to standard output',
        hint: 'Check that its disk has room.',
      });
    process.exit(FAILED);
  });
  try {
    await obey(words, console);
  } catch (error) {
    const problem =
      error instanceof Failure
        ? error
        : {
            code: 'system_error',
            message: printable(String(error)),
            hint: "Check the machine's free memory and disk.",
          };
    console.error(problem);
    process.exitCode = problem.code === 'usage' ? WRONG_USAGE : FAILED;
  }
}

if (isMainThread) void main(process.argv.slice(2));
else work(workerData as Task, (notice) => parentPort!.postMessage(notice));
