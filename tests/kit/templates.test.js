// The six folders that `drydock new` copies.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { before, describe, test } from 'node:test';
import { run, succeed } from '../support/drydock.js';
import { bundled } from '../support/engines.js';
import { save, scratchPath } from '../support/scratch.js';
import { copyTemplate, make } from './folders.js';
import { PERFT, randomPositions, UNSOUND } from './positions.js';

const GAMES = Number(process.env.DRYDOCK_KIT_GAMES ?? 4);
const LANGUAGES = ['c', 'cpp', 'rust'];
const FORFEITS = ['illegal_move', 'resign', 'timeout', 'crash', 'no_handshake'];

/** What the engine says to each pair of a position and a `go`. */
async function answers(engine, pairs, options) {
  const lines = pairs.flatMap(([position, go]) => [`position ${position}`, `go ${go}`]);
  const { turns, end, cause } = await run(engine, lines, { movetime: 10_000, ...options });
  assert.equal(end, 'waiting', cause);
  return turns.slice(1).map(({ output }) => output);
}

function testStarter(game, language, positions) {
  let engine;
  before(() => {
    const folder = copyTemplate(`${game}-${language}`);
    const { status, stderr } = make(folder);
    assert.deepEqual({ status, stderr }, { status: 0, stderr: '' });
    engine = join(folder, 'engine.wasm');
  });

  test('is admitted with no fee, and keeps names but no DWARF', async () => {
    const { docking } = await succeed(['check', engine]);
    assert.equal(docking.unitsPerMove, 0);
    const bytes = readFileSync(engine);
    assert.equal(WebAssembly.Module.customSections(new WebAssembly.Module(bytes), 'name').length, 1);
    assert.ok(!bytes.includes('.debug_info'));
  });

  test('gives the published perft counts', async () => {
    const said = await answers(engine, PERFT[game].map(([position, depth]) => [position, `perft ${depth}`]));
    const counts = said.map((output) => Number(/Nodes searched: (\d+)/.exec(output)[1]));
    assert.deepEqual(counts, PERFT[game].map(([, , count]) => count));
  });

  test('knows the legal moves of random games, given as moves or as positions', async () => {
    const sample = positions.slice(0, 400);
    for (const form of ['played', 'described']) {
      const said = await answers(engine, sample.map((position) => [position[form], 'perft 1']));
      for (const [index, { legal, described }] of sample.entries()) {
        assert.deepEqual(said[index].match(/^\S+(?=: 1$)/gm).sort(), legal, described);
      }
    }
  });

  test('searches the same tree as the bundled starter', async () => {
    const pairs = positions.filter((_, index) => index % 40 === 0).map(({ played }) => [played, 'depth 2']);
    pairs.push(['startpos', 'depth 5']);
    assert.deepEqual(await answers(engine, pairs), await answers(bundled(`starter-${game}`), pairs));
  });

  test('says so when a position is not sound, and recovers', async () => {
    const said = await answers(engine, [...UNSOUND[game], 'startpos'].map((position) => [position, 'depth 1']));
    assert.match(said.pop(), /^info depth 1 score cp/);
    for (const output of said) assert.match(output, /^info string cannot read that position\nbestmove (0000|resign)\n$/);
  });

  test('plays whole games from a book at 1 ms', async () => {
    const out = scratchPath('match');
    const book = save(PERFT[game][1][0].replace(/^fen /, ''), 'book.txt');
    await succeed(['match', engine, 'starter', '--game', game, '--movetime', 1, '--games', GAMES,
      '--openings', book, '--out', out]);
    const records = readFileSync(join(out, 'games.jsonl'), 'utf8').trim().split('\n').map((line) => JSON.parse(line));
    assert.equal(records.length, GAMES);
    assert.deepEqual(records.filter(({ result }) => FORFEITS.includes(result.reason)), []);
  });

  test('varies with the seed', async () => {
    const input = `position startpos\ngo ${game === 'chess' ? 'movetime' : 'byoyomi'} 1\n`;
    const play = async (seed) => (await succeed(['run', engine, '--seed', seed], { input })).turns[1].output;
    const [first, again, other] = [await play(1), await play(1), await play(2)];
    assert.equal(first, again);
    assert.notEqual(first, other);
  });
}

for (const game of ['chess', 'shogi']) {
  const positions = [...randomPositions(game, 4)];
  for (const language of LANGUAGES) describe(`${game}-${language}`, () => testStarter(game, language, positions));
}

test('with no compiler, make says what to install', () => {
  for (const [language, setting, advice] of [
    ['c', 'WASI_SDK_PATH=/nowhere', /apt install clang-22 .*wasm32\n/],
    ['cpp', 'WASI_SDK_PATH=/nowhere', /apt install clang-22 .*libc\+\+-22-dev-wasm32/],
    ['rust', 'RUSTC=/nowhere/rustc', /rustup target add wasm32-wasip1/],
  ]) {
    const { status, stderr } = make(copyTemplate(`chess-${language}`), setting);
    assert.notEqual(status, 0);
    assert.match(stderr, advice);
  }
});
