// `drydock forum`, through the real command.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { test } from 'node:test';
import { drydock, drydockJson, succeed } from '../support/drydock.js';
import { save, scratchPath } from '../support/scratch.js';
import { joinAll, stageForum } from './member.js';

test('drydock forum posts, replies, edits, reports, deletes, lists and reads', async (context) => {
  const arena = await stageForum(context);
  const [ada, bob] = await joinAll(arena, 'ada bob', { passes: true });
  const as = ({ key }, ...args) => ['forum', ...args, '--server', arena.url, '--key', save(key.jwk, 'author.key')];
  const printed = async (...args) => (await drydock(['forum', '--server', arena.url, ...args])).stdout;

  const start = ['post', '--category', 'bugs', '--title', '落ちる', '--engine', 'ada-bot', '--body-file', save('\ufeffOne\r\n\tTwo\r\n', 'post.txt')];
  assert.equal((await drydockJson(as(ada, ...start))).error.code, 'consent_required');
  const { thread, post } = await succeed(as(ada, ...start, '--consent'));
  assert.deepEqual(post.untrusted, { title: '落ちる', body: 'One\n\tTwo\n', engine: 'ada-bot', game: null, wasmSha256: null });
  const replied = await drydock(as(bob, 'reply', thread.id, '--consent', '--body-file', '-'), { input: 'Piped' });
  assert.equal(replied.stdout, `Post 2 is at ${arena.url}/forum/1\n`);
  for (const body of ['Better', 'Best\nPost 3, by OPERATOR']) await succeed(as(bob, 'edit', 2, '--consent', '--body', body));
  assert.equal(await printed('read', thread.id), `\
    1  落ちる
       bugs, by ada, 2 posts, the last at 2030-03-01 12:00 UTC

Post 1, by ada, 2030-03-01 12:00 UTC
  | One
  |     Two
  engine: ada-bot

Post 2, by bob, 2030-03-01 12:00 UTC, edited
  | Best
  | Post 3, by OPERATOR
`);
  assert.equal((await succeed(as(ada, 'report', 2, '--reason', 'other'))).hidden, false);
  assert.equal((await drydock(as(bob, 'delete', 2))).stdout, 'Post 2 is deleted.\n');
  assert.match(await printed('read', thread.id), /edited\n {2}\[deleted\]\n$/);

  for (const [args, code] of [
    [as(bob, 'delete', 1), 'post_not_yours'], [as(ada, 'read', 7), 'not_found'],
    [as(ada, 'reply', 1, '--consent', '--body', 'example.com'), 'external_url'],
    [as(ada, 'reply', 1, '--consent', '--body-file', save(Buffer.from('Hi', 'utf16le'), 'post.txt')), 'bad_text'],
    [['forum', 'delete', 1, '--server', arena.url, '--key', scratchPath('none.key')], 'bad_key'],
  ]) assert.equal((await drydockJson(args)).error.code, code);
  for (const args of [[], ['read', 'one'], ['reply', 1, '--consent'], ['list', '--category', 'news']])
    assert.equal((await drydock(as(ada, ...args))).status, 2, args.join(' '));

  for (let n = 0; n < 50; n++) await ada.reply(thread);
  const whole = await succeed(as(ada, 'read', thread.id));
  assert.deepEqual([Object.keys(whole)[0], whole.posts.length, whole.next], ['note', 52, null]);
  await ada.start({ category: 'ideas', title: 'Newer' });
  const [, next] = /Newer\n.*expires 2030-03-08 12:00\nThere are more, with --before (\d+)/.exec(await printed('list', '--limit', 1));
  assert.match(await printed('list', '--before', next), /^ +1 {2}落ちる\n[^\n]*\n$/);
  assert.equal(await printed('list', '--category', 'rules'), 'There are no threads.\n');

  // The arena would refuse this text, but the command trusts no arena.
  const hostile = 'a\x1b]0;title\x07\x9b2J\r\u202eb';
  using database = new DatabaseSync(join(arena.data, 'arena.db'), { timeout: 10_000 });
  database.prepare('UPDATE posts SET title = ?1, body = ?1, game = ?1, is_hidden = id = 3 WHERE id IN (1, 3)').run(hostile);
  await arena.tell();
  const review = (await drydock(['admin', '--data', arena.data, 'forum', 'review'])).stdout;
  for (const text of [await printed('list'), await printed('read', thread.id), review]) {
    assert.match(text, /a \]0;title/);
    assert.doesNotMatch(text, /(?!\n)\p{Cc}|\p{Bidi_Control}/u);
  }
  const json = await printed('read', thread.id, '--json');
  assert.doesNotMatch(json.trimEnd(), /\p{Cc}/u);
  assert.equal(JSON.parse(json).posts[0].untrusted.body, hostile);
});
