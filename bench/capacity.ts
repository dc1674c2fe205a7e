// Measures the instructions and the disk that an official game takes at 100 ms a move. Neither depends on the machine's load:
// node bench/capacity.ts ONE.wasm OTHER.wasm [GAMES]

import { execFileSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { setTimeout } from 'node:timers/promises';
import { numbers, serve } from './served.ts';
import { DRYDOCK } from './tools.ts';

const [one, other, games = '6'] = process.argv.slice(2);
if (!one || !other) throw new Error('Give two chess engines');
const COPIES = 500;

// A few games fill no page, so they are copied, each time with a later end and another id.
function bytesOfAGame(database: DatabaseSync, table: string, count: number): number {
  const pages = () => Number(database.prepare('SELECT page_count * page_size AS bytes FROM pragma_page_count, pragma_page_size').get()?.bytes);
  const columns = database.prepare('SELECT name FROM pragma_table_info(?)').all(table)
    .map(({ name }) => ({ ended_at: 'ended_at + (i + 1) * 1e9', id: 'hex(randomblob(8))' })[String(name)] ?? name);
  const before = pages();
  database.exec(`${numbers(COPIES)} INSERT INTO ${table} SELECT ${columns.join()} FROM n, ${table}
    WHERE ended_at IN (SELECT ended_at FROM played) ORDER BY i, ended_at`);
  return Math.round((pages() - before) / COPIES / count);
}

const folder = mkdtempSync(join(tmpdir(), 'drydock-bench-'));
const [data, config] = [join(folder, 'arena'), join(folder, 'config.json')];
writeFileSync(config, JSON.stringify({ workers: 1, backgroundNice: 0, gateGames: 1, targetMargin: 1, visitorGamesPerDay: 0, pairGamesPerDay: Number(games) }));
const arena = await serve(data, '--config', config);
try {
  const drydock = (...args: string[]) => execFileSync(DRYDOCK, args, { cwd: folder });
  drydock('admin', '--data', data, 'reference', 'sentinel-chess', resolve(one));
  drydock('register', resolve(other), '--server', `http://127.0.0.1:${arena.port}`, '--game', 'chess', '--name', 'other');
  using database = new DatabaseSync(join(data, 'arena.db'), { timeout: 10_000 });
  const number = (query: string) => Number(Object.values(database.prepare(query).get() ?? {})[0]);
  while (number('SELECT count(*) FROM games WHERE is_rated') < Number(games)) await setTimeout(1000);

  database.exec('CREATE TEMP TABLE played AS SELECT * FROM games WHERE is_rated');
  const count = number('SELECT count(*) FROM played');
  const billions = number('SELECT sum(instructions) / 1e9 FROM sides JOIN played USING (ended_at)') / count;
  console.log(`${count} games, of ${number('SELECT avg(plies) FROM played').toFixed(0)} plies and ${billions.toFixed(0)} billion instructions each`);
  for (const table of ['games', 'sides', 'records', 'transcripts']) console.log(`${table}: ${bytesOfAGame(database, table, count)} bytes a game`);
} finally {
  await arena.stop();
  rmSync(folder, { recursive: true });
}
