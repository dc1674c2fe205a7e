// Rounds beside each other and beside the rest of the arena: turns, the line and the limits.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { test } from 'node:test';
import { DAY, HOUR, stage, until } from '../server/arena.js';
import { assertRefused, newAddress } from '../server/client.js';
import { personProof, Visitor } from '../server/visitor.js';
import { Browser, engine, finished, hang, model, roundOf, roundWhen, stageForRounds, startRound } from './support.js';

const stopTheGame = (call) => call.send(422, {});
const openingsOf = (round) => round.games.map(({ opening }) => opening.name);

test('a round of 2 games behind one of 32 gets every second call', async (context) => {
  const held = [];
  const [arena] = await stageForRounds(context, (call) => (call.path === '/v1/systemone' ? held.push(call) : call.answer()), { one: { callsAtOnce: 1 } });
  const awaitsOne = ({ games }) => games.every(({ plies, white }) => plies % 2 === white);
  await roundWhen(arena, await startRound(arena, 32), awaitsOne);
  const small = await startRound(arena, 2);
  let served = '';
  while (served.length < 21) {
    await roundWhen(arena, small, awaitsOne);
    await until(() => held.length > 0);
    assert.equal(held.length, 1);
    served += openingsOf(small).includes(held[0].moves[0]) ? 's' : 'B';
    held.pop().answer();
  }
  // The first two were the large round's before the small one came.
  assert.equal(served, `BB${'sB'.repeat(9)}s`);
});

test('rounds share a limit on calls a minute evenly, however many calls may run at once', async (context) => {
  const [arena, server] = await stageForRounds(context, undefined, { one: { callsAtOnce: 32, callsPerMinute: 1200 } });
  await startRound(arena, 32);
  const small = await startRound(arena, 2);
  const before = server.calls.length;
  const served = () => server.calls.slice(before).filter(({ path }) => path === '/v1/systemone');
  await until(() => served().length >= 20);
  // Half, but for a turn that its games miss while the other model has them.
  assert.ok(served().slice(0, 20).filter(({ moves }) => openingsOf(small).includes(moves[0])).length >= 7);
});

test('64 games run at once, a busy arena takes 8, and the line keeps its order', async (context) => {
  const held = [];
  const wide = { callsAtOnce: 64 };
  const [arena] = await stageForRounds(context, (call) => held.push(call), { one: wide, other: wide, roundOpenings: '' });
  const browser = new Browser(arena);
  await startRound(arena, 30);
  assert.equal((await browser.lobby()).mostGames, 32);
  await startRound(arena, 2);
  assertRefused(await browser.ask(10), 409, 'round_too_large');
  for (const games of [8, 8, 8, 6]) assert.equal((await startRound(arena, games)).state, 'playing');
  // The second would fit.
  const line = [await startRound(arena, 4), await startRound(arena, 2)];
  assert.deepEqual(line.map(({ state, ahead }) => [state, ahead]), [['waiting', 0], ['waiting', 1]]);
  const { gamesRunning, roundsWaiting, mostGames } = await browser.lobby();
  assert.deepEqual([gamesRunning, roundsWaiting, mostGames], [62, 2, 8]);
  await until(() => held.length === 62);

  const statesAfterTwoEnd = async (running) => {
    held.splice(0, 2).forEach(stopTheGame);
    await until(() => held.length === running);
    return Promise.all(line.map(async (round) => (await roundOf(arena, round)).state));
  };
  assert.deepEqual(await statesAfterTwoEnd(64), ['playing', 'waiting']);
  assert.equal((await roundOf(arena, line[1])).ahead, 0);
  assert.deepEqual(await statesAfterTwoEnd(64), ['playing', 'playing']);
});

test('a model that hangs holds up no other model, no visitor and no official game', async (context) => {
  const [arena, server] = await stageForRounds(context, (call) => call.path === '/v1/evaluate' && call.answer(), { visitorGamesPerDay: 10 });
  await startRound(arena, 32);
  await until(() => server.calls.filter(({ path }) => path === '/v1/systemone').length === 4);
  await arena.enter('entrant');
  const round = await startRound(arena, 2, [model('other'), engine('entrant')]);
  const visitor = await Visitor.start(arena, { side: 'white' });
  const movers = [];
  while (movers.length < 3) {
    const { id } = await until(async () => await arena.tell() && arena.turns[0]);
    movers.push(id.startsWith(visitor.id) ? 'visitor' : 'round');
    await arena.tell({ finish: id, say: ['0000'] });
  }
  assert.ok(movers.indexOf('visitor') < 2, `${movers}`);
  assert.equal((await finished(arena, round)).tally.wins, 2);
});

test('a browser, a network and the site each have their games for a day', async (context) => {
  const [arena, server] = await stageForRounds(context, hang,
    { browserRoundGamesPerDay: 6, networkRoundGamesPerDay: 10, roundGamesPerDay: 16, roundTimeoutMs: 1_000_000 });
  const from = newAddress();
  const [first, second] = [new Browser(arena, from), new Browser(arena, from)];
  assert.match((await first.lobby()).headers.get('Set-Cookie'), /^drydock_browser=[\w-]{22}; Path=\/api\/rounds; .*HttpOnly; SameSite=Strict$/);
  const { id } = await first.start(4);
  assertRefused(await first.ask(2), 409, 'round_in_progress');
  const { gamesLeft, yourRound } = await first.lobby();
  assert.deepEqual([gamesLeft, yourRound], [2, id]);
  server.behave = stopTheGame;
  await arena.stop();
  await arena.open();
  assert.equal((await first.lobby()).gamesLeft, 6, 'a restart gives the games back');
  await finished(arena, await first.start(2));
  assert.equal((await first.lobby()).gamesLeft, 6, 'so does a model that fails, but not to the site');
  server.behave = (call) => call.answer();

  await finished(arena, await first.start(4));
  const proof = await personProof(arena);
  assertRefused(await first.ask(4, undefined, proof), 429, 'round_browser_limit', 12 * HOUR);
  await finished(arena, await first.start(2, undefined, proof));
  assertRefused(await second.ask(6), 429, 'round_client_limit', 12 * HOUR);
  await finished(arena, await second.start(4));
  assertRefused(await new Browser(arena).ask(6), 429, 'round_daily_limit', 12 * HOUR);
  const racing = await Promise.all([1, 2, 3].map(() => new Browser(arena).ask(4)));
  assert.deepEqual(racing.map(({ http }) => http).sort(), [201, 429, 429]);
  await finished(arena, racing.find(({ http }) => http === 201));

  using database = new DatabaseSync(join(arena.data, 'arena.db'), { readOnly: true });
  const kept = () => database.prepare('SELECT browser, network FROM rounds WHERE browser NOTNULL OR network NOTNULL').all();
  assert.equal(kept().length, 6);
  for (const secret of [first.cookie.split('=')[1], from.slice(0, -3)]) assert.ok(!JSON.stringify(kept()).includes(secret));
  await arena.wait(DAY / 2);
  assert.deepEqual([kept(), (await first.lobby()).gamesLeft], [[], 6]);
});

test('a round is refused with its cause', async (context) => {
  const [arena] = await stageForRounds(context, hang, { roundGamesAtOnce: 2, roundQueue: 1 });
  const ask = (...args) => new Browser(arena).ask(...args);
  for (const games of [0, 3, 34, -2, 2.5, '2', null, 2 ** 32 + 2]) assertRefused(await ask(games), 400, 'bad_request');
  for (const players of [[], [model('one')], [model('one'), model('one')], ['one', 'other'], { 0: 1, 1: 2 }, [model('one'), { kind: 'url', name: 'x' }], [model('one'), model(7)]])
    assertRefused(await ask(2, players), 400, 'bad_request');
  await arena.register('newcomer');
  for (const player of [model('http://127.0.0.1:1'), model('squire-chess'), engine('other'), engine('squire-shogi'), engine('newcomer')])
    assertRefused(await ask(2, [model('one'), player]), 409, 'player_unavailable');
  assert.deepEqual((await new Browser(arena).lobby()).players.map(({ name }) => name).sort(), ['one', 'other', 'sentinel-chess', 'squire-chess']);

  const proof = await personProof(arena);
  await arena.admin('pause', '--reason', 'Moving house');
  assertRefused(await ask(2, undefined, proof), 503, 'arena_paused');
  assert.equal((await new Browser(arena).lobby()).pause, 'Moving house');
  await arena.admin('resume');
  assert.equal((await ask(2, undefined, proof)).http, 201);
  for (const bad of [proof, '']) assertRefused(await ask(2, undefined, bad), 403, 'person_check_failed');
  assert.equal((await ask()).state, 'waiting');
  assertRefused(await ask(), 503, 'server_busy');

  const closed = await stage(context, { personPowBits: 4 });
  assertRefused(await new Browser(closed).ask(2, [engine('squire-chess'), engine('sentinel-chess')]), 403, 'rounds_closed');
  assert.deepEqual([(await new Browser(closed).lobby()).open, (await closed.get('/api/rounds/setup')).openings], [false, null]);
});
