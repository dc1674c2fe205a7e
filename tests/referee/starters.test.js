// The starters as built for wasm32, on Node's own WASI.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { randomGames } from './random_games.js';

const HOST = `
  const wasi = new (require('node:wasi').WASI)({ version: 'preview1' });
  const code = new WebAssembly.Module(require('node:fs').readFileSync(process.argv[1]));
  const instance = new WebAssembly.Instance(code, wasi.getImportObject());
  wasi.start(instance);
  console.log('memory', instance.exports.memory.buffer.byteLength);`;

const PROTOCOLS = {
  chess: { hello: 'uci', go: 'go movetime 5' },
  shogi: { hello: 'usi', go: 'go btime 0 wtime 0 byoyomi 5' },
};

for (const [game, { hello, go }] of Object.entries(PROTOCOLS)) {
  test(`the ${game} starter answers every position legally, in under 1 MiB`, async () => {
    const lines = [hello, 'isready'];
    const legal = [];
    for await (const { record, positions } of randomGames(game, 4)) {
      const moves = record.moves.map(({ move }) => move);
      for (const ply of moves.keys()) {
        lines.push(`position startpos moves ${moves.slice(0, ply).join(' ')}`, go);
        legal.push(positions[ply].legal.split(' '));
      }
    }
    const engine = join(process.env.DRYDOCK_BUILD, `share/drydock/engines/starter-${game}.wasm`);
    const { stdout } = spawnSync(process.execPath, ['--no-warnings', '-e', HOST, engine], {
      input: `${lines.join('\n')}\n`,
      encoding: 'utf8',
    });

    assert.match(stdout, new RegExp(`^${hello}ok\nreadyok$`, 'm'));
    assert.match(stdout, /^info depth 1 score cp -?\d+ nodes \d+$/m);
    const answers = [...stdout.matchAll(/^bestmove (.*)$/gm)].map(match => match[1]);
    assert.equal(answers.length, legal.length);
    assert.deepEqual(answers.filter((move, turn) => !legal[turn].includes(move)), []);
    // The rest of the MiB is left for the code.
    assert.ok(Number(/^memory (\d+)$/m.exec(stdout)[1]) <= 768 * 1024);
  });
}
