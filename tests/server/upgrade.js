import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { test } from 'node:test';
import { Key } from './client.js';
import { Member } from './member.js';
import { stageForPeople, Visitor } from './visitor.js';

const source = (path) => readFileSync(join(import.meta.dirname, path), 'utf8');

async function assertOpensWhole(context, laterRelease) {
  const arena = await stageForPeople(context);
  await arena.stop();
  rmSync(arena.data, { recursive: true });
  mkdirSync(arena.data);
  using database = new DatabaseSync(join(arena.data, 'arena.db'), { enableForeignKeyConstraints: false });
  database.exec(source('../../server/migrations/001-arena.sql') + source('first-release.sql') + laterRelease);
  database.exec("UPDATE arena SET pause_reason = 'Upgrading'; UPDATE engines SET compiled_at = coalesce(compiled_at, 0)");
  const tables = database.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").all();
  const rows = () => tables.map(({ name }) => database.prepare(`SELECT * FROM ${name}`).all());
  const before = rows();
  arena.time = database.prepare('SELECT max(ended_at) AS time FROM games').get().time;
  await arena.open();
  assert.deepEqual(rows(), before);

  const { author, record, humanRecord, recentGames } = await arena.get('/api/engines/veteran/profile');
  assert.deepEqual([author, record.games, humanRecord.games], ['early-bird', 2, 0]);
  for (const { id, plies } of recentGames) assert.equal((await arena.get(`/api/games/${id}/frames`)).frames.length, plies + 1);
  await arena.admin('resume');
  assert.equal((await (await Visitor.start(arena, { engine: 'veteran' })).play('e2e4 e7e5')).moves.length, 2);

  const key = new Key();
  await arena.admin('replace-key', 'early-bird', `--public-key=${key.x}`);
  const { post } = await new Member(arena, key).start({ engine: 'veteran', game: recentGames[0].id });
  assert.deepEqual([post.author, post.untrusted.game], ['early-bird', recentGames[0].id]);
}

test('a database of the first release opens whole, its engines play people and its authors post', (context) =>
  assertOpensWhole(context, ''));

test('so does one of the second release', (context) =>
  assertOpensWhole(context, `${source('../../server/migrations/002-people.sql')};
    INSERT INTO visit_totals VALUES (2, 'JP', 3, 1, 2); PRAGMA user_version = 2`));
