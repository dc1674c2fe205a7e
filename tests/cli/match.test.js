// drydock match, rate and replay.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { appendFileSync, existsSync, readdirSync, readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { setTimeout } from 'node:timers/promises';
import { gzipSync } from 'node:zlib';
import { parsePgn, startingPosition } from 'chessops/pgn';
import { parseSan } from 'chessops/san';
import { parseKifHeader } from 'shogiops/notation/kif';
import { makeSfen } from 'shogiops/sfen';
import { CACHE, DRYDOCK, drydock, drydockJson, succeed } from '../support/drydock.js';
import { bundled, scripted } from '../support/engines.js';
import { save, scratchPath } from '../support/scratch.js';

const [SQUIRE, SENTINEL] = [bundled('squire-chess'), bundled('sentinel-chess')];
const words = (engines, ...more) => ['match', ...engines, '--game', 'chess', '--movetime', 1, ...more];
const read = (out, name = 'games.jsonl') => readFileSync(join(out, name), 'utf8');
const recordsIn = (out) => read(out).trimEnd().split('\n').map(JSON.parse);
const namesOf = ({ players }) => [players.black.name, players.white.name];
const errorOf = async (args) => (await drydockJson(args)).error;

test('a match plays each opening both ways, and its figures follow from its games', async () => {
  const out = scratchPath('match');
  const result = await succeed(words([SQUIRE, 'starter'], '--games', 9, '--out', out, '--odds', '2:2'));
  const records = recordsIn(out);
  const points = records.map(({ players, result: { winner } }) => winner ? 2 * (players[winner].name === 'squire-chess') : 1);
  const count = (list, value) => list.filter((one) => one === value).length;
  assert.deepEqual([result.losses, result.draws, result.wins], [0, 1, 2].map((value) => count(points, value)));
  const pairs = [0, 2, 4, 6].map((n) => points[n] + points[n + 1]);
  assert.deepEqual(result.pentanomial, [0, 1, 2, 3, 4].map((value) => count(pairs, value)));
  const openings = records.map(({ moves, openingPlies }) => String(moves.slice(0, openingPlies).map(({ move }) => move)));
  assert.deepEqual([openings[0], new Set(openings).size, namesOf(records[1])], [openings[1], 5, namesOf(records[0]).reverse()]);
  assert.deepEqual([records[0].movetime, records[0].players.white.movetime], [1, 2]);

  const games = parsePgn(read(out, 'games.pgn'));
  assert.deepEqual(games.map((game) => [...game.moves.mainline()].length), records.map(({ moves }) => moves.length));
  const rated = await Promise.all([out, join(out, 'games.pgn')].map((path) => succeed(['rate', path])));
  assert.deepEqual([rated[0].games, rated[1]], [9, rated[0]]);
});

test('neither the number of jobs nor a kill changes a game, or where a test stops', async () => {
  const match = (out, jobs) => words([SENTINEL, SQUIRE], '--sprt', '-20,120', '--games', 150, '--seed', 7, '--out', out, '--jobs', jobs);
  const [alone, killed] = [scratchPath('alone'), scratchPath('killed')];
  const expected = await succeed(match(alone, 1));
  assert.equal(expected.sprt.result, 'H1');

  const size = () => existsSync(join(killed, 'games.pgn')) ? read(killed).length : 0;
  for (let kills = 0; kills < 3; kills++) {
    const child = spawn(DRYDOCK, match(killed, 3), { env: { DRYDOCK_CACHE: CACHE } });
    const ended = once(child, 'exit');
    for (const before = size(); child.exitCode === null && size() <= before;) await setTimeout(2);
    child.kill('SIGKILL');
    await ended;
  }
  truncateSync(join(killed, 'games.jsonl'), size() - 100);
  truncateSync(join(killed, 'games.pgn'), 10);
  assert.equal((await succeed(['rate', killed])).games, read(killed).split('\n').length - 1);
  assert.deepEqual(await succeed(match(killed, 2)), expected);
  for (const name of ['games.jsonl', 'games.pgn']) assert.equal(read(killed, name), read(alone, name));

  for (const change of [['--odds', '1:2'], ['--openings', save('e4', 'book')], ['--adjudicate-win', '500,3'], ['--file', `2:a=${SQUIRE}`]])
    assert.equal((await errorOf([...match(killed, 1), ...change])).code, 'match_differs');
  assert.equal(read(killed), read(alone));
  truncateSync(join(killed, 'games.jsonl'), read(killed).indexOf('\n') + 1);
  appendFileSync(join(killed, 'games.jsonl'), 'junk\n');
  assert.match((await errorOf(match(killed, 1))).message, /line 2/);
});

test('more games go on from those that the folder has', async () => {
  const [grown, whole] = [scratchPath('grown'), scratchPath('whole')];
  const match = (out, games) => succeed(words([SQUIRE, SQUIRE, 'starter'], '--games', games, '--out', out));
  await match(grown, 2);
  assert.deepEqual(await match(grown, 4), await match(whole, 4));
  assert.equal((await match(grown, 2)).games, 6);
  assert.equal(read(grown), read(whole));
});

test('three engines play a round robin or a gauntlet, and faults and repeats are reported', async () => {
  const quitter = scripted(['uciok\n', 'readyok\n', 'bestmove a1a1\n']);
  const book = save(gzipSync('eco\tname\tpgn\nA\tFool\t1. f3 e5 2. g4 Qh4#\nB\tKing\t1. e4\n'), 'book.tsv.gz');
  const match = (...more) => succeed(words([quitter, quitter, SQUIRE], '--games', 4, '--openings', book, ...more));
  const all = await match();
  assert.deepEqual([all.games, all.duels.length, all.engines[0].name, all.reasons], [12, 3, 'squire-chess', { illegal_move: 12 }]);
  assert.ok(all.repeated >= 2 && all.skippedOpenings === 1);
  assert.match(all.warnings.join('\n'), /repeat[^]*skipped: 1[^]*lost 6 by its own faults.*illegal move/);
  assert.deepEqual([all.duels[0].elo, all.duels[0].error95, all.duels[1].elo], [0, null, null]);
  assert.equal((await match('--gauntlet')).games, 8);
});

test('adjudication needs both sides to agree', async () => {
  const player = (scores, moves) => scripted(['uciok\n', 'readyok\n', ...moves.map((move, n) => `info score ${scores[n]}\nbestmove ${move}\n`)]);
  async function ending(white, black) {
    const out = scratchPath('match');
    await succeed(words([player(white, ['a2a3', 'b2b3', 'c2c3']), player(black, ['a7a6', 'b7b6', 'c7c6'])], '--games', 1, '--out', out,
      '--openings', save('startpos'), '--adjudicate-win', '500,2', '--adjudicate-draw', '10,1,3'));
    const [{ result: { winner, reason, plies } }] = recordsIn(out);
    return [winner, reason, plies];
  }
  assert.deepEqual(await ending(['cp 0', 'cp -500', 'mate -3'], ['cp 500', 'cp 900', 'cp 0']), ['white', 'adjudication', 5]);
  assert.deepEqual(await ending(['cp 0', 'cp 0', 'cp 10'], ['cp 0', 'cp 0', 'cp -10']), [null, 'adjudication', 6]);
  assert.deepEqual(await ending(['cp 900', 'cp 900', 'cp 900'], ['cp 900', 'cp 900', 'cp 900']), ['white', 'crash', 6]);
});

test('a book of positions needs engines that read them, and its games export whole', async () => {
  const fen = '7k/8/8/8/8/8/r7/7K b - - 4 30';
  const book = save(`[FEN "${fen}"]\n30... Kg8 *`, 'book.pgn');
  assert.equal((await errorOf(words([SQUIRE, 'starter'], '--openings', book))).code, 'no_position_support');
  const chess = scratchPath('chess');
  const mover = scripted(['uciok\n', 'readyok\n', 'bestmove h1g1\n']);
  await succeed(words([mover, mover], '--openings', book, '--games', 1, '--out', chess));
  const [game] = parsePgn(read(chess, 'games.pgn'));
  const position = startingPosition(game.headers).unwrap();
  for (const { san } of game.moves.mainline()) position.play(parseSan(position, san));
  assert.deepEqual([game.headers.get('FEN'), position.fullmoves], [fen, 31]);
  assert.match(read(chess, 'games.pgn'), /30\.\.\. Kg8 {book} 31\. Kg1/);
  assert.ok((await succeed(['replay', chess, mover, mover])).ok);

  const sfen = '8k/9/+p8/9/9/9/9/r8/8K w G12P2s 1';
  const shogi = scratchPath('shogi');
  const king = scripted(['usiok\n', 'readyok\n', 'bestmove 1i2i\n']);
  await succeed(['match', king, king, '--game', 'shogi', '--games', 2, '--openings', save(`sfen ${sfen} moves 1a2a`), '--out', shogi]);
  assert.deepEqual(readdirSync(join(shogi, 'kif')), ['000001.kif', '000002.kif']);
  assert.equal(makeSfen(parseKifHeader(read(shogi, 'kif/000001.kif')).unwrap()), sfen);
});

test('wrong options are named', async () => {
  const wrong = [
    [['--sprt', '5,0'], /--sprt/], [['--sprt', '0,201'], /--sprt/], [['starter', '--games', 3], /even/],
    [['--sprt', '0'], /--sprt/], [['--odds', '3:5'], /engine 3/], [['--odds', '5'], /--odds/],
    [['--file', '1:x'], /--file/], [['--games', 0], /--games/], [['--adjudicate-win', '500,0'], /adjudicate/], [['starter', '--sprt', '0,5'], /two engines/],
  ];
  for (const [more, message] of wrong) {
    const { status, stderr } = await drydock(words([SQUIRE, SQUIRE], ...more));
    assert.equal(status, 2);
    assert.match(stderr, message);
  }
  assert.match((await errorOf(words([SQUIRE, save('junk', 'bad.wasm')]))).message, /bad\.wasm/);
});

test('rate reads any PGN, and anchors a name', async () => {
  const game = (white, black, result) => `[Event "?"]\r\n[White "${white}"]\r\n[Black "${black}"]\r\n[Result "${result}"]\r\n\r\n{[White "x"]} ${result}\r\n`;
  const pgn = `\ufeff${game('A=1', 'Bé \\"2\\"', '1-0')}${game('Bé \\"2\\"', 'A=1', '0-1')}${game('A=1', 'C', '*')}${game('D', 'E', '1/2-1/2')}`;
  const { engines, games, skipped } = await succeed(['rate', save(gzipSync(pgn), 'games.pgn.gz'), '--anchor', 'A=1=2000']);
  assert.deepEqual([games, skipped], [3, 1]);
  assert.equal((await succeed(['rate', save(pgn.replaceAll('\n', ''))])).games, 3);
  // With the prior's two draws, three points of four.
  assert.deepEqual(engines.map(({ name, rate, group }) => [name, Math.round(rate), group]), [['A=1', 2000, 0], ['Bé "2"', 1809, 0], ['D', 1000, 1], ['E', 1000, 1]]);
  assert.equal((await errorOf(['rate', save(pgn), '--anchor', 'C=0'])).code, 'not_found');
  assert.match((await errorOf(['rate', save(pgn.replace('[Result "1-0"]', ''))])).message, /line 8.*no Result/);
  for (const text of ['', 'hello', '{"a": 1}', '{"format":', gzipSync(pgn).subarray(0, 50)])
    assert.equal((await errorOf(['rate', save(text)])).code, 'bad_record');
});

test('replay proves a record, or names the first difference', async () => {
  const record = await succeed(['play', SQUIRE, '--second', '--seed', 3, '--movetime', 1]);
  const replay = (changed, ...engines) => drydockJson(['replay', save(JSON.stringify(changed, null, 2), 'game.json'), ...engines]);
  assert.deepEqual(await replay(record, SQUIRE, 'starter'), { ok: true, plies: record.moves.length });
  assert.equal((await succeed(['rate', save(JSON.stringify(record, null, 2).repeat(2).replace('}{', '}\n{'))])).games, 2);

  const rebuilt = { ...record, players: { ...record.players, white: { name: 'squire-chess', sha256: 'abcdef0123' } } };
  const { engines } = await succeed(['rate', save([record, rebuilt].map((one) => JSON.stringify(one)).join('\n'))]);
  assert.deepEqual(engines.map(({ name }) => name).sort(), ['squire-chess', 'squire-chess@abcdef01', 'starter-chess']);

  const moves = record.moves.with(4, { ...record.moves[4], instructions: 5 });
  assert.match((await replay({ ...record, moves }, 'starter', SQUIRE)).error.message, /ply 5, the record has instructions 5 and the replay \d+/);
  assert.match((await replay({ ...record, result: { winner: null, reason: 'stalemate' } }, SQUIRE, 'starter')).error.message, /ends 1\/2-1\/2 by stalemate/);
  assert.match((await replay(record, SENTINEL, 'starter')).error.hint, /sentinel-chess is not the module/);
  assert.match((await replay({ ...record, seed: 'x' }, SQUIRE, 'starter')).error.message, /"seed"/);
});
