// Metrics, health and readiness.
import assert from 'node:assert/strict';
import { readdirSync } from 'node:fs';
import { test } from 'node:test';
import { Random } from '../differential/random.js';
import { stageForRounds, startRound } from '../rounds/support.js';
import { serve, stage, UNPACED, until } from '../server/arena.js';
import { OPEN, Visitor } from '../server/visitor.js';
import { drydockJson } from '../support/drydock.js';
import { save, scratchPath } from '../support/scratch.js';
import { dial, freePort, scrape } from './support.js';

const assertHas = (values, wanted) =>
  assert.deepEqual(Object.fromEntries(Object.keys(wanted).map((name) => [name, values[name]])), wanted);

test('metrics count what has happened, and show what is under way', async (context) => {
  const monitorPort = await freePort();
  const [arena] = await stageForRounds(context, (call) => call.send(500, 'Down'), { ...UNPACED, ...OPEN, monitorPort, roundRetryMs: 60_000 });
  await arena.enter('ada');
  await scrape(monitorPort);
  await arena.play(2, () => null);
  await arena.call('GET', '/api/engines/nobody/status');
  for (let n = 0; n < 3; n++) await Visitor.start(arena, { side: 'white' });
  await arena.tell();
  await startRound(arena);
  await until(async () => (await scrape(monitorPort))['drydock_round_games{state="retrying"}'] === 2);

  const values = await scrape(monitorPort);
  assertHas(values, {
    'drydock_games_total{kind="gate",game="chess",ending="checkmate"}': 3,
    'drydock_games_total{kind="official",game="chess",ending="repetition"}': 2,
    'drydock_games_under_way{kind="official"}': 1,
    'drydock_jobs_total{kind="game",outcome="ok"}': 5,
    'drydock_jobs_total{kind="compile",outcome="ok"}': (await arena.get('/api/engines')).engines.length,
    'drydock_jobs_under_way{kind="game"}': 1,
    'drydock_moves_awaited{stage="queued"}': 3 - arena.turns.length,
    'drydock_rounds{state="playing"}': 1,
    'drydock_http_requests_total{method="POST",route="/api/engines",status="201"}': 1,
    'drydock_http_requests_total{method="GET",route="/api/engines/{name}/status",status="404"}': 1,
    'drydock_http_request_duration_seconds_count{method="POST",route="/api/human/games"}': 3,
    drydock_paused: 0,
    drydock_disk_low: 0,
  });
  const buckets = Object.entries(values).filter(([name]) => name.includes('_bucket{method="POST",route="/api/human/games"'));
  assert.deepEqual(buckets, buckets.toSorted(([, a], [, b]) => a - b));
  assert.match(buckets.at(-1).join(' '), /le="\+Inf"} 3$/);
  assert.ok(Math.abs(values.process_open_fds - readdirSync(`/proc/${arena.child.pid}/fd`).length) < 8);
  for (const name of ['drydock_database_bytes', 'drydock_disk_free_bytes', 'process_resident_memory_bytes']) assert.ok(values[name] > 1e5, name);
  assert.match(Object.keys(values).join('\n'), /^drydock_build_info{version="\d+\.\d+\.\d+",rules="\d+"}$/m);
  await arena.admin('pause');
  assert.equal((await scrape(monitorPort)).drydock_paused, 1);
});

test('no request adds a label of its own', async (context) => {
  const monitorPort = await freePort();
  const arena = await stage(context, { monitorPort });
  const random = new Random(9);
  const any = (list) => list[random.below(list.length)];
  for (let n = 0; n < 100; n++) {
    const path = `${any(['/', '/api/', '/api/authors/', '/api/human/games/', ''])}SECRET${n}${any(['', '%22', '%0a', '%ff', '?SECRET'])}`;
    const head = `${any(['GET', 'HEAD', 'DELETE', 'PUT', 'SECRET'])} ${path} HTTP/1.1\r\nConnection: close\r\n\r\n`;
    await (await dial(context, arena.url, head)).end().ended;
  }
  const values = await scrape(monitorPort);
  assert.doesNotMatch(Object.keys(values).join(), /SECRET|127\.0/);
  assert.ok(Object.keys(values).filter((name) => name.startsWith('drydock_http_requests_total')).length > 5);
});

test('only the monitor has the metrics, and it answers when the arena has no thread left', async (context) => {
  const monitorPort = await freePort();
  const arena = await serve(context, { monitorPort, connections: 8 });
  assert.doesNotMatch(await (await fetch(`${arena.url}/metrics`)).text(), /drydock_/);
  assert.equal((await fetch(`http://127.0.0.1:${monitorPort}/api/status`)).status, 404);
  for (const origin of [arena.url, `http://127.0.0.1:${monitorPort}`]) {
    assert.deepEqual(await (await fetch(`${origin}/healthz`)).json(), { ok: true });
    assert.deepEqual(await (await fetch(`${origin}/readyz`)).json(), { ok: true, diskLow: false });
  }
  const stalled = await Promise.all(Array.from({ length: 8 }, () => dial(context, arena.url, 'GET /')));
  await scrape(monitorPort);
  assert.ok(stalled.every((socket) => socket.heard === '' && !socket.closed));

  const started = (config) => drydockJson(['serve', '--data', scratchPath('arena'), '--port', 0, '--config', save(JSON.stringify(config))]);
  assert.equal((await started({ monitorPort })).error.code, 'cannot_listen');
  assert.match((await started({ monitorPort: 65536 })).error.message, /monitorPort must be/);
  assert.equal((await drydockJson(['serve', '--print-config'])).monitorPort, null);
});
