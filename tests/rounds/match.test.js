// `drydock match` with decision models, and what they are asked.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { test } from 'node:test';
import { Random } from '../differential/random.js';
import { serve, until } from '../server/arena.js';
import { sha256 } from '../server/client.js';
import { DRYDOCK, drydock, drydockJson, succeed } from '../support/drydock.js';
import { save, scratchPath } from '../support/scratch.js';
import { expectedAfter } from './oracle.js';
import { engine, finished, gameOf, hang, KEY, model, modelServer, SCHOLARS, startRound } from './support.js';

const match = (...args) => ['match', '--game', 'chess', '--movetime', 1, '--retry-pause', 1, ...args];
const both = (server) => [`decision:${server.url}`, `decision:${server.origin}/v1/evaluate`];
const recordsIn = (folder) => readFileSync(join(folder, 'games.jsonl'), 'utf8').trim().split('\n').map((line) => JSON.parse(line));

test('requests agree with chessops on 1,000 seeded positions', async (context) => {
  const RARE = /Castles|en passant|Promotes|Gives check\./;
  const server = await modelServer(context, (call) => {
    const random = new Random(parseInt(sha256(call.request.state).slice(0, 7), 16));
    const names = Object.keys(call.options).filter((name) => !/mate|a draw/.test(call.options[name]));
    // Going back and forth brings repetitions.
    const wishes = [names.filter((name) => RARE.test(call.options[name])), names.filter((name) => name === call.moves.at(-4)), names];
    const pool = [wishes[random.below(4)] ?? [], names, Object.keys(call.options)].find((some) => some.length > 0);
    call.choose(pool[random.below(pool.length)]);
  });
  const book = save('e4 a6 e5 d5\nd4 d5 Nc3 Nc6 Bf4 Bf5 Qd2 Qd7 e3 e6 Nf3 Nf6 Be2 Be7\ne3 a5 Qh5 Ra6 Qxa5 h5 h4 Rah6 Qxc7 f6 Qxd7+ Kf7 Qxb7 Qd3 Qxb8 Qh7 Qxc8 Kg6\n' +
    'Nf3 Nf6 Ng1 Ng8 Nf3 Nf6 Ng1', 'book.txt');
  for (const more of [['--openings', book, '--games', 8], ['--seed', process.env.DRYDOCK_SEEDS ?? 1, '--games', 8]]) await succeed(match(...both(server), ...more));
  const calls = [...new Map(server.calls.map((call) => [call.request.state, call])).values()];
  assert.ok(calls.length >= 1000, `${calls.length}`);
  for (const { moves, options, request } of calls) {
    const expected = expectedAfter(moves);
    assert.deepEqual(Object.entries(options), expected.options, request.state);
    const lines = request.state.split('\n');
    assert.deepEqual(lines.slice(2, 10).map((line) => line.replace(/[\d [\]]/g, '')), expected.ranks);
    assert.deepEqual(lines.filter((line) => expected.lines.includes(line)), expected.lines);
    assert.deepEqual([request.questions.move.type, request.questions.move.instructions], ['choice', 'Which move is best? Play to win.']);
  }
  const said = calls.flatMap(({ options }) => Object.values(options)).join();
  for (const phrase of ['kingside', 'queenside', 'en passant', 'Promotes', 'checkmate', 'stalemate', 'third time', 'could win']) assert.ok(said.includes(phrase), phrase);
});

test('the example plays an engine, in a match and in a round', async (context) => {
  const example = spawn(process.execPath, [resolve(import.meta.dirname, '../../examples/decision/server.ts'), 0]);
  context.after(() => example.kill());
  const [url] = /http:\S+/.exec(await once(example.stdout, 'data'));
  const out = scratchPath('match');
  const { games, stopped, warnings } = await succeed(match(`decision:${url}`, 'starter', '--model', 'heuristic', '--games', 4, '--out', out));
  assert.deepEqual([games, stopped, warnings], [4, 0, []]);
  const [{ players, moves }] = recordsIn(out);
  assert.deepEqual([players.black.name, moves[4].candidates.length, moves[4].candidates[0].notation, moves[5].candidates], ['heuristic', 3, moves[4].notation, undefined]);
  assert.match(readFileSync(join(out, 'games.pgn'), 'utf8'), /3\. (\S+) {\1 [01]\.\d{3}, /);
  assert.match((await drydockJson(['replay', out, 'starter', 'starter'])).error.message, /A decision model played/);

  const arena = await serve(context, { roundModels: [{ name: 'heuristic', url }] });
  const round = await finished(arena, await startRound(arena, 2, [model('heuristic'), engine('squire-chess')]));
  const game = await gameOf(arena, round, 1);
  assert.deepEqual([round.tally.games, ...['model', 'engine'].map((maker) => game.moves.some(({ by }) => by === maker))], [2, true, true]);
});

test('a game that a model fails in is not counted, and the match goes on', async (context) => {
  const book = ['--openings', save(SCHOLARS, 'book.txt'), '--jobs', 1];
  const server = await modelServer(context, (call) => (server.calls.length > 1 && server.calls.length <= 8 ? call.send(529, {}) : call.answer()));
  const args = match(...both(server), ...book, '--games', 6, '--out', scratchPath('match'));
  const first = await succeed(args);
  assert.deepEqual([first.games, first.stopped, first.wins, first.losses, first.pentanomial, server.calls.length], [5, 1, 3, 2, [0, 0, 2, 0, 0], 12]);
  assert.match(first.warnings.join(), /do not count: 1\. The first was game 2\..*status 529, at call 7/);
  assert.deepEqual([await succeed(args), server.calls.length], [first, 12]);
});

test('a model that is down ends the match, which goes on from there', async (context) => {
  const server = await modelServer(context, (call) => (server.calls.length > 2 ? call.send(401, { detail: KEY }) : call.answer()));
  const out = scratchPath('match');
  const args = match(...both(server), '--openings', save(SCHOLARS, 'book.txt'), '--jobs', 1, '--key-file', `2:${save(KEY, 'key')}`);
  const { error } = await drydockJson([...args, '--games', 8, '--out', out]);
  assert.deepEqual([error.code, recordsIn(out).length], ['model_failed', 2]);
  assert.match(error.message, /status 401, so the key is missing or wrong/);
  assert.deepEqual(server.calls.slice(0, 2).map(({ headers, request }) => [headers.authorization, request.model]),
    [[undefined, 'jev-latest'], [`Bearer ${KEY}`, 'typesafe-ai/jev']]);
  assert.equal((await drydockJson([...args, '--games', 2])).error.code, 'model_failed');
  server.behave = (call) => call.answer();
  const { games, stopped } = await succeed([...args, '--games', 8, '--out', out]);
  assert.deepEqual([games, stopped], [8, 0]);
});

test('Ctrl-C ends a match whose model hangs', async (context) => {
  const server = await modelServer(context, hang);
  const child = spawn(DRYDOCK, match(...both(server)));
  await until(() => server.calls.length > 0);
  child.kill('SIGINT');
  assert.deepEqual(await once(child, 'exit'), [null, 'SIGINT']);
});

test('a model that cannot be used is refused, and no key is shown', async () => {
  const [nobody, key] = ['decision:http://127.0.0.1:1', save(KEY, 'key')];
  for (const [args, message] of [
    [['match', '--game', 'shogi', nobody, 'starter'], /only chess/], [match('decision:', 'starter'), /http or https/],
    [match(`decision:https://me:${KEY}@models.example`, 'starter'), /no user/], [match(nobody, nobody, '--key-file', key), /whose key/],
    [match(nobody, 'starter', '--key-file', `2:${key}`), /decision:URL/], [match('starter', 'starter', '--model', 'x'), /decision:URL/],
    [match(nobody, 'starter', '--key-file', KEY), /Cannot read the file of --key-file/],
    [match('decision:http://models.example', 'starter', '--key-file', key), /in the clear/], [match(nobody, nobody), /the call failed.*at call 7/],
  ]) {
    const { status, stderr } = await drydock(args);
    assert.match(stderr, message);
    assert.ok(status > 0 && !stderr.includes(KEY));
  }
});
