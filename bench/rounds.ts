// Measures what a move of a round costs the server with 64 games at once, and whether a model that hangs delays other replies:
// node bench/rounds.ts [BATCHES]

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { serve, timeUncached } from './served.ts';
import { call, personProof } from './visitor.ts';

interface Round {
  id: string;
  state: string;
  games: { plies: number; opening: { plies: number } }[];
}

const BATCHES = Number(process.argv[2] ?? 10);
const MILLISECONDS_A_TICK = 10;

async function exampleModel(pause: number) {
  const child = spawn(process.execPath, [resolve(import.meta.dirname, '../examples/decision/server.ts'), '0', `${pause}`]);
  const url = /http:\S+/.exec(String(await once(child.stdout, 'data')))?.[0];
  return { url, [Symbol.dispose]: () => void child.kill() };
}

/** In milliseconds, with the kernel's. */
function processorTime(pid?: number): number {
  const [user, kernel] = readFileSync(`/proc/${pid}/stat`, 'utf8').split(' ').slice(13, 15);
  return (Number(user) + Number(kernel)) * MILLISECONDS_A_TICK;
}

async function start64Games(origin: string, names: string[]): Promise<Round[]> {
  const players = names.map((name) => ({ kind: 'model', name }));
  const start = async () => call<Round>(`${origin}/api/rounds`, '', { players, games: 32, proof: await personProof(origin) });
  return [await start(), await start()];
}

/** Reads it once a second, as its page does. */
async function movesOnceFinished(origin: string, round: Round): Promise<number> {
  while (round.state !== 'finished') round = await setTimeout(1000).then(() => call<Round>(`${origin}/api/rounds/${round.id}`));
  return round.games.reduce((sum, { plies, opening }) => sum + plies - opening.plies, 0);
}

const folder = mkdtempSync(join(tmpdir(), 'drydock-bench-'));
using quick = await exampleModel(0);
using hung = await exampleModel(3_600_000);
const roundModels = [{ name: 'one', url: quick.url }, { name: 'other', url: quick.url }, { name: 'hung', url: hung.url, callsAtOnce: 64 }];
writeFileSync(join(folder, 'config.json'), JSON.stringify({ roundModels, roundBusyGames: null, visitorGamesPerDay: 0 }));
const arena = await serve(join(folder, 'arena'), '--config', join(folder, 'config.json'));
try {
  const origin = `http://127.0.0.1:${arena.port}`;
  for (let batch = 0; batch < BATCHES; batch++) {
    const before = processorTime(arena.pid);
    const rounds = await start64Games(origin, ['one', 'other']);
    const moves = (await Promise.all(rounds.map((round) => movesOnceFinished(origin, round)))).reduce((sum, count) => sum + count);
    const memory = /VmRSS:\s*(.*)/.exec(readFileSync(`/proc/${arena.pid}/status`, 'utf8'))?.[1];
    console.log(`${moves} moves, at ${((processorTime(arena.pid) - before) / moves).toFixed(2)} ms of the server's processor each, in ${memory}`);
  }
  const profile = () => 'engines/sentinel-chess/profile?';
  await timeUncached(arena.port, { 'a profile, no round': profile });
  await start64Games(origin, ['one', 'hung']);
  await timeUncached(arena.port, { 'with 64 calls hung': () => `${profile()}hung&` });
} finally {
  await arena.stop();
  rmSync(folder, { recursive: true });
}
