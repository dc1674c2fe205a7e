// How the files of the site are served. The pages themselves are tested in tests/site.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { rmSync, symlinkSync } from 'node:fs';
import { get } from 'node:http';
import { buffer } from 'node:stream/consumers';
import { test } from 'node:test';
import { gunzipSync } from 'node:zlib';
import { Random, times } from '../differential/random.js';
import { stage } from './arena.js';

// Unlike fetch, this neither tidies the path nor expands the body.
async function read(arena, path, headers = {}) {
  const [response] = await once(get(arena.url, { path, headers }), 'response');
  const body = await buffer(response);
  return { status: response.statusCode, headers: response.headers, body, text: String(body) };
}

test('each page is at its address, and the site may be missing or rebuilt', async (context) => {
  const arena = await stage(context);
  assert.match((await read(arena, '/')).text, /^# Entering this arena/);
  assert.equal((await read(arena, '/play', { Accept: 'text/html' })).status, 404);

  const files = {
    '/': 'index.html', '/play?engine=x': 'play.html', '/g/0a1b': 'g.html', '/e/removed.7': 'e.html', '/a/%3Cb%3E': 'a.html',
    '/forum': 'forum.html', '/forum/12': 'thread.html', '/sponsors': 'sponsors.html', '/rounds': 'rounds.html', '/rounds/3': 'round.html',
    '/spec/ja/': 'spec/ja/index.html', '/tools/arena.mjs': 'tools/arena.mjs',
  };
  for (const name of [...Object.values(files), '404.html']) arena.putOnSite(name);
  for (const [path, name] of Object.entries(files)) {
    const { text, headers } = await read(arena, path);
    assert.deepEqual([text, headers['x-robots-tag']], [name, path.startsWith('/forum') ? 'noindex' : undefined]);
  }
  for (const [path, meant] of [['/spec/ja', '/spec/ja/'], ['/play/', '/play'], ['/forum/', '/forum'], ['/e/scout/', '/e/scout']]) {
    const moved = await read(arena, path);
    assert.deepEqual([moved.status, moved.headers.location], [308, meant]);
  }
  for (const path of ['/nothing', '/g/', '/g/a/b', '/tools', '/tools/']) {
    const { status, text } = await read(arena, path, { Accept: 'text/html' });
    assert.deepEqual([status, text], [404, '404.html'], path);
  }
  assert.match((await read(arena, '/api/nothing', { Accept: 'text/html' })).text, /"not_found"/);

  const held = { 'If-None-Match': (await read(arena, '/')).headers.etag };
  assert.equal((await read(arena, '/', held)).status, 304);
  rmSync(arena.site, { recursive: true });
  assert.equal((await read(arena, '/play')).status, 404);
  arena.putOnSite('index.html', 'rebuilt');
  assert.equal((await read(arena, '/', held)).text, 'rebuilt');
});

test('no path leaves the site\'s folder', async (context) => {
  const arena = await stage(context);
  for (const name of ['assets/a.js', '.hidden', '../outside.txt']) arena.putOnSite(name);
  symlinkSync('../outside.txt', `${arena.site}/link.txt`);
  symlinkSync('..', `${arena.site}/up`);
  const random = new Random(6);
  const steps = ['..', '%2e%2e', '.', '', 'assets', 'up', '..%2f', '..%5c', '%00', 'g'];
  const paths = times(300, () => `/${times(random.below(4), () => `${steps[random.below(steps.length)]}/`).join('')}outside.txt`);
  for (const path of [...paths, '/link.txt', '/.hidden', `/${arena.site}/../outside.txt`, '/assets/a.js%00'])
    assert.equal((await read(arena, path)).status, 404, path);
});

test('pages get a strict policy, and assets are compressed and kept', async (context) => {
  const arena = await stage(context);
  const script = 'export {};\n'.repeat(500);
  for (const name of ['index.html', 'try.html', 'join.html', 'play.html', 'assets/core.wasm']) arena.putOnSite(name);
  arena.putOnSite('assets/worker.js', script);
  for (const [path, isIsolated] of [['/', false], ['/play', false], ['/try', true], ['/join', true], ['/try.html', true], ['/assets/worker.js', true]]) {
    const { headers } = await read(arena, path);
    const policy = headers['content-security-policy'];
    assert.match(policy, /^default-src 'self';.*frame-ancestors 'none'/);
    assert.doesNotMatch(policy, /'unsafe-|https?:|data:|\*/);
    assert.deepEqual([policy.includes("'wasm-unsafe-eval'"), headers['cross-origin-embedder-policy'] === 'require-corp'], [isIsolated, isIsolated]);
    assert.deepEqual([headers['cross-origin-opener-policy'], headers['x-content-type-options']], ['same-origin', 'nosniff']);
    assert.equal(headers['cache-control'], path.startsWith('/assets/') ? 'public, max-age=31536000, immutable' : 'no-cache');
  }
  assert.equal((await read(arena, '/assets/core.wasm')).headers['content-type'], 'application/wasm');
  const packed = await read(arena, '/assets/worker.js', { 'Accept-Encoding': 'zstd, GZIP; q=0.5' });
  assert.deepEqual([String(gunzipSync(packed.body)), packed.headers['content-encoding'], packed.headers.vary], [script, 'gzip', 'Accept-Encoding']);
  assert.equal((await read(arena, '/assets/worker.js', { 'Accept-Encoding': 'zstd, gzip;q=0.0' })).text, script);
});
