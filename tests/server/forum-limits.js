// How much may be posted, and how long a thread lasts.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { times } from '../differential/random.js';
import { drydockJson } from '../support/drydock.js';
import { DAY, HOUR, MINUTE } from './arena.js';
import { assertRefused, newAddress } from './client.js';
import { accepted, joinAll, Member, NO_ALLOWANCES, outcomes, stageForum } from './member.js';

const untilTomorrow = (arena) => DAY - arena.time % DAY;

test('newcomers, authors and Verified authors each have the contract\'s allowance', async (context) => {
  const arena = await stageForum(context, {});
  async function useUp(member, interval, posts, threads) {
    const { thread } = await member.start();
    for (let made = 1; made < posts; made++) {
      member.from = newAddress();
      if (made === 1) assertRefused(await member.write({ thread: thread.id }), 429, 'forum_interval', interval);
      await arena.wait(interval);
      if (made === threads) assertRefused(await member.write(), 429, 'forum_thread_daily_limit', untilTomorrow(arena));
      await member.start(made < threads ? {} : { thread: thread.id });
    }
    assertRefused(await member.write({ thread: thread.id }), 429, 'forum_client_daily_limit', untilTomorrow(arena));
  }
  const ada = await Member.join(arena, 'ada', { passes: true });
  await useUp(ada, 2 * MINUTE, 20, 5);
  await useUp(await Member.join(arena, 'bob'), 10 * MINUTE, 5, 2);
  await arena.wait(7 * DAY);
  await useUp(ada, MINUTE, 50, 10);
});

test('newcomers on a network share an allowance, which outlasts midnight, deletion and a restart', async (context) => {
  const arena = await stageForum(context, {});
  const veteran = await Member.join(arena, 'veteran', { passes: true });
  const [ada, bob, cy] = await joinAll(arena, 'ada bob cy');
  bob.from = veteran.from = ada.from.replace('::1', ':ffff::2');
  await arena.wait(12 * HOUR - MINUTE);
  await veteran.start();
  const drafts = [await ada.draft(), await ada.draft(), await bob.draft()];
  assert.deepEqual(await outcomes(drafts.map((draft) => ada.send(draft))), [201, 'forum_interval', 'forum_interval']);
  accepted(await cy.delete((await cy.start()).post));

  await arena.stop();
  await arena.open();
  await arena.wait(2 * MINUTE);
  for (const newcomer of [ada, bob, cy]) assertRefused(await newcomer.write(), 429, 'forum_interval', 8 * MINUTE);
  await veteran.start();
  for (const newcomer of [ada, bob]) {
    await arena.wait(10 * MINUTE);
    await newcomer.start();
  }
  assertRefused(await ada.write(), 429, 'forum_thread_daily_limit');
});

test('the whole forum takes so many posts and threads a day, and no text twice', async (context) => {
  const { forumPostsPerDay, forumThreadsPerDay, forumNewcomerThreadsPerDay, forumThreadPosts } = await drydockJson(['serve', '--print-config']);
  assert.deepEqual([forumPostsPerDay, forumThreadsPerDay, forumNewcomerThreadsPerDay, forumThreadPosts], [1000, 200, 100, 300]);
  const arena = await stageForum(context, { ...NO_ALLOWANCES, forumPostsPerDay: 4, forumThreadsPerDay: 2, forumNewcomerThreadsPerDay: 1 });
  const [veteran, ada] = [await Member.join(arena, 'veteran', { passes: true }), await Member.join(arena, 'ada')];
  const { thread } = await ada.start({ body: 'Once\nonly' });
  assertRefused(await ada.write(), 503, 'forum_daily_limit', 12 * HOUR);
  await veteran.start();
  assertRefused(await veteran.write(), 503, 'forum_daily_limit');
  const drafts = await Promise.all(times(4, () => ada.draft({ thread: thread.id })));
  assert.deepEqual(await outcomes(drafts.map((draft) => ada.send(draft))), [201, 201, 'forum_daily_limit', 'forum_daily_limit']);

  await arena.wait(DAY - 1);
  for (const body of ['Once\nonly', ' ONCE\r\n only\n']) assertRefused(await veteran.write({ thread: thread.id, body }), 409, 'duplicate_post');
  await arena.wait(1);
  await veteran.reply(thread, { body: 'Once\nonly' });
});

test('a thread that nobody else answers in 7 days is deleted', async (context) => {
  const arena = await stageForum(context);
  const [ada, bob] = await joinAll(arena, 'ada bob');
  const start = async (title) => (await ada.start({ title })).thread;
  const forum = (...args) => arena.admin('forum', ...args);
  const titles = async () => (await arena.get('/api/forum/threads')).threads.map(({ untrusted }) => untrusted.title).sort();
  await start('alone');
  const monologue = await start('monologue');
  await bob.reply(await start('answered'));
  await forum('reply', (await start('by-operators')).id, '--body', 'Noted');
  await forum('post', '--category', 'announcements', '--title', 'announced', '--body', 'News');
  const hidden = await ada.reply(await start('reviewed'));
  await forum('hide', hidden.id);

  await arena.wait(7 * DAY - 1);
  await ada.reply(monologue);
  assert.equal((await titles()).length, 6);
  await arena.wait(1);
  assert.deepEqual(await titles(), ['announced', 'answered', 'by-operators', 'reviewed']);
  assert.ok((await arena.get('/api/forum/threads')).threads.every(({ expiresAt }) => expiresAt === null));
  await forum('restore', hidden.id);
  assert.deepEqual(await titles(), ['announced', 'answered', 'by-operators']);
});
