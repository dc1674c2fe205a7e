// Measures an arena that has 5,000 engines and 1,000,000 games, and a visitor's wait for a move:
// node bench/arena.ts [--only reads|visitors] [--engine E.wasm]

import { execFile, execFileSync } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism, tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { parseArgs, promisify } from 'node:util';
import { deflateSync } from 'node:zlib';
import { any, connection, numbers, serve, timeUncached } from './served.ts';
import { DRYDOCK } from './tools.ts';
import { gamesPlayed, untilCompiled, visitorWaits } from './visitor.ts';

const { values } = parseArgs({
  options: {
    engines: { type: 'string', default: '5000' },
    games: { type: 'string', default: '1000000' },
    // How many of the engines that came before it an engine may meet.
    reach: { type: 'string', default: '200' },
    only: { type: 'string' },
    // The chess engine that the visitor plays. The bundled ones use little of their time.
    engine: { type: 'string', default: resolve(DRYDOCK, '../../share/drydock/engines/sentinel-chess.wasm') },
  },
});
const [ENGINES, GAMES, REACH] = [values.engines, values.games, values.reach].map(Number) as [number, number, number];
const SENTINEL = 2;
const FIRST = 6;

// Every game has the record of one real game. The sentinel plays a twentieth of them.
function fill(data: string): void {
  const played = execFileSync(DRYDOCK, ['play', 'starter', '--movetime', '1', '--seed', '1', '--json']);
  const { moves } = JSON.parse(played.toString()) as { moves: unknown };
  const database = new DatabaseSync(join(data, 'arena.db'));
  database.function('strength', (id) => (id === SENTINEL ? 0 : 2 * Math.sin(Number(id))));
  const start = Date.now() - 1000 * GAMES;
  database.exec(`PRAGMA synchronous = OFF; PRAGMA cache_size = -500000; BEGIN;
    UPDATE arena SET pause_reason = 'Measuring';
    UPDATE engines SET compiled_at = 0;
    ${numbers(ENGINES / 10)} INSERT INTO authors (name, public_key, created_at) SELECT 'author-' || i, i, 0 FROM n;
    ${numbers(ENGINES)} INSERT INTO engines (name, game, sha256, wasm_bytes, content_hash, registered_at, compiled_at, passed_at, author)
      SELECT 'engine-' || i, 'chess', hex(randomblob(32)), 99999, i, ${start}, 0, 0, 1 + i / 10 FROM n;
    UPDATE engines SET retired_at = 0, departure = 'withdrawn' WHERE id BETWEEN ${FIRST} AND ${ENGINES - 200};
    ${numbers(GAMES)}, newer AS MATERIALIZED (SELECT i, ${FIRST} + i * ${ENGINES} / ${GAMES} a, 1 + abs(random()) % ${REACH} back FROM n),
      pairs AS MATERIALIZED (SELECT i, a, iif(i % 20 = 0 OR a = ${FIRST}, ${SENTINEL}, a - 1 - back % (a - ${FIRST})) b FROM newer)
      INSERT INTO games SELECT ${start} + 1000 * i, 'g' || i, 'official', 'chess', a, b, 0,
        iif(abs(random()) / 9.223e18 < 1 / (1 + exp(strength(b) - strength(a))), 'black', 'white'), 'checkmate', 100, 1 FROM pairs;
    INSERT INTO sides SELECT black, kind, ended_at, white, iif(winner = 'black', 'win', 'loss'), 50, 9, 9, 65536 FROM games
      UNION ALL SELECT white, kind, ended_at, black, iif(winner = 'white', 'win', 'loss'), 50, 9, 9, 65536 FROM games;
    INSERT INTO meetings SELECT engine, opponent, sum(outcome = 'win'), 0, sum(outcome = 'loss') FROM sides GROUP BY 1, 2;
    UPDATE engines SET (wins, losses, moves, last_played) = (SELECT sum(outcome = 'win'), sum(outcome = 'loss'), sum(moves), max(ended_at)
      FROM sides WHERE engine = id) WHERE id >= ${FIRST};
    ${numbers(100)} INSERT INTO history SELECT id, 86400000 * i, 1200, 70, 0 FROM engines, n WHERE id >= ${FIRST};`);
  database.prepare('INSERT INTO records SELECT ended_at, ? FROM games WHERE ended_at % 100000 < 1000')
    .run(deflateSync(JSON.stringify({ moves })));
  database.exec('COMMIT');
  database.close();
}

async function uncachedReads(port: number, recorded: string[]) {
  const engine = () => `engine-${any(ENGINES)}`;
  const reads: Record<string, () => string> = {
    status: () => `engines/${engine()}/status?`,
    profile: () => `engines/${engine()}/profile?`,
    "the anchor's status": () => 'engines/sentinel-chess/status?',
    "the anchor's profile": () => 'engines/sentinel-chess/profile?',
    history: () => `engines/${engine()}/history?`,
    'author history': () => `authors/author-${any(ENGINES / 10)}/history?`,
    engines: () => 'engines?',
    games: () => `games?before=${new Date(Date.now() - 1000 * any(GAMES)).toISOString()}&`,
    losses: () => `games?engine=${engine()}&outcome=loss&`,
    'no such games': () => 'games?engine=sentinel-chess&outcome=draw&',
    record: () => `games/${recorded[any(recorded.length)]}/record?`,
    'full leaderboard': () => 'leaderboard/full?',
  };
  await timeUncached(port, reads);
}

async function cachedReads(port: number, path: string) {
  const [clients, each] = [8, 5000];
  const start = performance.now();
  await Promise.all(Array.from({ length: clients }, async () => {
    using client = await connection(port);
    for (let n = 0; n < each; n++) await client.get(path);
  }));
  console.log(`${path}: ${Math.round((1000 * clients * each) / (performance.now() - start))} cached reads a second`);
}

async function measureReads(data: string) {
  await (await serve(data)).stop();
  fill(data);
  const recorded = new DatabaseSync(join(data, 'arena.db'))
    .prepare('SELECT id FROM records JOIN games USING (ended_at)').all().map((row) => String(row.id));
  const start = performance.now();
  const arena = await serve(data);
  try {
    console.log(`It opened in ${Math.round(performance.now() - start)} ms.`);
    await uncachedReads(arena.port, recorded);
    await cachedReads(arena.port, '/api/leaderboard');
    await cachedReads(arena.port, '/api/engines/engine-1/status');
    console.log(arena.log() + (/VmHWM.*/.exec(readFileSync(`/proc/${arena.pid}/status`, 'utf8'))?.[0] ?? ''));
  } finally {
    await arena.stop();
  }
}

// The engine takes the sentinel's place, with the most data that it may have. At 1 ms a move, nearly all
// of a wait is the arena's own. At 100 ms, the difference is what official games take from its thinking.
async function measureWaits(data: string, moveTimeMs: number) {
  const [config, book] = [`${data}.json`, `${data}.bin`];
  writeFileSync(config, JSON.stringify({ moveTimeMs, targetMargin: 1 }));
  writeFileSync(book, randomBytes(8 * 2 ** 20));
  const arena = await serve(data, '--config', config);
  const origin = `http://127.0.0.1:${arena.port}`;
  const drydock = (...args: string[]) => promisify(execFile)(DRYDOCK, args, { cwd: dirname(data) });
  async function report(load: string) {
    const before = await gamesPlayed(origin);
    const waits = await visitorWaits(origin, 'sentinel-chess', 100);
    const at = (share: number) => waits[Math.ceil(share * waits.length) - 1]?.toFixed(0);
    console.log(`A visitor, ${moveTimeMs} ms a move, ${load}: median ${at(0.5)} ms, p99 ${at(0.99)} ms, ` +
      `while ${(await gamesPlayed(origin)) - before} official games ended`);
  }
  try {
    await drydock('admin', '--data', data, 'reference', 'sentinel-chess', resolve(values.engine), `--file=book=${book}`);
    for (const name of ['sentinel-chess', 'sentinel-shogi', 'warden-shogi']) await untilCompiled(origin, name);
    await report('idle');
    // These skip the gate, and keep every worker busy.
    using database = new DatabaseSync(join(data, 'arena.db'), { timeout: 10_000 });
    const copy = database.prepare(`INSERT INTO engines (name, game, sha256, wasm_bytes, content_hash, registered_at, compiled_at, passed_at)
      SELECT ?, game, sha256, wasm_bytes, content_hash, 0, 0, 0 FROM engines WHERE name = 'sentinel-shogi'`);
    for (let n = 0; n < 2 * availableParallelism() + 2; n++) copy.run(`rival-${n}`);
    await report('games on every core');
  } finally {
    await arena.stop();
  }
}

const folder = mkdtempSync(join(tmpdir(), 'drydock-bench-'));
try {
  if (values.only !== 'visitors') await measureReads(join(folder, 'arena'));
  if (values.only !== 'reads') for (const moveTimeMs of [1, 100]) await measureWaits(join(folder, `visited-${moveTimeMs}`), moveTimeMs);
} finally {
  rmSync(folder, { recursive: true });
}
