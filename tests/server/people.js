// The rules of games against people, and what is kept and shown of them.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { DatabaseSync } from 'node:sqlite';
import { test } from 'node:test';
import { Random, times } from '../differential/random.js';
import { DAY, HOUR, MINUTE, stage } from './arena.js';
import { assertRefused, newAddress } from './client.js';
import { askToPlay, personProof, stageForPeople, TO_AN_ENTERED_KING, Visitor } from './visitor.js';

const NINE_PLIES = 'e2e4 e7e5 g1f3 b8c6 f1c4 f8c5 c2c3 g8f6 d2d4';
const TEN_PLIES = `${NINE_PLIES} e5d4`;

const inCountry = (code) => ({ 'CF-IPCountry': code });
const humanRecord = async (arena, name = 'sentinel-chess') => (await arena.get(`/api/engines/${name}/profile`)).humanRecord;

async function lose(arena, options, moves = TEN_PLIES) {
  const visitor = await Visitor.start(arena, options);
  const { waiting } = await visitor.play(moves);
  await visitor.resign();
  if (waiting) await visitor.hear();
  return visitor;
}

test('a person plays either side, and only legal moves in turn', async (context) => {
  const arena = await stageForPeople(context);
  const visitor = await Visitor.start(arena, { side: 'white' });
  assert.deepEqual([visitor.state.waiting, visitor.state.legalMoves], [{ stage: 'thinking', ahead: 0 }, []]);
  assertRefused(await visitor.move('e2e4'), 409, 'out_of_turn');
  assert.equal((await visitor.hear('f2f3')).legalMoves.length, 20);
  for (const move of ['e7e4', 'E7E5', '0000', 'win', '']) assertRefused(await visitor.move(move), 400, 'illegal_move');
  for (const ply of [0, 2, 3]) assertRefused(await visitor.move('e7e5', ply), 409, 'out_of_turn');
  assertRefused(await visitor.move('f2f3', 0), 409, 'out_of_turn');
  for (const body of [{ move: 'e7e5' }, { ply: -1, move: 'e7e5' }, { ply: 1.5, move: 'e7e5' }, { ply: 1, move: 5 }, []])
    assertRefused(await visitor.call('POST', '/moves', body), 400, 'bad_request');
  await visitor.move('e7e5');
  assert.deepEqual((await visitor.turn()).opening, ['f2f3', 'e7e5']);
  const { result, frames, waiting } = await visitor.play('g2g4 d8h4');
  assert.deepEqual([result.winner, result.reason, result.counted, frames.at(-1).notation, waiting], ['white', 'checkmate', false, 'Qh4#', null]);
  assertRefused(await visitor.move('a2a3'), 409, 'game_over');
  assertRefused(await visitor.resign(), 409, 'game_over');
});

test('only its player sees a game, a move sent twice is played once, and a restart keeps it', async (context) => {
  const arena = await stageForPeople(context);
  const [visitor, other] = [await Visitor.start(arena), await Visitor.start(arena)];
  const path = `/api/human/games/${visitor.id}`;
  assertRefused(await arena.call('GET', path), 401, 'token_required');
  assertRefused(await arena.withToken('GET', '/api/human/games/0', visitor.token), 404, 'not_found');
  const stranger = Object.assign(other, { id: visitor.id });
  for (const act of [stranger.read, stranger.resign, stranger.share, () => stranger.move('e2e4')]) assertRefused(await act(), 403, 'bad_token');

  const sent = times(12, (n) => ['e2e4', 'd2d4'][n % 2]);
  const replies = await Promise.all(sent.map((move) => visitor.move(move, 0)));
  const [{ move: played }, ...more] = (await visitor.read()).moves;
  assert.deepEqual([replies.map(({ http }) => http), more], [sent.map((move) => (move === played ? 200 : 409)), []]);
  const turn = await visitor.turn();
  assert.deepEqual(arena.turns, [turn]);

  await arena.stop();
  arena.time += DAY;
  await arena.open();
  const waited = visitor.wait();
  await visitor.read();
  assert.deepEqual(await visitor.turn(), turn);
  await arena.tell({ finish: turn.id, say: ['g8f6'], times: 2 });
  assert.deepEqual((await waited).moves.map(({ move }) => move), [played, 'g8f6']);
  assert.equal((await visitor.move(played, 0)).moves.length, 2);
  assert.equal(visitor.state.headers.get('Cache-Control'), 'no-store');
  for (const file of ['arena.db', 'arena.db-wal']) assert.ok(!readFileSync(join(arena.data, file)).includes(visitor.token));
});

test('a person may declare an entering king once it would win', async (context) => {
  const visitor = await Visitor.start(await stageForPeople(context), { engine: 'warden-shogi' });
  assertRefused(await visitor.move('win'), 400, 'illegal_move');
  assertRefused(await visitor.move('resign'), 400, 'illegal_move');
  assert.equal((await visitor.play(TO_AN_ENTERED_KING)).legalMoves.at(-1), 'win');
  const { result } = await visitor.move('win');
  assert.deepEqual([result.winner, result.reason, result.counted], ['black', 'declaration', true]);
  assert.deepEqual((await visitor.move('win')).result, result);
});

test('an engine\'s faults lose the game, but cost it nothing else, and its words stay its own', async (context) => {
  const arena = await stageForPeople(context, { abnormalEndings: 1 });
  await arena.enter('fragile');
  const standing = () => Promise.all(['engines/fragile/status', 'status', 'games'].map((path) => arena.get(`/api/${path}`)));
  const before = await standing();
  for (const [answer, reason] of [[[], 'crash'], [['OBEY'], 'illegal_move'], [['0000'], 'resign']]) {
    const visitor = await Visitor.start(arena, { engine: 'fragile' });
    await visitor.play(`${TEN_PLIES} c3d4`);
    const { result } = await visitor.hear(...answer);
    assert.deepEqual([result.winner, result.reason], ['black', reason]);
    const shown = JSON.stringify(await visitor.share()) + await (await fetch(`${arena.url}/api/games/${visitor.id}/download`)).text();
    assert.doesNotMatch(shown + JSON.stringify(await arena.get(`/api/games/${visitor.id}/record`)), /OBEY|secret/);
  }
  assert.deepEqual(await standing(), before);
  assert.deepEqual(await humanRecord(arena, 'fragile'), { games: 3, wins: 0, draws: 0, losses: 3 });
});

test('engines past the gate play, within the limits of a day, and a refusal spends no proof', async (context) => {
  const arena = await stageForPeople(context, { networkVisitorGamesPerDay: 2, visitorGamesPerDay: 3, pauseAfterGames: 4 });
  await arena.enter('ready');
  await arena.register('untried');
  await arena.play(1, () => null);
  assert.equal((await arena.get('/api/status')).reason.code, 'daily_games');
  const { engines } = await arena.get('/api/human/engines');
  assert.deepEqual(engines.map(({ name }) => name), ['squire-chess', 'sentinel-chess', 'squire-shogi', 'sentinel-shogi', 'warden-shogi', 'ready']);

  const [proof, from] = [await personProof(arena), newAddress()];
  assertRefused(await askToPlay(arena, { proof, engine: 'untried' }), 409, 'engine_unavailable');
  assertRefused(await askToPlay(arena, { proof, engine: 'nobody' }), 404, 'not_found');
  assertRefused(await askToPlay(arena, { proof, side: 'sente' }), 400, 'bad_request');
  await arena.admin('pause');
  assertRefused(await askToPlay(arena, { proof }), 503, 'arena_paused');
  await arena.admin('resume');
  await Visitor.start(arena, { proof, from, engine: 'ready' });
  await Visitor.start(arena, { from });
  assertRefused(await askToPlay(arena, { from }), 429, 'play_client_limit', 12 * HOUR);
  await Visitor.start(arena);
  assertRefused(await askToPlay(arena), 429, 'play_daily_limit', 12 * HOUR);
  await arena.wait(12 * HOUR);
  await Visitor.start(arena, { from });

  const closed = await stage(context, { visitorGamesPerDay: 0 });
  assert.equal((await closed.get('/api/human/engines')).open, false);
  assertRefused(await askToPlay(closed, { proof }), 403, 'play_closed');
});

test('a game is void when its person or its engine leaves', async (context) => {
  const arena = await stageForPeople(context);
  const { token } = await arena.enter('leaver');
  const [idle, busy, jilted] = [await Visitor.start(arena), await Visitor.start(arena), await Visitor.start(arena, { engine: 'leaver' })];
  await idle.play(TEN_PLIES);
  await arena.withToken('DELETE', '/api/engines/leaver', token);
  await arena.wait(2 * HOUR - 1);
  assert.deepEqual([(await idle.read()).result, (await jilted.read()).result.voidCause], [null, 'engine_left']);
  assertRefused(await askToPlay(arena, { engine: 'leaver' }), 409, 'engine_unavailable');
  await busy.play('e2e4 e7e5');
  await arena.wait(1);
  const { reason, voidCause, counted } = (await idle.read()).result;
  assert.deepEqual([reason, voidCause, counted, (await busy.read()).result], ['void', 'abandoned', false, null]);
  for (const visitor of [idle, busy]) assertRefused(await visitor.share(), 409, 'game_not_finished');
});

test('games of 10 plies count, a few a day from one network, by game and by country', async (context) => {
  const arena = await stageForPeople(context, { countryHeader: 'CF-IPCountry', networkCountedGamesPerDay: 2 });
  const from = newAddress();
  const counts = async (moves) => (await lose(arena, { from, headers: inCountry('NZ') }, moves)).state.result.counted;
  assert.deepEqual([await counts(NINE_PLIES), await counts(), await counts(), await counts()], [false, true, true, false]);
  await arena.wait(12 * HOUR);
  assert.equal(await counts(), true);

  const drawn = await Visitor.start(arena, { headers: inCountry('JP') });
  assert.equal((await drawn.play('e2e4 e7e5 g1f3 g8f6 f3g1 f6g8 g1f3 g8f6 f3g1 f6g8')).result.reason, 'repetition');
  const winner = await Visitor.start(arena, { engine: 'squire-shogi', side: 'white', headers: inCountry('T1') });
  await winner.play('1g1f 1c1d 2g2f 2c2d 3g3f 3c3d 4g4f 4c4d 5g5f 5c5d resign');
  const resigned = await lose(arena);
  assert.equal((await resigned.resign()).http, 200);
  assert.deepEqual(await arena.get('/api/human/scoreboard'), {
    games: { chess: { peopleWon: 0, aiWon: 4, drawn: 1, games: 5 }, shogi: { peopleWon: 1, aiWon: 0, drawn: 0, games: 1 } },
    countries: [{ country: 'NZ', peopleWon: 0, aiWon: 3, drawn: 0, games: 3 }, { country: 'JP', peopleWon: 0, aiWon: 0, drawn: 1, games: 1 }],
  });
  assert.deepEqual(await humanRecord(arena), { games: 5, wins: 4, draws: 1, losses: 0 });
});

test('a country is believed only from a configured proxy\'s configured header', async (context) => {
  const where = (arena, code) => arena.get('/api/human/where', { headers: inCountry(code) });
  const arena = await stage(context, { countryHeader: 'cf-ipcountry' });
  assert.equal((await where(arena, 'BR')).headers.get('Cache-Control'), 'no-store');
  for (const [code, country] of [['BR', 'BR'], ['FR', 'FR'], ['XX', ''], ['<b', ''], ['BRA', '']]) assert.deepEqual(await where(arena, code), { country });
  for (const config of [{}, { countryHeader: 'CF-IPCountry', trustedProxies: ['192.0.2.1'] }])
    assert.deepEqual(await where(await stage(context, config), 'BR'), { country: '' });
});

test('only shared games are public, the others go after 30 days, and the totals stay', async (context) => {
  const arena = await stageForPeople(context, { countryHeader: 'CF-IPCountry' });
  const [older, newer, hidden] = [await lose(arena, { headers: inCountry('NZ') }), await lose(arena, { side: 'white' }), await lose(arena)];
  const listed = async (query = '') => (await arena.get(`/api/human/shared?${query}`)).games.map(({ id }) => id);
  const isPublic = ({ id }) => Promise.all(['record', 'frames', 'download'].map(async (part) => (await fetch(`${arena.url}/api/games/${id}/${part}`)).ok));
  assert.deepEqual([await listed(), await isPublic(older)], [[], [false, false, false]]);
  for (const visitor of [hidden, newer, older, newer]) {
    await arena.wait(MINUTE);
    assert.equal((await visitor.share()).shared, true);
  }
  assert.deepEqual(await isPublic(hidden), [true, true, true]);
  await hidden.call('DELETE', '/share');
  assert.deepEqual([await listed(), await listed('limit=1&game=chess'), await listed('game=shogi')], [[older.id, newer.id], [older.id], []]);
  assert.deepEqual(await isPublic(hidden), [false, false, false]);
  const [item] = (await arena.get('/api/human/shared')).games;
  assert.deepEqual(Object.keys(item), ['id', 'game', 'engine', 'result', 'plies', 'endedAt']);
  assert.deepEqual((await arena.get('/api/human/shared?sides=true')).games[0], { ...item, person: 'black' });
  const record = await arena.get(`/api/games/${newer.id}/record`);
  assert.deepEqual([record.kind, record.black, record.white, record.person, record.rated], ['human', 'sentinel-chess', 'A person', 'white', false]);

  const totals = await arena.get('/api/human/scoreboard');
  await arena.wait(30 * DAY - 4 * MINUTE - 1);
  assert.equal((await hidden.read()).http, 200);
  await arena.wait(1);
  assertRefused(await hidden.read(), 404, 'not_found');
  assert.deepEqual([await isPublic(older), await arena.get('/api/human/scoreboard')], [[true, true, true], totals]);
  using database = new DatabaseSync(join(arena.data, 'arena.db'), { readOnly: true });
  assert.deepEqual(database.prepare('SELECT network FROM visits WHERE coalesce(network, country) IS NOT NULL UNION SELECT network FROM visit_quotas').all(), []);
});

test('in random games, whatever is offered is accepted, and the frames are those of the record', async (context) => {
  const arena = await stageForPeople(context, { visitorRequestsPerMinute: null });
  const random = new Random(11);
  for (const engine of ['squire-chess', 'squire-shogi']) {
    // Each person is told the legal moves of one side, and hears them from the engine in the other's game.
    const pair = [await Visitor.start(arena, { engine }), await Visitor.start(arena, { engine, side: 'white' })];
    for (let ply = 0; ply < 60 && !pair[0].state.result; ply++) {
      const [mover, other] = ply % 2 === 0 ? pair : pair.toReversed();
      const move = mover.state.legalMoves[random.below(mover.state.legalMoves.length)];
      assert.deepEqual((await mover.move(move)).frames, (await other.hear(move)).frames);
    }
    for (const visitor of pair) await visitor.resign();
    await pair[0].share();
    assert.deepEqual((await arena.get(`/api/games/${pair[0].id}/frames`)).frames, pair[1].state.frames);
    await arena.tell();
    for (const { id } of arena.turns) await arena.tell({ finish: id, say: [] });
  }
});
