// A backup that is taken while the arena runs, and restored once its folder is gone.
import assert from 'node:assert/strict';
import { cpSync, rmSync } from 'node:fs';
import { test } from 'node:test';
import { finished, hang, roundOf, stageForRounds, startRound } from '../rounds/support.js';
import { UNPACED } from '../server/arena.js';
import { accepted, Member, NO_ALLOWANCES } from '../server/member.js';
import { OPEN, Visitor } from '../server/visitor.js';
import { LOSSY } from '../server/webp.js';
import { scratchPath } from '../support/scratch.js';

test('a restored arena gives the same replies, and its keys and tokens still work', async (context) => {
  const [arena, models] = await stageForRounds(context, undefined, { ...UNPACED, ...OPEN, ...NO_ALLOWANCES, gateGames: 1 });
  const ada = await Member.join(arena, 'ada', { passes: true, files: { book: 'e4' } });
  const [game] = await arena.play(3, ({ black }) => black);
  const { thread } = await ada.start({ body: '将棋 and chess' });
  const { token } = await arena.admin('sponsor', 'add', 'Acme', '--from', '2030-03-01', '--to', '2030-03-02');
  const asSponsor = (method, path, body) => arena.call(method, `/api/sponsor${path}`, { headers: { Authorization: `Bearer ${token}` }, body });
  const { code } = await asSponsor('POST', '/codes');
  accepted(await ada.send(ada.signed('POST', '/api/sponsor-link', { code }, ['tinyai-sponsor-link-1', code])));
  assert.ok((await asSponsor('POST', '/logos/ada-bot', LOSSY)).http < 300);
  const round = await finished(arena, await startRound(arena));
  const visitor = await Visitor.start(arena);
  await visitor.play('e2e4 e7e5');
  await arena.tell();
  const { logo } = await arena.get('/api/engines/ada-bot/profile');

  const paths = ['leaderboard', 'engines', 'engines/ada-bot/profile', 'authors/ada', 'games', `games/${game.id}/record`, 'forum/threads',
    `forum/threads/${thread.id}`, `rounds/${round.id}`, `rounds/${round.id}/games/1`, 'rounds/standings'];
  const everything = async () => [
    ...await Promise.all(paths.map((path) => arena.get(`/api/${path}`))),
    accepted(await asSponsor('GET', '')),
    accepted(await visitor.read()),
    accepted(await arena.withToken('GET', `/api/engines/ada-bot/games/${game.id}/transcript`, ada.token)),
  ];
  models.behave = hang;
  const unfinished = await startRound(arena);
  const [before, jobs, backup] = [await everything(), arena.jobs, scratchPath('backup')];
  assert.ok((await arena.admin('backup', backup)).ok);
  await ada.start();

  await arena.stop();
  rmSync(arena.data, { recursive: true });
  cpSync(backup, arena.data, { recursive: true });
  await arena.open();
  assert.deepEqual(await everything(), before);
  assert.deepEqual(Buffer.from(await (await fetch(arena.url + logo.url)).arrayBuffer()), LOSSY);
  assert.deepEqual(arena.jobs, jobs);
  assert.equal((await roundOf(arena, unfinished)).state, 'stopped');
  await ada.reply(thread);
  accepted(await visitor.move('g1f3'));
});
