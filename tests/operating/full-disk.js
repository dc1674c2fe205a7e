// Fills the file system that its argument names, under a running arena. operating.test.js mounts one.
import assert from 'node:assert/strict';
import { appendFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { test } from 'node:test';
import { serve, until } from '../server/arena.js';
import { assertRefused } from '../server/client.js';
import { Member } from '../server/member.js';
import { drydockJson } from '../support/drydock.js';
import { scratchPath } from '../support/scratch.js';
import { ENDLESS_GAMES, startGames } from './support.js';

const disk = process.argv[2];
const [data, filler] = [join(disk, 'arena'), join(disk, 'filler')];
const fill = () => assert.throws(() => appendFileSync(filler, Buffer.alloc(64 << 20)), { code: 'ENOSPC' });
const gamesOf = async (arena) => (await arena.get('/api/games?limit=200')).games;

// With no reserve, SQLite and the files themselves meet the end of the disk.
for (const minFreeMiB of [0, 8]) {
  test(`with a reserve of ${minFreeMiB} MiB, it refuses writes, loses nothing and recovers`, async (context) => {
    const arena = await serve(context, { ...ENDLESS_GAMES, minFreeMiB, retrySeconds: 1 }, data);
    if (minFreeMiB === 0) await startGames(arena);
    const ada = await Member.join(arena, `ada${minFreeMiB}`, { game: 'shogi' });
    const [{ thread }, posts] = [await ada.start(), []];

    // The database's log may have room of its own, and a compiler may give some back.
    for (let refusals = 0; refusals < 5;) {
      fill();
      const reply = await ada.write({ thread: thread.id });
      if (reply.http === 201) {
        posts.push(reply.post);
      } else {
        assertRefused(reply, 507, 'disk_full', 60_000);
        refusals++;
      }
    }
    await until(() => (fill(), /Games are held up: .*No space|The disk has under/.test(arena.log)));
    assertRefused(await arena.apply(`refused${minFreeMiB}`), 507, 'disk_full');
    const games = await gamesOf(arena);
    for (const path of ['/api/status', '/api/leaderboard', `/api/forum/threads/${thread.id}`, `/api/games/${games[0].id}/record`]) await arena.get(path);
    assert.equal((await fetch(`${arena.url}/readyz`)).status, 200);
    assert.equal((await arena.admin('backup', join(disk, 'backup'))).error.code, 'disk_full');
    assert.ok((await arena.admin('backup', scratchPath('elsewhere'))).ok);
    assert.equal((await drydockJson(['serve', '--data', join(disk, 'another'), '--port', 0])).error.code, 'disk_full');

    rmSync(filler);
    rmSync(join(disk, 'another'), { recursive: true });
    posts.push(await ada.reply(thread));
    await arena.register(`refused${minFreeMiB}`, { game: 'shogi' });
    const later = await until(async () => {
      const now = await gamesOf(arena);
      return now.length > games.length + 1 && now;
    });
    assert.deepEqual(later.slice(-games.length), games);
    await arena.stop('SIGKILL');

    using database = new DatabaseSync(join(data, 'arena.db'));
    const column = (query) => database.prepare(query).all().map((row) => Object.values(row)[0]);
    assert.deepEqual(column('PRAGMA integrity_check'), ['ok']);
    assert.deepEqual(column(`SELECT body FROM posts WHERE thread = ${thread.id} AND number > 1 ORDER BY id`), posts.map(({ untrusted }) => untrusted.body));
    assert.deepEqual(column('SELECT id FROM games WHERE reason = \'void\' UNION SELECT name FROM engines WHERE departure = \'compile_failed\''), []);
    assert.deepEqual(column('SELECT wins + draws + losses FROM engines WHERE name = \'player\''), column('SELECT count(*) FROM games WHERE is_rated'));
  });
}
