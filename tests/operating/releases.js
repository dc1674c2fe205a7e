// Each folder of releases/ has a database as that release left it, and what that release said of it. Never edit one.
//
//   DRYDOCK_KEEP_RELEASE  the name of a folder to add, from this build
import assert from 'node:assert/strict';
import { mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { test } from 'node:test';
import { gunzipSync, gzipSync } from 'node:zlib';
import { Member } from '../server/member.js';
import { save, scratchPath } from '../support/scratch.js';
import { assertHasTheLogo, liveIn, repliesTo, stageToLiveIn } from './lived-in.js';

const RELEASES = join(import.meta.dirname, 'releases');
const { DRYDOCK_KEEP_RELEASE: newRelease } = process.env;

if (newRelease) {
  test(`keeping ${newRelease}`, async (context) => {
    const [[arena], folder, backup] = [await stageToLiveIn(context), join(RELEASES, newRelease), scratchPath('backup')];
    const { reads } = await liveIn(arena);
    const said = { time: arena.time, reads, replies: await repliesTo(arena, reads) };
    assert.ok((await arena.admin('backup', backup)).ok);
    mkdirSync(folder);
    writeFileSync(join(folder, 'arena.db.gz'), gzipSync(readFileSync(join(backup, 'arena.db'))));
    writeFileSync(join(folder, 'said.json.gz'), gzipSync(JSON.stringify(said)));
  });
}

function rowsOf(file, tables) {
  using database = new DatabaseSync(file, { readOnly: true });
  tables ??= database.prepare("SELECT name FROM sqlite_schema WHERE type = 'table'").all().map(({ name }) => name);
  return Object.fromEntries(tables.map((name) => [name, database.prepare(`SELECT * FROM ${name}`).all()]));
}

for (const release of readdirSync(RELEASES)) {
  test(`a database of release ${release} opens whole`, async (context) => {
    const [bytes, said] = ['arena.db.gz', 'said.json.gz'].map((name) => gunzipSync(readFileSync(join(RELEASES, release, name))));
    const { time, reads, replies } = JSON.parse(said);
    const [arena] = await stageToLiveIn(context);
    await arena.stop();
    rmSync(arena.data, { recursive: true });
    mkdirSync(arena.data);
    writeFileSync(join(arena.data, 'arena.db'), bytes);
    arena.time = time;
    await arena.open();

    // A later release may add rows, columns and fields.
    const before = rowsOf(save(bytes, 'arena.db'));
    assert.partialDeepStrictEqual(rowsOf(join(arena.data, 'arena.db'), Object.keys(before)), before);
    assert.partialDeepStrictEqual(await repliesTo(arena, reads), replies);
    await assertHasTheLogo(arena);
    await (await Member.join(arena, 'grace')).start();
  });
}
