// Keeps an arena busy with registrations, games, visitors, forum posts, rounds and reads, and exits with 1 unless its memory,
// processes, threads and descriptors stay flat: node bench/soak.ts [MINUTES]

import { execFile } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { json } from 'node:stream/consumers';
import { setTimeout } from 'node:timers/promises';
import { promisify } from 'node:util';
import { answer } from '../examples/decision/server.ts';
import { serve } from './served.ts';
import { DRYDOCK } from './tools.ts';
import { call, gamesPlayed, personProof, visitorWaits } from './visitor.ts';

const MINUTES = Number(process.argv[2] ?? 20);
if (!(MINUTES >= 1)) throw new Error('Give the minutes as a number, from 1');
const [SAMPLES, SAMPLES_A_LINE, ENGINES_KEPT] = [240, 12, 4];
const SENTINEL = readFileSync(resolve(DRYDOCK, '../../share/drydock/engines/sentinel-chess.wasm'));

const MEASURES = ['memoryMiB', 'processes', 'threads', 'descriptors'] as const;
type Sample = Record<(typeof MEASURES)[number], number>;
// How far the last quarter's median may be above the second's. The first is left for caches to fill.
const SLACK: Sample = { memoryMiB: 8, processes: 4, threads: 2, descriptors: 16 };

function statusOf(pid: number | string, field: string): number {
  try {
    return Number(new RegExp(`^${field}:\\s*(\\d+)`, 'm').exec(readFileSync(`/proc/${pid}/status`, 'utf8'))?.[1]);
  } catch {
    return NaN;
  }
}

const sampleOf = (pid: number): Sample => ({
  memoryMiB: Math.round(statusOf(pid, 'VmRSS') / 102.4) / 10,
  processes: readdirSync('/proc').filter((id) => /^\d+$/.test(id) && statusOf(id, 'PPid') === pid).length,
  threads: statusOf(pid, 'Threads'),
  descriptors: readdirSync(`/proc/${pid}/fd`).length,
});

const median = (numbers: number[]) => numbers.sort((a, b) => a - b)[numbers.length >> 1] ?? NaN;
const mediansOf = (samples: Sample[]) => Object.fromEntries(MEASURES.map((name) => [name, median(samples.map((one) => one[name]))])) as Sample;
const show = (label: string, sample: Sample) => {
  console.log(label.padEnd(16) + MEASURES.map((name) => String(sample[name]).padStart(13)).join(''));
};

const model = createServer((request, response) => void json(request).then((question) => {
  const [status, body] = answer(request.url, question as Parameters<typeof answer>[1]);
  response.writeHead(status, { Connection: 'close' }).end(JSON.stringify(body));
}, () => response.destroy())).listen(0, '127.0.0.1');
await once(model, 'listening');

const folder = mkdtempSync(join(tmpdir(), 'drydock-soak-'));
const [data, config] = [join(folder, 'arena'), join(folder, 'config.json')];
writeFileSync(config, JSON.stringify({
  moveTimeMs: 1, targetMargin: 1, optimise: false, workers: 1, connections: 64, gateGames: 1, keepFilesHours: 0, backgroundNice: 0,
  roundModels: [{ name: 'model', url: `http://127.0.0.1:${(model.address() as AddressInfo).port}/v1/systemone` }],
}));
const arena = await serve(data, '--config', config);
const [origin, pid] = [`http://127.0.0.1:${arena.port}`, arena.pid ?? 0];
const drydock = async (...args: string[]) => (await promisify(execFile)(DRYDOCK, [...args, '--json'], { cwd: folder })).stdout;

async function register(n: number) {
  // A custom section makes it a new engine, which has to be compiled.
  writeFileSync(join(folder, 'engine.wasm'), Buffer.concat([SENTINEL, Buffer.from([0, 9, 8]), Buffer.from(String(n).padStart(8))]));
  await drydock('register', 'engine.wasm', '--server', origin, '--game', 'chess', '--name', `engine-${n}`, '--author', 'soak', '--no-wait');
  if (n >= ENGINES_KEPT) await drydock('admin', '--data', data, 'remove', `engine-${n - ENGINES_KEPT}`);
}

async function playRound(games: number) {
  const players = [{ kind: 'model', name: 'model' }, { kind: 'engine', name: 'sentinel-chess' }];
  let round = await call<{ id: string; state: string }>(`${origin}/api/rounds`, '', { players, games, proof: await personProof(origin) });
  while (['waiting', 'playing'].includes(round.state)) round = await setTimeout(500).then(() => call(`${origin}/api/rounds/${round.id}`));
  if (round.state !== 'finished') throw new Error(`A round is ${round.state}`);
}

async function read() {
  const { games } = await call<{ games: { id: string }[] }>(`${origin}/api/games?limit=1`);
  const paths = ['status', 'leaderboard', 'games/live', 'engines', 'authors/soak', 'forum/threads', 'rounds', 'rounds/standings', 'human/scoreboard'];
  for (const path of [...paths, ...games.flatMap(({ id }) => [`games/${id}/record`, `games/${id}/frames`])]) await call(`${origin}/api/${path}`);
}

/** Each with the pause after it, in seconds. */
const LOADS: Record<string, [(n: number) => Promise<unknown>, number]> = {
  registrations: [(n) => register(n + 1), 15],
  'visitors of 10 moves': [() => visitorWaits(origin, 'sentinel-chess', 10), 1],
  posts: [(n) => drydock('forum', '--server', origin, 'post', '--category', 'ideas', '--title', `Idea ${n}`, '--body', `Number ${n}`, '--consent'), 2],
  rounds: [() => playRound(2), 5],
  'sets of reads': [read, 0.2],
};

let isOver = false;
const faults: string[] = [];

async function keepUp(name: string, work: (n: number) => Promise<unknown>, pause: number) {
  let done = 0;
  for (let n = 0; !isOver; n++, await setTimeout(pause * 1000))
    await work(n).then(() => done++, (error: unknown) => faults.push(`One of the ${name} failed: ${String(error)}`));
  if (done === 0) faults.push(`There were no ${name}`);
  return `${done} ${name}`;
}

/** Once no game, compiler or idle connection is left. */
async function atRest(): Promise<Sample> {
  await drydock('admin', '--data', data, 'pause');
  let [rest, since] = [sampleOf(pid), performance.now()];
  for (const end = since + 120_000; performance.now() < Math.min(end, since + 7000); await setTimeout(250)) {
    rest = sampleOf(pid);
    if (rest.processes > 0) since = performance.now();
  }
  await drydock('admin', '--data', data, 'resume');
  return rest;
}

try {
  console.log(''.padEnd(16) + MEASURES.map((name) => name.padStart(13)).join(''));
  await register(0);
  // Each of a model's threads keeps descriptors from its first call on.
  await playRound(8);
  const before = await atRest();
  show('At rest', before);
  const loads = Object.entries(LOADS).map(([name, [work, pause]]) => keepUp(name, work, pause));
  const samples: Sample[] = [];
  while (samples.length < SAMPLES) {
    await setTimeout((MINUTES * 60_000) / SAMPLES);
    if (samples.push(sampleOf(pid)) % SAMPLES_A_LINE === 0)
      show(`${((MINUTES * samples.length) / SAMPLES).toFixed(1)} min`, mediansOf(samples.slice(-SAMPLES_A_LINE)));
  }
  isOver = true;
  const [counts, games] = [await Promise.all(loads), await gamesPlayed(origin)];
  const after = await atRest();
  show('At rest', after);

  const [early, late] = [mediansOf(samples.slice(SAMPLES / 4, SAMPLES / 2)), mediansOf(samples.slice(-SAMPLES / 4))];
  show('Second quarter', early);
  show('Last quarter', late);
  console.log(`${games} games today, ${counts.join(', ')}`);
  for (const name of MEASURES) {
    if (!(late[name] <= early[name] + SLACK[name])) faults.push(`${name} grew from ${early[name]} to ${late[name]}`);
    if (name !== 'memoryMiB' && after[name] > before[name]) faults.push(`At rest, ${name} grew from ${before[name]} to ${after[name]}`);
  }
  if (after.processes > 0) faults.push('Processes are left at rest');
  if (games === 0) faults.push('There were no games');
} finally {
  isOver = true;
  const [status] = (await arena.stop()) as [number | null];
  if (status !== 0) faults.push(`The arena stopped with ${status}`);
  model.close();
  rmSync(folder, { recursive: true });
}
faults.push(...arena.log().split('\n').filter((line) => /^\S+ error /.test(line)));
console.log(faults.length === 0 ? 'Flat.' : faults.slice(0, 20).join('\n'));
process.exitCode = faults.length === 0 ? 0 : 1;
