import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { Random, times } from '../differential/random.js';
import { bundled } from '../support/engines.js';
import { DAY, HOUR, MINUTE, SECOND, stage, UNPACED, until } from './arena.js';
import { assertRefused, Key, sha256, variantOf } from './client.js';

const VOID = { reason: 'void', error: 'sandbox_failed', plies: 0 };
const isGate = ({ black, white }) => /squire/.test(black + white);
const has = (name) => ({ black, white }) => black === name || white === name;
const sideOf = (job, name) => job.black === name ? 'black' : 'white';

test('the gate needs a win and no loss in three games', async (context) => {
  const arena = await stage(context);
  const rows = [
    ['drawer', [null, null, null], 'failed', 'gate_all_draws'],
    ['loser', ['loser', 'squire-chess'], 'failed', 'gate_failed'],
    ['crasher', [['squire-chess', { reason: 'crash' }]], 'failed', 'gate_failed'],
    ['winner', [null, 'winner', null], 'passed', undefined],
  ];
  for (const [name, winners, state, code] of rows) {
    await arena.register(name);
    await arena.tell();
    const before = await arena.status(name);
    assert.deepEqual([before.gate.reason.code, before.rating.unrated.code], ['gate_in_progress', 'gate_pending']);
    const games = await arena.play(winners.length, (_, n) => winners[n - 1]);
    assert.deepEqual(games.map((job) => sideOf(job, name)), ['black', 'white', 'black'].slice(0, winners.length));
    const { gate, retired, rating, record } = await arena.status(name);
    assert.deepEqual([gate.state, gate.reason?.code, gate.games, record.games], [state, code, winners.length, 0]);
    assert.deepEqual([retired?.reason, rating.unrated.code], code ? ['gate_failed', 'gate_failed'] : [undefined, 'no_games_yet']);
    if (name === 'drawer') await arena.wait(2 * DAY);
  }
  const board = await arena.get('/api/leaderboard');
  assert.deepEqual([board.fallen, board.gamesLost], [{ total: 3, first: '2030-03-01', perDay: [1, 0, 2] }, 0]);
  assert.equal((await arena.get('/api/fallen/chess/2')).name, 'loser');
  for (const path of ['chess/4', 'shogi/1', 'chess/x']) assertRefused(await arena.call('GET', `/api/fallen/${path}`), 404, 'not_found');
  assert.deepEqual((await arena.get('/api/games')).games, []);
  assert.equal((await arena.get('/api/games?kind=gate')).games.length, 9);
});

test('the gate has 24 hours, in which the arena\'s own delays do not count', async (context) => {
  const arena = await stage(context);
  const wasm = variantOf();
  const reason = async () => (await arena.status('queued')).gate.reason.code;
  await arena.register('hog');
  await arena.tell({ hold: sha256(wasm) });
  await arena.register('queued', { wasm, game: 'shogi' });
  await arena.wait(2 * DAY);
  await arena.tell({ finishBuild: true });
  await arena.wait(23 * HOUR);

  await arena.admin('pause');
  await arena.wait(2 * DAY);
  await arena.admin('resume');
  await arena.stop();
  arena.time += 2 * DAY;
  await arena.open();
  await arena.admin('remove', 'squire-shogi');
  await arena.wait(2 * DAY);
  assert.equal(await reason(), 'baseline_unavailable');
  await arena.admin('reference', 'squire-shogi', bundled('squire-shogi'));

  await arena.wait(HOUR - MINUTE);
  assert.equal(await reason(), 'waiting_for_gate_game');
  await arena.wait(MINUTE);
  assert.equal(await reason(), 'gate_timed_out');
  assert.equal((await arena.status('hog')).gate.state, 'pending');
});

test('official games start 90 s apart, and gate games between them at once', async (context) => {
  const arena = await stage(context);
  await arena.enter('first');
  assert.equal((await arena.play(9, () => null)).length, 1);
  await arena.register('second');
  assert.deepEqual((await arena.play(9, () => 'second')).map(isGate), [true, true, true]);
  assert.deepEqual(await arena.wait(90 * SECOND - 1), []);
  await arena.register('third');
  await arena.wait(1);
  assert.deepEqual((await arena.play(9, () => 'third')).map(isGate), [true, false, true, true]);
});

test('past the hour\'s games, gates wait', async (context) => {
  const arena = await stage(context, { gamesPerHour: 2 });
  for (const name of ['one', 'two', 'three']) await arena.register(name);
  assert.equal((await arena.play(9, () => 'squire-chess')).length, 2);
  assert.deepEqual(await arena.wait(HOUR - 1), []);
  assert.equal((await arena.wait(1)).length, 1);
});

test('an engine has 100 games in 24 hours, and 20 against one opponent', async (context) => {
  const arena = await stage(context, { gameIntervalSeconds: 0, gamesPerHour: null, targetMargin: 5, workers: 3 });
  const names = times(6, (n) => `engine-${n}`);
  for (const name of names) await arena.enter(name);
  await arena.play(999, (job, n) => n % 3 === 0 ? job.white : job.black);
  for (const name of names) {
    const { opponents } = await arena.get(`/api/engines/${name}/profile`);
    assert.ok(opponents.every(({ games }) => games <= 20));
  }
  const counts = await Promise.all(names.map(async (name) => (await arena.status(name)).official.gamesLast24h));
  assert.equal(Math.max(...counts), 100);
  assert.deepEqual(await arena.wait(DAY - 1), []);
  assert.equal((await arena.wait(SECOND)).length, 3);
});

test('games go on until the margins are about 70, with colours in turn, and resume for a newcomer', async (context) => {
  const arena = await stage(context, { ...UNPACED, workers: 2 });
  const truth = { 'sentinel-chess': 1200, 'squire-chess': 400, 'aa': 1300, 'bb': 1150, 'cc': 1450 };
  const random = new Random(1);
  const judge = ({ black, white }) => random.word() / 2 ** 32 < 1 / (1 + 10 ** ((truth[white] - truth[black]) / 400)) ? black : white;
  for (const name of ['aa', 'bb', 'cc']) await arena.enter(name);
  assert.ok((await arena.play(999, judge)).length < 500);

  const { overall, counts, gamesLost } = await arena.get('/api/leaderboard');
  assert.deepEqual(overall.map(({ rank }) => rank), [1, 2, 3, 4, null]);
  assert.deepEqual([overall[4].name, overall[4].rate, overall[3].next, counts], ['squire-chess', null, null, { overall: 4 }]);
  for (const { name, rate, error95 } of overall.slice(0, 4))
    assert.ok(error95 <= 75 && Math.abs(rate - truth[name]) <= 1.5 * error95, `${name} has ${rate} ±${error95}`);
  assert.ok(Math.abs(overall[0].next.diff - overall[0].rate + overall[1].rate) < 0.2);
  assert.equal(gamesLost, overall.reduce((sum, { wins }) => sum + wins, 0));
  const { games } = await arena.get('/api/games?engine=aa&limit=200');
  assert.ok(Math.abs(2 * games.filter(({ side }) => side === 'black').length - games.length) <= 3);
  await arena.enter('dd');
  assert.ok(await arena.jobOf('dd'));
});

test('a rating is provisional until 15 games, a win and a loss', async (context) => {
  const arena = await stage(context, UNPACED);
  const need = async (name) => (await arena.status(name)).rating.provisional?.code;
  await arena.enter('strong');
  await arena.play(14, () => 'strong');
  assert.equal(await need('strong'), 'needs_games');
  await arena.play(1, () => 'strong');
  assert.equal(await need('strong'), 'needs_a_loss');
  assert.deepEqual((await arena.get('/api/leaderboard')).overall.map(({ rank, provisional }) => [rank, provisional]),
    [[null, true], [1, false], [null, false]]);
  await arena.play(1, () => null);
  assert.equal(await need('strong'), 'needs_a_loss');
  await arena.play(1, () => null);
  assert.equal((await arena.status('strong')).rating.rank, 1);

  await arena.admin('remove', 'strong');
  await arena.enter('weak');
  await arena.play(16, (job) => isGate(job) ? 'squire-chess' : 'sentinel-chess');
  assert.equal(await need('weak'), 'needs_a_win');
  await arena.wait(DAY + SECOND);
  await arena.play(2, (job) => isGate(job) ? 'weak' : 'sentinel-chess');
  assert.equal((await arena.status('weak')).rating.rank, 3);
});

test('an engine that costs over twice the median is paired later, but still plays', async (context) => {
  const arena = await stage(context, UNPACED);
  const names = ['dear', 'cheap-1', 'cheap-2', 'cheap-3'];
  for (const name of names) await arena.register(name);
  const judge = (job) => [isGate(job) ? job[sideOf(job, 'squire-chess') === 'black' ? 'white' : 'black'] : null,
    has('dear')(job) ? { [`${sideOf(job, 'dear')}Cost`]: 50_000 } : {}];
  await arena.play(100, judge);
  const games = async (name) => (await arena.status(name)).record.games;
  assert.ok(await games('dear') < await games('cheap-2') / 2);
  await arena.play(999, judge);
  assert.ok((await arena.status('dear')).rating.error95 <= 75);
});

test('three crashes retire an engine and flag its author; an early one is not rated', async (context) => {
  const arena = await stage(context, UNPACED);
  await arena.enter('shaky', { key: new Key(), author: 'ada' });
  const loss = (reason, plies) => arena.play(1, () => ['sentinel-chess', { reason, plies }]);
  await loss('timeout', 4);
  await loss('crash', 30);
  await loss('crash', 31);
  await arena.play(1, () => 'shaky');
  assert.equal((await arena.status('shaky')).active, true);
  await loss('crash', 0);
  const { retired, record, author, rating } = await arena.status('shaky');
  assert.deepEqual([retired.reason, record, author.reason.code], ['abnormal_endings', { games: 3, wins: 1, draws: 0, losses: 2 }, 'flagged']);
  assert.ok(rating.rate < 1200);
  assert.deepEqual([arena.jobs, (await arena.get('/api/fallen/chess/1')).name], [[], 'shaky']);
});

test('a reference engine that crashes rests, and is never retired', async (context) => {
  const arena = await stage(context, UNPACED);
  await arena.enter('lucky');
  for (let crashes = 0; crashes < 4; crashes++) {
    while (!await arena.jobOf('sentinel-chess')) await arena.play(1, () => 'lucky');
    await arena.play(1, () => ['lucky', { reason: 'crash', plies: 0 }]);
    assert.equal(await arena.jobOf('sentinel-chess'), undefined);
    await arena.wait(5 * MINUTE);
  }
  assert.equal((await arena.status('sentinel-chess')).active, true);
});

test('a game that fails is tried three times and then void, and a result counts once', async (context) => {
  const arena = await stage(context);
  await arena.register('unlucky');
  const job = await arena.jobOf('unlucky');
  for (let tries = 0; tries < 2; tries++) {
    assert.deepEqual(await arena.finish(job, null, VOID), []);
    assert.deepEqual(await arena.wait(30 * SECOND), [job]);
  }
  await arena.register('healthy');
  await arena.finish(job, null, VOID);
  assert.deepEqual((await arena.play(9, () => 'squire-chess')).map(has('healthy')), [true]);
  const [next] = await arena.wait(5 * MINUTE);
  assert.equal((await arena.get(`/api/games/${job.id}/record`)).result.reason, 'void');
  await arena.stop();
  assert.deepEqual((await arena.open()).jobs, [next]);
  await arena.finish(next, 'unlucky', { times: 2 });
  const { gate } = await arena.status('unlucky');
  assert.deepEqual([gate.games, gate.results.map(({ result }) => result)], [1, ['win', 'void']]);
});

test('three voids by the CPU guard suspend that engine until it is reinstated', async (context) => {
  const arena = await stage(context, UNPACED);
  await arena.enter('slow');
  assert.equal((await arena.play(9, (job) => [null, { ...VOID, error: 'cpu_guard', side: sideOf(job, 'slow') }])).length, 3);
  const { official, active, record } = await arena.status('slow');
  assert.deepEqual([official.suspended, active, record.games], [true, true, 0]);
  assert.equal((await arena.status('sentinel-chess')).official.suspended, false);
  await arena.admin('reinstate', 'slow');
  assert.ok(await arena.jobOf('slow'));
});

test('a pause lets a game finish and reads go on; an automatic one ends at midnight', async (context) => {
  const arena = await stage(context, { ...UNPACED, pauseAfterGames: 6, pauseAfterCpuHours: 1 });
  const state = async () => {
    const { paused, reason, resumesAt } = await arena.get('/api/status');
    return [paused, reason?.code, resumesAt];
  };
  await arena.enter('player');
  await arena.admin('pause', '--reason', 'Moving house');
  assert.equal((await arena.play(9, () => null)).length, 1);
  assert.deepEqual([await state(), (await arena.status('player')).official.paused], [[true, 'operators', null], true]);
  assertRefused(await arena.apply('late'), 503, 'arena_paused');
  assertRefused(await arena.call('POST', '/api/check', { body: variantOf() }), 503, 'arena_paused');
  await arena.admin('resume');

  assert.equal((await arena.play(9, () => null)).length, 2);
  assert.deepEqual(await state(), [true, 'daily_games', '2030-03-02T00:00:00.000Z']);
  assertRefused(await arena.apply('late'), 503, 'arena_paused', 12 * HOUR);
  await arena.wait(12 * HOUR);
  assert.equal((await arena.play(9, () => [null, { blackCost: 2e12 }])).length, 2);
  assert.deepEqual(await state(), [true, 'daily_cpu', '2030-03-03T00:00:00.000Z']);
});

test('the warden stands on its link, and a replaced reference starts afresh', async (context) => {
  const arena = await stage(context, UNPACED);
  const board = async () => (await arena.get('/api/leaderboard?game=shogi')).overall
    .map(({ name, rank, rate, error95 }) => [name, rank, rate, error95]);
  assert.deepEqual(await board(), [['warden-shogi', 1, 1508, 97], ['sentinel-shogi', 2, 1200, 0], ['squire-shogi', null, null, null]]);
  assert.equal((await arena.admin('reference', 'warden-shogi', bundled('squire-chess'))).error.code, 'no_handshake');
  await arena.admin('reference', 'warden-shogi', bundled('sentinel-shogi'));
  assert.equal((await board()).length, 2);
  await arena.admin('link', 'warden-shogi', 'sentinel-shogi', '-50', 40);
  assert.deepEqual((await board())[1], ['warden-shogi', 2, 1150, 40]);

  await arena.enter('veteran');
  await arena.play(5, () => 'veteran');
  await arena.admin('reference', 'sentinel-chess', bundled('starter-chess'));
  const group = async () => (await arena.get('/api/leaderboard')).overall.find(({ name }) => name === 'veteran').group;
  assert.equal(await group(), 1);
  await arena.play(2, () => null);
  assert.equal(await group(), 0);
  assert.equal((await arena.get('/api/status')).calibrating, true);
  await arena.wait(21 * DAY);
  assert.equal((await arena.get('/api/status')).calibrating, false);
});

test('an engine\'s module, files and builds go 72 hours after it does, and its games stay', async (context) => {
  const arena = await stage(context, { optimise: false, moveTimeMs: 1 }, true);
  const wasm = variantOf(readFileSync(bundled('starter-chess')));
  const stored = (folder) => readdirSync(join(arena.data, folder));
  const { token } = await arena.register('brief', { wasm, files: { own: 'mine', book: 'shared' } });
  await until(async () => (await arena.status('brief')).gate.games > 0);
  await arena.withToken('DELETE', '/api/engines/brief', token);
  await until(async () => (await arena.get('/api/status')).playing.length === 0);
  await arena.admin('reference', 'tiny-shogi', bundled('squire-shogi'), `--file=book=${join(arena.data, 'blobs', sha256('shared'))}`);
  const build = sha256(`${sha256(wasm)}\nbook ${sha256('shared')}\nown ${sha256('mine')}`);
  const kept = () => [stored('builds').includes(build), ...[wasm, 'mine', 'shared'].map((bytes) => stored('blobs').includes(sha256(bytes)))];

  await arena.wait(72 * HOUR - 1);
  assert.deepEqual(kept(), [true, true, true, true]);
  await arena.wait(1);
  assert.deepEqual(kept(), [false, false, false, true]);
  const { lastGame } = await arena.status('brief');
  assert.equal((await arena.get(`/api/games/${lastGame.id}/record`)).moves.length, lastGame.plies);
});
