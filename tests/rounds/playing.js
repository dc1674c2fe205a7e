// Whole rounds: their games, their ends, the standings and the archive.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { Chess } from 'chessops/chess';
import { parsePgn } from 'chessops/pgn';
import { parseSan } from 'chessops/san';
import { decide } from '../../examples/decision/heuristic.ts';
import { DAY, until } from '../server/arena.js';
import { assertRefused, sha256 } from '../server/client.js';
import { Random } from '../differential/random.js';
import { succeed } from '../support/drydock.js';
import { scratchPath } from '../support/scratch.js';
import { engine, finished, gameOf, hang, listOf, model, roundOf, roundWhen, SCHOLARS, stageForRounds, startRound } from './support.js';

const textAt = async (arena, path) => (await fetch(arena.url + path)).text();

test('two models play a round, and every decision is kept', async (context) => {
  const [arena, server] = await stageForRounds(context);
  const round = await finished(arena, await startRound(arena, 8));
  assert.deepEqual(round.games.map(({ white }) => white), [0, 1, 0, 1, 0, 1, 0, 1]);
  assert.deepEqual(round.games.map(({ opening }) => opening.counter), [0, 0, 1, 1, 2, 2, 3, 3]);
  const tally = { asWhite: [0, 0, 0], asBlack: [0, 0, 0] };
  const made = { opening: 0, forced: 0, model: 0 };
  for (const { number, white, result } of round.games) {
    const game = await gameOf(arena, round, number);
    const [{ headers, moves }] = parsePgn(game.pgn);
    assert.deepEqual(['White', 'Black', 'Date', 'Round', 'Opening', 'Result'].map((name) => headers.get(name)),
      [round.players[white].name, round.players[1 - white].name, '2030.03.01', `${number}`, game.opening.name, result.score]);
    assert.deepEqual([...moves.mainline()].map(({ san }) => san), game.moves.map(({ notation }) => notation));
    const position = Chess.default();
    for (const [ply, { by, notation, candidates }] of game.moves.entries()) {
      made[by]++;
      const path = (ply + white) % 2 === 0 ? '/v1/systemone' : '/v1/evaluate';
      const before = game.moves.slice(0, ply).map((move) => move.notation).join();
      const call = server.calls.find((one) => one.path === path && one.moves.join() === before);
      if (by === 'model') {
        const likeliest = Object.entries(decide(call.request).probabilities).sort((one, other) => other[1] - one[1]);
        assert.deepEqual(candidates.map(({ probability }) => probability), likeliest.slice(0, 3).map(([, probability]) => probability));
        assert.equal(candidates[0].notation, notation);
      } else assert.deepEqual([call, candidates], [undefined, []]);
      position.play(parseSan(position, notation));
    }
    assert.equal(position.isCheckmate(), result.reason === 'checkmate');
    assert.ok(game.counted && !headers.has('Counted'));
    for (const [seat, latest] of game.decisions.entries()) {
      const ply = game.moves.findLastIndex(({ by }, index) => by === 'model' && (index + white) % 2 === seat);
      assert.deepEqual(latest, { ply: ply + 1, candidates: game.moves[ply].candidates });
    }
    tally[white === 0 ? 'asWhite' : 'asBlack'][[0, null, 1].indexOf(result.winner)]++;
  }
  assert.deepEqual([made.opening, made.model], [8, server.calls.length]);
  assert.ok(made.forced > 0 && server.calls.every(({ options }) => Object.keys(options).length > 1));

  const { pairs: [{ players, ...standing }] } = await arena.get('/api/rounds/standings');
  assert.deepEqual([players, standing], [round.players, round.tally]);
  for (const [colour, counts] of Object.entries(tally))
    assert.deepEqual([standing[colour].wins, standing[colour].draws, standing[colour].losses], counts);
  assert.equal(parsePgn(await textAt(arena, `/api/rounds/${round.id}/download`)).length, 8);
  assert.equal(await textAt(arena, `/api/rounds/${round.id}/games/3/download`), (await gameOf(arena, round, 3)).pgn);
  for (const path of ['0', '9', 'x']) assertRefused(await arena.call('GET', `/api/rounds/${round.id}/games/${path}`), 404, 'not_found');
});

test('a game that reaches 200 plies with its opening is a draw', async (context) => {
  const [arena] = await stageForRounds(context, (call) => {
    const goingOn = Object.keys(call.options).filter((name) => !/mate|a draw/.test(call.options[name]));
    const names = goingOn.length > 0 ? goingOn : Object.keys(call.options);
    call.choose(names[new Random(call.moves.length).below(names.length)]);
  });
  const { games } = await finished(arena, await startRound(arena));
  for (const { plies, result } of games) assert.deepEqual([plies, result.reason, result.score], [200, 'max_moves', '1/2-1/2']);
});

test('standings join both orders of two players, and bound a score of 100%', async (context) => {
  // `one` mates when it can, and `other` lets itself be mated as the fool does.
  const FOOL = ['f3', 'g4', 'f6', 'g5'];
  const [arena] = await stageForRounds(context, (call) => {
    const names = Object.keys(call.options);
    const wishes = call.path === '/v1/evaluate' ? FOOL : [names.find((name) => name.endsWith('#')), 'e3', 'e6', 'a4', 'a5'];
    call.choose(wishes.find((name) => names.includes(name)));
  }, { roundOpenings: listOf('a3', 'b3', 'a3 a6') });
  await finished(arena, await startRound(arena, 4));
  const { tally } = await finished(arena, await startRound(arena, 2, [model('other'), model('one')]));
  assert.deepEqual([tally.losses, tally.score, tally.elo, tally.eloLow, tally.eloHigh], [2, 0, null, null, 290.5]);
  const { pairs } = await arena.get('/api/rounds/standings');
  assert.deepEqual(pairs.map(({ players, asWhite, asBlack, elo, eloLow, eloHigh }) => [players[0].name, asWhite.wins, asBlack.wins, elo, eloLow, eloHigh]),
    [['one', 3, 3, null, 28.4, null]]);
});

test("an engine's moves come from the workers, and its faults lose the game", async (context) => {
  const [arena] = await stageForRounds(context, undefined, { roundOpenings: listOf(SCHOLARS, 'd4') });
  await arena.enter('entrant');
  const players = [engine('entrant'), model('one')];
  const nextTurn = () => until(async () => await arena.tell() && arena.turns[0]);
  const round = await startRound(arena, 4, players);
  for (let answered = 0; answered < 3; answered++) {
    const { id, opening } = await nextTurn();
    await arena.tell({ finish: id, say: [opening.length === 6 ? 'h5f7' : 'OBEY'] });
  }
  const { games } = await finished(arena, round);
  assert.deepEqual(games.map(({ opening, result }) => `${opening.plies} ${result.winner} ${result.reason}`).sort(),
    ['1 1 illegal_move', '1 1 illegal_move', '6 0 checkmate', '6 1 checkmate']);
  const won = await gameOf(arena, round, games.find(({ result }) => result.winner === 0).number);
  assert.deepEqual([won.moves.at(-1).by, won.moves.at(-1).instructions], ['engine', 1000]);
  assert.deepEqual((await arena.get('/api/rounds/standings')).pairs[0].players, players.toReversed());

  const next = await startRound(arena, 2, players);
  const { id } = await nextTurn();
  await arena.admin('remove', 'entrant', '--hide-name');
  await arena.tell({ finish: id, reason: 'void', error: 'cpu_guard' });
  assert.deepEqual((await finished(arena, next)).games.map(({ result }) => result.stopCause).sort(), ['arena_failed', 'engine_left']);
  const file = scratchPath('all.jsonl');
  await arena.admin('export-rounds', file);
  assert.doesNotMatch(readFileSync(file, 'utf8'), /entrant|OBEY|secret words/);
});

test('a restart stops its rounds, and none of their games counts', async (context) => {
  const [arena] = await stageForRounds(context, (call) => call.moves.length === 6 && call.answer(),
    { roundOpenings: listOf(SCHOLARS, 'd4'), roundGamesAtOnce: 4, roundBusyGames: null });
  const begun = await startRound(arena, 4);
  const waiting = await startRound(arena, 4);
  await roundWhen(arena, begun, ({ tally }) => tally.games === 2);
  await arena.stop();
  await arena.open();
  const [first, second] = [await roundOf(arena, begun), await roundOf(arena, waiting)];
  assert.deepEqual([first.state, first.gamesStopped, second.state, second.gamesStopped], ['stopped', 2, 'stopped', 4]);
  assert.deepEqual(first.games.map(({ result }) => result.stopCause ?? result.reason).sort(), ['checkmate', 'checkmate', 'restart', 'restart']);
  for (const { number } of first.games) {
    const { counted, pgn } = await gameOf(arena, first, number);
    assert.deepEqual([counted, parsePgn(pgn)[0].headers.get('Counted')], [false, 'false']);
  }
  assert.deepEqual((await arena.get('/api/rounds/standings')).pairs, []);
});

test('the site shows a round for 7 days, and the export has it for ever', async (context) => {
  const [arena, server] = await stageForRounds(context);
  const rounds = [];
  while (rounds.length < 3) {
    rounds.unshift(await finished(arena, await startRound(arena)));
    await arena.wait(DAY);
  }
  const { frames, ...oldest } = await gameOf(arena, rounds[2], 1);
  assert.equal(frames.length, oldest.plies + 1);
  server.behave = hang;
  const running = await startRound(arena);
  assertRefused(await arena.call('GET', `/api/rounds/${running.id}/download`), 404, 'not_found');
  const ids = (page) => page.rounds.map(({ id }) => id);
  const page = await arena.get('/api/rounds?limit=2');
  assert.deepEqual([...ids(page), ...ids(await arena.get(`/api/rounds?before=${page.next}`))], ids({ rounds: [running, ...rounds] }));
  await arena.wait(4 * DAY - 1);
  assert.equal((await roundOf(arena, rounds[2])).state, 'finished');
  await arena.wait(1);
  assertRefused(await arena.call('GET', `/api/rounds/${rounds[2].id}`), 404, 'not_found');
  assert.equal((await arena.get('/api/rounds')).rounds.length, 3);
  assert.equal((await arena.get('/api/rounds/standings')).pairs[0].games, 6);

  const [lines, pgn] = [scratchPath('all.jsonl'), scratchPath('all.PGN')];
  for (const file of [lines, pgn]) assert.match((await arena.admin('export-rounds', file)).message, /Wrote 6 games/);
  assert.deepEqual(JSON.parse(readFileSync(lines, 'utf8').split('\n')[0]), oldest);
  assert.equal((await succeed(['rate', pgn])).games, 6);
  assert.match((await arena.admin('export-rounds', pgn)).error.message, /exists/);
  assert.equal(parsePgn(readFileSync(pgn, 'utf8')).length, 6);
});

test('the published hashes are those of the published files, and the wording is that of its version', async (context) => {
  const [arena] = await stageForRounds(context);
  const { request, openings } = await arena.get('/api/rounds/setup');
  assert.equal(sha256(await textAt(arena, '/api/rounds/openings.json')), openings.sha256);
  const samples = await textAt(arena, '/api/rounds/requests.json');
  assert.equal(sha256(samples), request.sha256);
  for (const phrase of ['kingside', 'queenside', 'en passant', 'Promotes', 'Gives check.', 'checkmate', 'stalemate', 'third time', 'could win', 'in check'])
    assert.ok(samples.includes(phrase), phrase);
  assert.deepEqual([request.version, request.sha256], ['drydock-request/1', '76f277bc96ee5c78c0c0f6b15cf64bcedaaa3062bacbc5e17aa51c6ec720f7bc']);
});
