// Measures reads that miss the cache, in a forum of 100,000 posts: node bench/forum.ts

import { mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { any, numbers, serve, timeUncached } from './served.ts';

const POSTS = 100_000;
const AUTHORS = 1000;
// Every other post is in one of these, and is of the greatest length, in Japanese.
const LONG_THREADS = 200;
const THREADS = LONG_THREADS + 10_000;

// The posts of a thread lie far apart, as they do when many threads are active.
function fill(data: string): void {
  using database = new DatabaseSync(join(data, 'arena.db'));
  database.exec(`PRAGMA synchronous = OFF; BEGIN;
    UPDATE engines SET compiled_at = 0;
    ${numbers(AUTHORS)} INSERT INTO authors (name, public_key, created_at) SELECT 'author-' || i, i, 0 FROM n;
    ${numbers(THREADS)} INSERT INTO threads (category) SELECT iif(i % 500 = 0, 'announcements', 'bugs') FROM n;
    ${numbers(POSTS)}, placed AS (SELECT i, 1 + iif(i % 2, i / 2 % ${LONG_THREADS}, ${LONG_THREADS} + i / 2 % ${THREADS - LONG_THREADS}) thread FROM n)
      INSERT INTO posts (thread, number, author, created_at, engine, body)
      SELECT thread, row_number() OVER (PARTITION BY thread ORDER BY i), 1 + i % ${AUTHORS}, i, 1,
        iif(i % 2, replace(hex(zeroblob(2000)), '0', '棋'), hex(randomblob(200))) FROM placed ORDER BY i;
    UPDATE posts SET title = 'Thread ' || thread WHERE number = 1;
    UPDATE threads SET (posts, last_post, last_post_at) = (SELECT count(*), max(id), max(created_at) FROM posts WHERE thread = threads.id);
    COMMIT`);
}

const data = mkdtempSync(join(tmpdir(), 'drydock-bench-'));
try {
  await (await serve(data)).stop();
  fill(data);
  const arena = await serve(data);
  await timeUncached(arena.port, {
    'the first 50 threads': () => 'forum/threads?limit=50&',
    'later threads': () => `forum/threads?limit=50&before=${POSTS - any(THREADS)}&`,
    'a rare category': () => 'forum/threads?limit=50&category=announcements&',
    'a short thread': () => `forum/threads/${THREADS - any(THREADS - LONG_THREADS)}?`,
    '50 longest posts': () => `forum/threads/${1 + any(LONG_THREADS)}?after=${any(0.8 * POSTS)}&`,
  }).finally(arena.stop);
} finally {
  rmSync(data, { recursive: true });
}
