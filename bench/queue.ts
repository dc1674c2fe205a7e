// Measures what the queue costs, with stand-in workers that answer at once with 100 random plies:
// node bench/queue.ts [--only match|arena] [--games N] [--engines N] [--seconds N]
// The stand-in is built with the tests.

import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout } from 'node:timers/promises';
import { parseArgs } from 'node:util';
import { DRYDOCK, Program, STAND_IN, startBroker } from '../tests/queue/processes.ts';
import { addRivals } from '../tests/queue/rivals.ts';
import { secondsSince } from './tools.ts';

const { values } = parseArgs({
  options: {
    only: { type: 'string' },
    games: { type: 'string', default: '2000' },
    engines: { type: 'string', default: '50' },
    seconds: { type: 'string', default: '10' },
  },
});
const LEASE_MS = 30_000;
const MS_IN_A_TICK = 10;

const folder = mkdtempSync(join(tmpdir(), 'drydock-bench-'));
const broker = await startBroker(join(folder, 'store'));
// A stand-in's games are not the engines', and would fail every audit.
const QUEUE = ['--queue', broker.url, '--audit', 0, '--json'];
const running: Program[] = [broker];

function start(program: string, ...args: (string | number)[]) {
  const started = new Program(program, args);
  running.push(started);
  return started;
}

const standIn = (name: string, jobs: number) => start(STAND_IN, broker.url, name, LEASE_MS, jobs, 'instant');

function cpuMs({ child }: Program) {
  const fields = readFileSync(`/proc/${child.pid}/stat`, 'utf8').split(' ');
  return MS_IN_A_TICK * (Number(fields[13]) + Number(fields[14]));
}

/** `count` tells how many games have ended. Start-up is left out. */
async function measure(programs: Record<string, Program>, count: () => number, isOver: (games: number, seconds: number) => boolean) {
  while (count() < 10) await setTimeout(20);
  const [since, before, cpu] = [performance.now(), count(), Object.values(programs).map(cpuMs)];
  while (!isOver(count() - before, secondsSince(since))) await setTimeout(200);
  const [games, seconds] = [count() - before, secondsSince(since)];
  const shares = Object.entries(programs).map(([name, program], n) => `${name} ${((cpuMs(program) - (cpu[n] ?? 0)) / games).toFixed(2)}`);
  return `${games} games, ${(games / seconds).toFixed(0)} a second, ${((1000 * seconds) / games).toFixed(2)} ms each\n` +
    `  CPU for a game, in ms: ${shares.join(', ')}`;
}

// With one place, the time between games has the whole way of a job, and the stand-in's own work too.
async function measureMatch() {
  const worker = standIn('alone', 1);
  const match = start(DRYDOCK, 'match', 'starter', 'starter', '--game', 'chess', '--movetime', 1, '--games', 1e9, ...QUEUE);
  const count = () => worker.log.split(' starts: ').length - 1;
  console.log(`A match, one game at a time: ${await measure({ match, broker, worker }, count, (games) => games >= Number(values.games))}`);
  await Promise.all([match.stop(), worker.stop('SIGTERM')]);
}

// No margin is narrow enough to stop the games.
async function measureArena() {
  const [data, config] = [join(folder, 'arena'), join(folder, 'config.json')];
  writeFileSync(config, JSON.stringify({ moveTimeMs: 1, targetMargin: 1, visitorGamesPerDay: 0, optimise: false }));
  const arena = start(DRYDOCK, 'serve', '--data', data, '--port', 0, '--preset', 'private', '--config', config, ...QUEUE);
  await arena.says(/"url"/);
  using database = new DatabaseSync(join(data, 'arena.db'), { timeout: 10_000 });
  addRivals(database, Number(values.engines));
  const programs = { arena, broker, one: standIn('one', 16), two: standIn('two', 16) };
  const rated = database.prepare('SELECT count(*) AS games FROM games WHERE is_rated');
  const figures = await measure(programs, () => Number(rated.get()?.games), (_, seconds) => seconds >= Number(values.seconds));
  console.log(`An arena of ${values.engines} engines, stored and rated: ${figures}`);
}

try {
  if (values.only !== 'arena') await measureMatch();
  if (values.only !== 'match') await measureArena();
} finally {
  await Promise.all(running.map((program) => program.stop()));
  rmSync(folder, { recursive: true });
}
