// Whole games' input, through `drydock run` and through the independent meter of the shared folder.
//
//   DRYDOCK_MOVETIME  in milliseconds
//   DRYDOCK_ENGINES   a folder of engines in place of ours; those with "shogi" in their name play shogi
import assert from 'node:assert/strict';
import { readdirSync, readFileSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { test } from 'node:test';
import { compile, run, succeed } from '../support/drydock.js';
import { bundled } from '../support/engines.js';
import { scratchPath } from '../support/scratch.js';

const { DRYDOCK_REFERENCE, DRYDOCK_ENGINES, DRYDOCK_MOVETIME = '10' } = process.env;
const reference = await import(join(DRYDOCK_REFERENCE, 'run.mjs'));
const folder = DRYDOCK_ENGINES ?? dirname(bundled('starter-chess'));
const movetime = Number(DRYDOCK_MOVETIME);

const PROTOCOLS = {
  chess: ['uci', `go movetime ${movetime}`],
  shogi: ['usi', `go btime 0 wtime 0 byoyomi ${movetime}`],
};

for (const path of readdirSync(folder)
  .filter((name) => name.endsWith('.wasm'))
  .map((name) => join(folder, name))) {
  test(basename(path), async (context) => {
    const game = basename(path).includes('shogi') ? 'shogi' : 'chess';
    const record = await succeed([
      'play',
      path,
      '--opponent',
      path,
      '--game',
      game,
      '--seed',
      0,
      '--movetime',
      movetime,
    ]);
    const moves = record.moves.map(({ move }) => move);
    context.diagnostic(`${moves.length} plies, ${record.result.reason}`);
    assert.ok(moves.length > 10);

    const [hello, go] = PROTOCOLS[game];
    const lines = [
      hello,
      'isready',
      ...moves.flatMap((_, ply) =>
        ply % 2
          ? []
          : [
              ['position startpos', ...(ply ? ['moves', ...moves.slice(0, ply)] : [])].join(' '),
              go,
            ],
      ),
    ];
    const expected = reference.run(readFileSync(path), lines, { movetime });
    assert.deepEqual(
      expected.turns.slice(3).map(({ instructions }) => instructions),
      record.moves.filter((_, ply) => ply % 2 === 0).map(({ instructions }) => instructions),
    );

    // A new cache, since `play` may have left the best build in its own.
    const env = { DRYDOCK_CACHE: scratchPath('cache') };
    for (const tier of ['quick', 'best']) {
      if (tier === 'best') await compile(path, ['--game', game], { env });
      const { turns, end } = await run(path, lines, { movetime, env });
      for (const turn of turns) delete turn.stderr;
      assert.deepEqual({ turns, end }, expected, tier);
    }
  });
}
