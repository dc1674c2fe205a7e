// drydock engine, as a GUI talks to it, and drydock strip.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { test } from 'node:test';
import { CACHE, DRYDOCK, drydock, drydockJson, succeed } from '../support/drydock.js';
import { bundled, engine, READ, scripted } from '../support/engines.js';
import { save } from '../support/scratch.js';
import { assemble } from '../support/wat.js';

// Says each turn's input back, and then a move.
const ECHO = engine(`(loop ${READ}
    (i32.store (i32.const 16) (i32.const 1024)) (i32.store (i32.const 20) (i32.load (i32.const 8)))
    (drop (call $fd_write (i32.const 1) (i32.const 16) (i32.const 2) (i32.const 8))) (br 0))`,
{ fields: '(data (i32.const 24) "\\00\\10\\00\\00\\0b") (data (i32.const 4096) "bestmove x\\n")' });

async function talk(path, lines, ...flags) {
  const { status, stdout, stderr } = await drydock(['engine', path, ...flags], { input: lines.join('\r\n') });
  assert.equal(status, 0, stderr);
  return stdout.trimEnd().split('\n');
}
const searchesIn = (output) => output.filter((line) => line.startsWith('go'));

test('clocks become a virtual move time, at a tenth of real time less a margin until it is measured', async () => {
  const rows = [
    ['uci', 'startpos', 'movetime 1010', 'movetime 70'],
    ['uci', 'startpos', 'wtime 30300 btime 9 winc 1000', 'movetime 140'],
    ['uci', 'startpos moves e2e4', 'wtime 9 btime 10100 movestogo 10', 'movetime 70'],
    ['uci', 'fen 8/8 b - - 0 1 moves a1a2', 'wtime -5 btime 99999 winc 5000', 'movetime 1'],
    ['uci', 'startpos', 'depth 3', 'depth 3'],
    ['uci', 'startpos', 'depth 3 searchmoves e2e4 d2d4 movetime 1010', 'movetime 70 depth 3 searchmoves e2e4 d2d4'],
    ['usi', 'startpos', 'btime 0 wtime 99999 byoyomi 1010', 'btime 0 wtime 0 byoyomi 70'],
    ['usi', 'sfen 9/9 w - 1', 'btime 0 wtime 30300', 'btime 0 wtime 0 byoyomi 70'],
  ];
  for (const [greeting, position, go, expected] of rows) {
    const output = await talk(ECHO, [greeting, `position ${position}`, `go ${go}`]);
    assert.deepEqual(output.slice(-3), [`position ${position}`, `go ${expected}`, 'bestmove x']);
  }
  assert.deepEqual(searchesIn(await talk(ECHO, ['uci', 'go wtime 5 btime 5', 'quit', 'go'], '--movetime', 7)), ['go movetime 7']);
});

test('with --movetime it plays the arena\'s moves', async () => {
  const sentinel = bundled('sentinel-chess');
  const { moves } = await succeed(['play', sentinel, '--seed', 4, '--movetime', 2]);
  const asks = [0, 2, 4, 6].flatMap((ply) =>
    [`position startpos${ply ? ' moves' : ''}${moves.slice(0, ply).map(({ move }) => ` ${move}`).join('')}`, 'go wtime 1000 btime 1000']);
  const output = await talk(sentinel, ['uci', 'isready', 'ucinewgame', 'isready', ...asks], '--seed', 4, '--movetime', 2);
  assert.deepEqual(output.filter((line) => line.startsWith('bestmove')), [0, 2, 4, 6].map((ply) => `bestmove ${moves[ply].move}`));
});

test('analysis deepens, and gives its move only at stop', async (context) => {
  const child = spawn(DRYDOCK, ['engine', ECHO], { env: { DRYDOCK_CACHE: CACHE } });
  context.after(() => child.kill());
  const lines = createInterface(child.stdout)[Symbol.asyncIterator]();
  async function upTo(last) {
    const seen = [];
    while (seen.at(-1) !== last) seen.push((await lines.next()).value ?? assert.fail(`no ${last}`));
    return seen;
  }
  child.stdin.write('go infinite\n');
  const analysis = await upTo('go movetime 4');
  assert.deepEqual([searchesIn(analysis).length, analysis.includes('bestmove x')], [3, false]);
  child.stdin.write('stop\n');
  await upTo('bestmove x');
});

test('quit ends a search that has no limit', async () => {
  const endless = scripted(['uciok\n'], `${READ} (loop (br 0))`);
  assert.deepEqual(await talk(endless, ['uci', 'go depth 99', 'stop', 'quit']), ['uciok']);
});

test('a new game or a crash brings a new process, with the same options', async () => {
  const fragile = scripted(['uciok\n', 'info string set\n', 'bestmove e2e4\n'], `${READ} unreachable`);
  const output = await talk(fragile, ['uci', 'setoption name A value 1', 'go', 'ucinewgame', 'go', 'go', 'go']);
  assert.deepEqual(output.map((line) => line.replace(/engine .*/, 'engine')),
    ['uciok', 'info string set', 'bestmove e2e4', 'bestmove e2e4', 'info string The engine', 'bestmove 0000', 'bestmove e2e4']);
});

test('strip takes out custom sections and nothing else', async () => {
  const text = '(module (memory 1) (func $main (export "_start")))';
  const [plain, named] = [assemble(text), assemble(text, ['--debug-names'])];
  const debug = Buffer.concat([Buffer.from([0, 0x80, 0x80, 0xc0, 2, 1, 100]), Buffer.alloc((5 << 20) - 2)]);
  const large = save(Buffer.concat([named, debug]));
  assert.equal((await drydockJson(['check', large])).error.code, 'rejected_too_large');
  assert.deepEqual(readFileSync((await succeed(['strip', large])).output), plain);
  assert.deepEqual(readFileSync((await succeed(['strip', large, '--keep-names', '-o', large])).output), named);
  for (const bytes of ['junk', named.subarray(0, -1)]) assert.equal((await drydockJson(['strip', save(bytes)])).error.code, 'rejected_invalid');
});
