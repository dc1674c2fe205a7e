// An arena that has some of everything which it stores.
import assert from 'node:assert/strict';
import { finished, stageForRounds, startRound } from '../rounds/support.js';
import { UNPACED } from '../server/arena.js';
import { accepted, Member, NO_ALLOWANCES } from '../server/member.js';
import { OPEN, Visitor } from '../server/visitor.js';
import { LOSSY } from '../server/webp.js';

export const stageToLiveIn = (context) => stageForRounds(context, undefined, { ...UNPACED, ...OPEN, ...NO_ALLOWANCES, gateGames: 1 });

/** `reads` are the paths that show it all, each with the token that it needs. */
export async function liveIn(arena) {
  const ada = await Member.join(arena, 'ada', { passes: true, files: { book: 'e4' } });
  const [game] = await arena.play(3, ({ black }) => black);
  const { thread } = await ada.start({ body: '将棋 and chess' });
  await ada.reply(thread);
  const { token } = await arena.admin('sponsor', 'add', 'Acme', '--from', '2030-03-01', '--to', '2030-03-02');
  const asSponsor = (path, body) => arena.call('POST', `/api/sponsor${path}`, { headers: { Authorization: `Bearer ${token}` }, body });
  const { code } = await asSponsor('/codes');
  accepted(await ada.send(ada.signed('POST', '/api/sponsor-link', { code }, ['tinyai-sponsor-link-1', code])));
  assert.ok((await asSponsor('/logos/ada-bot', LOSSY)).http < 300);
  const round = await finished(arena, await startRound(arena));
  const sharer = await Visitor.start(arena);
  await sharer.play('f2f3 e7e5 g2g4 d8h4');
  accepted(await sharer.share());
  const visitor = await Visitor.start(arena);
  await visitor.play('e2e4 e7e5');
  await arena.tell();

  const reads = [
    ...['leaderboard', 'engines', 'engines/ada-bot/profile', 'authors/ada', 'games', `games/${game.id}/record`, 'human/scoreboard', 'forum/threads',
      `forum/threads/${thread.id}`, `rounds/${round.id}`, `rounds/${round.id}/games/1`, 'rounds/standings'].map((path) => ({ path })),
    { path: 'sponsor', token },
    { path: `human/games/${visitor.id}`, token: visitor.token },
    { path: `engines/ada-bot/games/${game.id}/transcript`, token: ada.token },
  ];
  return { ada, thread, visitor, reads };
}

export const repliesTo = (arena, reads) => Promise.all(reads.map(async ({ path, token }) =>
  token ? accepted(await arena.withToken('GET', `/api/${path}`, token)) : arena.get(`/api/${path}`)));

export async function assertHasTheLogo(arena) {
  const { logo } = await arena.get('/api/engines/ada-bot/profile');
  assert.deepEqual(Buffer.from(await (await fetch(arena.url + logo.url)).arrayBuffer()), LOSSY);
}
