// `drydock play` and `drydock judge`.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { test } from 'node:test';
import { compile, drydock, drydockJson, succeed } from '../support/drydock.js';
import { bundled, READ, scripted } from '../support/engines.js';
import { scratchPath } from '../support/scratch.js';

const chess = (moves, after) =>
  scripted(['uciok\n', 'readyok\n', ...moves.map((move) => `bestmove ${move}\n`)], after);
const FOOL = chess(['f2f3', 'g2g4']);
const MATER = chess(['e7e5', 'd8h4']);

for (const game of ['chess', 'shogi']) {
  test(`a seed gives one record of ${game}, cold, cached and fully optimised`, async () => {
    const starter = bundled(`starter-${game}`);
    const options = { env: { DRYDOCK_CACHE: scratchPath('cache') } };
    const record = async (seed) =>
      (await drydock(['play', starter, '--movetime', 3, '--seed', seed, '--json'], options)).stdout;
    const cold = await record(7);
    const { moves, result, game: detected } = JSON.parse(cold);
    assert.equal(detected, game);
    assert.ok(moves.length > 10);
    assert.deepEqual(await succeed(['judge', '--game', game, ...moves.map(({ move }) => move)]), {
      winner: result.winner,
      reason: result.reason,
      plies: moves.length,
    });

    assert.equal(await record(7), cold);
    await compile(starter, [], options);
    assert.equal(await record(7), cold);
    assert.notEqual(await record(8), cold);
  });
}

test('a drawn seed is shown, and gives the same game again', async () => {
  const play = (...flags) => drydock(['play', 'starter', '--movetime', 1, ...flags]);
  const { stdout } = await play();
  assert.equal((await play('--seed', stdout.match(/--seed (\d+)/)[1])).stdout, stdout);
});

test('the engine moves first unless told otherwise', async () => {
  for (const flags of [
    [FOOL, '--opponent', MATER],
    [MATER, '--opponent', FOOL, '--second'],
  ]) {
    const { result } = await succeed(['play', ...flags]);
    assert.deepEqual([result.winner, result.reason], ['white', 'checkmate']);
  }
});

test('`starter` takes its game from the other engine, on either side', async () => {
  const resigner = scripted(['usiok\n', 'readyok\n', 'bestmove resign\n']);
  for (const [flags, winner] of [
    [[resigner], 'white'],
    [['starter', '--opponent', resigner], 'black'],
  ]) {
    const { game, result } = await succeed(['play', ...flags, '--movetime', 1]);
    assert.deepEqual([game, result.winner, result.reason], ['shogi', winner, 'resign']);
  }
});

test('a lost game is done, and the text says why it was lost', async () => {
  const { status, stdout } = await drydock([
    'play',
    chess(['f2f3'], `${READ} unreachable`),
    '--opponent',
    MATER,
  ]);
  assert.equal(status, 0);
  assert.match(stdout, /1\. +f3\b[^]*0-1 +White .* reached an unreachable instruction/);
});

test('records are saved in the formats that their names ask for', async () => {
  const [json, pgn] = [scratchPath('game.json'), scratchPath('GAME.PGN')];
  const { stdout } = await drydock([
    'play',
    FOOL,
    '--opponent',
    MATER,
    '--json',
    '--record',
    json,
    '--record',
    pgn,
  ]);
  assert.equal(readFileSync(json, 'utf8'), stdout);
  assert.match(readFileSync(pgn, 'utf8'), /Qh4#/);

  const [kif, csa] = [scratchPath('game.kif'), scratchPath('game.csa')];
  await succeed([
    'play',
    'starter',
    '--game',
    'shogi',
    '--movetime',
    1,
    '--record',
    kif,
    '--record',
    csa,
  ]);
  assert.match(readFileSync(kif, 'utf8'), /手合割：平手/);
  assert.match(readFileSync(csa, 'utf8'), /^\+\d{4}[A-Z]{2}$/m);
});

test('no game is played for a record that cannot be kept', async () => {
  const kif = scratchPath('game.kif');
  for (const [path, status] of [
    [kif, 2],
    [`${scratchPath('missing')}/game.pgn`, 1],
  ]) {
    const refused = await drydock(['play', FOOL, '--opponent', MATER, '--record', path]);
    assert.deepEqual([refused.status, refused.stdout, existsSync(path)], [status, '', false]);
  }
});

test('judge takes moves as arguments or as one pasted list, and names a bad position', async () => {
  const mate = { winner: 'white', reason: 'checkmate', plies: 4 };
  assert.deepEqual(
    await succeed(['judge', '--game', 'chess', 'f2f3', 'e7e5', 'g2g4', 'd8h4']),
    mate,
  );
  assert.deepEqual(await succeed(['judge', '--game', 'Chess', ' f2f3 e7e5\r\ng2g4\td8h4 ']), mate);
  assert.match(
    (await drydock(['judge', '--game', 'chess', 'e2e4', 'e2e4'])).stdout,
    /White wins after 1 ply: illegal_move "e2e4"/,
  );
  assert.equal(
    (await drydockJson(['judge', '--game', 'shogi', '--start', '9/9 b -'])).error.code,
    'bad_position',
  );
});
