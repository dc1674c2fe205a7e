// Reports, and what the operators do.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { HOUR } from './arena.js';
import { assertRefused, newAddress } from './client.js';
import { accepted, joinAll, Member, readThread, stageForum } from './member.js';

test('three authors on three networks hide a post until the operators review it', async (context) => {
  const arena = await stageForum(context);
  const [ada, bob, cy, dee] = await joinAll(arena, 'ada bob cy dee', { passes: true });
  const spammer = await Member.join(arena, 'spammer');
  const { thread, post } = await spammer.start({ title: 'Cheap', body: 'Buy now' });
  const own = (await ada.start()).post;
  assertRefused(await spammer.report(own), 403, 'forum_report_needs_gate');
  assertRefused(await new Member(arena).report(post), 403, 'forum_authors_only');
  assertRefused(await ada.report(own), 400, 'bad_request');
  assertRefused(await ada.report(post, 'dull'), 400, 'bad_request');

  bob.from = ada.from;
  for (const reporter of [ada, bob, cy]) assert.equal(accepted(await reporter.report(post)).hidden, false);
  ada.from = newAddress();
  assertRefused(await ada.report(post, 'abuse'), 409, 'already_reported');
  assert.equal(accepted(await dee.report(post, 'other')).hidden, true);
  const page = await readThread(arena, thread);
  assert.deepEqual([page.thread.state, page.thread.locked, page.posts[0].state], ['hidden', true, 'hidden']);
  for (const path of ['threads', `threads/${thread.id}`, `posts/${post.id}`])
    assert.doesNotMatch(JSON.stringify(await arena.get(`/api/forum/${path}`)), /Cheap|Buy/);
  for (const refusal of [await spammer.delete(post), await spammer.edit(post)]) assertRefused(refusal, 409, 'post_under_review');
  assertRefused(await ada.write({ thread: thread.id }), 409, 'thread_locked');

  const { posts: [listed], message } = await arena.admin('forum', 'review');
  assert.deepEqual([listed.id, listed.hidden, listed.untrusted, listed.reports.at(-1)],
    [post.id, true, { title: 'Cheap', body: 'Buy now' }, { author: 'dee', reason: 'other' }]);
  assert.match(message, /by spammer, hidden\n[^]*\| Buy now/);
  await arena.admin('forum', 'restore', post.id);
  assert.deepEqual([(await readThread(arena, thread)).posts, (await arena.admin('forum', 'review')).posts], [[post], []]);
  assertRefused(await dee.report(post, 'other'), 409, 'already_reported');

  // Nor can a hidden reply be made to vanish with its thread.
  const reply = await spammer.reply(thread);
  await arena.admin('forum', 'hide', reply.id);
  assertRefused(await spammer.delete(post), 409, 'post_under_review');
  await arena.admin('forum', 'delete', reply.id);
  assert.equal((await readThread(arena, thread)).posts[1].state, 'deleted');
  assert.equal((await arena.admin('forum', 'restore', reply.id)).error.code, 'post_deleted');
  accepted(await spammer.delete(post));
});

test('a network sends 10 reports a day', async (context) => {
  const arena = await stageForum(context);
  const [ada, bob] = await joinAll(arena, 'ada bob', { passes: true });
  for (let n = 0; n < 10; n++) {
    const { post } = await bob.start();
    accepted(await ada.report(post));
    accepted(await bob.delete(post));
  }
  const { post } = await bob.start();
  assertRefused(await ada.report(post), 429, 'forum_report_limit', 12 * HOUR);
  await arena.wait(12 * HOUR);
  accepted(await ada.report(post));
});

test('the operators announce, lock, close and delete', async (context) => {
  const arena = await stageForum(context);
  const ada = await Member.join(arena, 'ada');
  const forum = (...args) => arena.admin('forum', ...args);
  const thread = { id: (await forum('post', '--category', 'announcements', '--title', 'Open', '--body', 'Welcome', '--engine', 'ada-bot')).thread };
  const reply = await ada.reply(thread);
  const [first] = (await readThread(arena, thread)).posts;
  assert.deepEqual([first.operator, first.author, first.editableUntil, first.untrusted.engine], [true, null, null, 'ada-bot']);
  assertRefused(await ada.delete(first), 403, 'post_not_yours');
  assert.equal((await forum('reply', thread.id, '--body', 'See example.com')).error.code, 'external_url');

  for (const [shut, open, http, code] of [
    [['lock', thread.id], ['unlock', thread.id], 409, 'thread_locked'], [['close'], ['open'], 503, 'forum_closed'],
  ]) {
    const spare = await ada.reply(thread);
    await forum(...shut);
    const page = await readThread(arena, thread);
    assert.deepEqual([page.thread.locked, page.open], [http === 409, http === 409]);
    for (const refusal of [await ada.write({ thread: thread.id }), await ada.edit(reply)]) assertRefused(refusal, http, code);
    assert.ok((await forum('reply', thread.id, '--body', 'The last word')).ok);
    accepted(await ada.delete(spare));
    await forum(...open);
  }
  accepted(await ada.edit(reply));

  await forum('delete-thread', thread.id);
  assert.deepEqual((await arena.get('/api/forum/threads')).threads, []);
  for (const args of [['hide', reply.id], ['lock', thread.id], ['reply', thread.id, '--body', 'Gone']])
    assert.equal((await forum(...args)).error.code, 'not_found');
});
