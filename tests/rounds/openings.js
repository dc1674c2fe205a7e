import assert from 'node:assert/strict';
import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { test } from 'node:test';
import { Chess } from 'chessops/chess';
import { makeFen } from 'chessops/fen';
import { parsePgn } from 'chessops/pgn';
import { parseSan } from 'chessops/san';
import { parseUci } from 'chessops/util';
import { Browser, FIRST_MOVES, gameOf, hang, listOf, stageForRounds, startRound } from './support.js';

const LICHESS = resolve(import.meta.dirname, '../../../shared/vectors/lichess-openings');
const UNLIMITED = { roundBusyGames: null, roundGamesPerDay: null };

const keyOf = (fen) => fen.split(' ', 4).join(' ');
const listIn = async (arena) => (await fetch(`${arena.url}/api/rounds/openings.json`)).json();

function positionAfter(moves, parse) {
  const position = Chess.default();
  for (const move of moves) position.play(parse(position, move));
  return position.isEnd() ? null : keyOf(makeFen(position.toSetup()));
}

async function checkList(context, roundOpenings, lines) {
  const [arena] = await stageForRounds(context, hang, { roundOpenings });
  const list = await listIn(arena);
  const expected = new Set(lines.map(({ moves }) => positionAfter(moves, parseSan)).filter(Boolean));
  assert.deepEqual(list.map(({ moves }) => positionAfter(moves, (_, move) => parseUci(move))).sort(), [...expected].sort());
  const labels = new Set(lines.map(({ eco, name }) => `${eco} ${name}`));
  assert.deepEqual(list.filter(({ eco, name }) => !labels.has(`${eco} ${name}`)), []);
  const { games } = await startRound(arena, 6);
  assert.deepEqual(games.map(({ opening }) => opening.name), list.slice(0, 3).flatMap(({ name }) => [name, name]));
  return (await arena.get('/api/rounds/setup')).openings;
}

const sansOf = (game) => [...game.moves.mainline()].map(({ san }) => san);

test("with no list configured, pgn-extract's openings serve", async (context) => {
  const lines = parsePgn(readFileSync('/usr/share/pgn-extract/eco.pgn', 'utf8')).filter(({ headers }) => headers.has('ECO')).map((game) => ({
    eco: game.headers.get('ECO'), name: [game.headers.get('Opening'), game.headers.get('Variation')].filter(Boolean).join(': '), moves: sansOf(game),
  }));
  const { source, seed, counter } = await checkList(context, '', lines);
  assert.deepEqual([lines.length, source, seed, counter], [2014, 'pgn-extract', 20260924, 3]);
});

test('the Lichess list gives one entry for each position that is not over', { skip: !existsSync(LICHESS) }, async (context) => {
  const lines = readdirSync(LICHESS).filter((name) => name.endsWith('.tsv'))
    .flatMap((name) => readFileSync(join(LICHESS, name), 'utf8').trim().split('\n').slice(1))
    .map((row) => row.split('\t')).map(([eco, name, pgn]) => ({ eco, name, moves: sansOf(parsePgn(pgn)[0]) }));
  assert.equal((await checkList(context, LICHESS, lines)).count, lines.length - 2);
});

test('the order is fixed, however the files were saved', async (context) => {
  const [header, ...rows] = readFileSync(join(FIRST_MOVES, 'a.tsv'), 'utf8').split('\n');
  const resaved = listOf('f3 e5 g4 Qh4#', 'Nf3 Nf6 Ng1 Ng8 e4');
  writeFileSync(join(resaved, 'B.TSV'), `\ufeff${[header.toUpperCase().replaceAll('\t', ' \t '), ...rows.toReversed(), ''].join('\r\n\r\n')}`);
  writeFileSync(join(resaved, '._a.tsv'), '\0\0');
  for (const roundOpenings of [FIRST_MOVES, resaved]) {
    const [arena] = await stageForRounds(context, hang, { roundOpenings });
    assert.equal((await listIn(arena)).map(({ name }) => name).join(' '), 'b4 Nc3 h3 Na3 d4 Nf3 c4 Nh3 e3 f4 d3 e4 h4 g4 g3 f3 c3 a4 b3 a3');
  }
});

test('no position starts two pairs of games, through races, restarts, passes and another list', async (context) => {
  const [arena] = await stageForRounds(context, hang, { roundOpenings: listOf('e4', 'd4', 'c4'), ...UNLIMITED });
  const starts = [];
  for (const sizes of [[6], [8, 6, 8, 2, 6], [8, 8, 8, 8, 8]]) {
    const size = (await listIn(arena)).length;
    for (const round of await Promise.all(sizes.map((games) => startRound(arena, games)))) {
      for (const { number, opening } of round.games.filter(({ white }) => white === 0)) {
        const [{ moves, frames }, swapped] = [await gameOf(arena, round, number), await gameOf(arena, round, number + 1)];
        assert.deepEqual([swapped.frames, opening.addedPlies], [frames, 2 * Math.floor(opening.counter / size)]);
        assert.deepEqual([moves[0].notation, opening.plies], [opening.name, 1 + opening.addedPlies]);
        starts.push([opening.counter, keyOf(frames[opening.plies].position)]);
      }
    }
    await arena.stop();
    await arena.open({ ...arena.config, roundOpenings: FIRST_MOVES });
  }
  // The second list has the first one's openings at these places.
  const fresh = [...Array(41).keys()].filter((counter) => ![4, 6, 11].includes(counter));
  assert.deepEqual(starts.map(([counter]) => counter).sort((one, other) => one - other), fresh);
  assert.equal(new Set(starts.map(([, position]) => position)).size, fresh.length);
});

test('added plies follow from the counter, and a list that is used up closes rounds', async (context) => {
  const seen = [];
  while (seen.length < 2) {
    const [arena] = await stageForRounds(context, hang, { roundOpenings: listOf('e4'), ...UNLIMITED });
    const replies = [];
    while (replies.at(-1)?.code === undefined) replies.push(await new Browser(arena).ask(32));
    assert.deepEqual([replies.length, replies.pop().code], [7, 'rounds_closed']);
    seen.push(replies.flatMap(({ games }) => games.map(({ frame }) => frame.position)));
  }
  assert.deepEqual(seen[0], seen[1]);
});
