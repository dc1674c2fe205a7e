// With one seed, Chromium, arena.mjs and `drydock play` give one record and one diagnosis.
//
//   DRYDOCK_ENGINES   a folder of more .wasm files, each of which plays the starter
//   DRYDOCK_MOVETIME  their move time
import assert from 'node:assert/strict';
import { globSync } from 'node:fs';
import { basename } from 'node:path';
import { test } from 'node:test';
import { drydockJson } from '../support/drydock.js';
import { bundled, engine, READ, scripted } from '../support/engines.js';
import { engineAt, inChromium } from './devices.js';
import { toolJson } from './tool.js';

const { DRYDOCK_ENGINES: folder, DRYDOCK_MOVETIME: otherMovetime = 2 } = process.env;
const HANDSHAKE = ['uciok\n', 'readyok\n'];
const atFirstMove = (fault) => scripted(HANDSHAKE, `${READ} ${fault}`);

// Each of these is a branch of its own, so one engine, and one build, shows every cause.
const FAULTS = [
  'unreachable',
  '(drop (i32.load (i32.const -1)))',
  '(drop (i32.div_u (i32.const 1) (i32.const 0)))',
  '(drop (i64.div_s (i64.const 0x8000000000000000) (i64.const -1)))',
  '(drop (i32.trunc_f32_s (f32.const nan)))',
  '(drop (i64.trunc_f64_u (f64.const -5)))',
  '(memory.fill (i32.const 65000) (i32.const 0) (i32.const 1000))',
  '(call_indirect (i32.const 1))',
  '(call_indirect (param i32) (i32.const 7) (i32.const 0))',
  '(call_indirect (i32.const 0))',
  '(call $again)',
  '(drop (i32.div_u (i32.const 1) (i32.const 1))) (memory.fill (i32.const 0) (i32.const 0) (i32.const 0)) (drop (i32.load (i32.const -1)))',
  '(drop (call $fd_write (i32.const 1) (i32.const -8) (i32.const 1) (i32.const 8)))',
  '(call $proc_exit (i32.const 3))',
];

test('three hosts, one game', async (context) => {
  const chromium = await inChromium(context);

  async function playEverywhere(own, opponent, plan) {
    const args = [
      'play',
      own,
      '--opponent',
      opponent,
      '--seed',
      plan.seed,
      '--movetime',
      plan.movetime,
      ...(plan.side === 'white' ? ['--second'] : []),
    ];
    const expected = await drydockJson(args);
    assert.ok(expected.result, JSON.stringify(expected));
    assert.deepEqual(await toolJson(args), expected);
    const game = (await chromium.detectGame(engineAt(own))) ?? 'chess';
    assert.deepEqual(
      JSON.parse((await chromium.play({ ...plan, game }, engineAt(own), engineAt(opponent))).report),
      expected,
    );
    return expected;
  }

  for (const [own, opponent, side] of [
    ['neural', 'float', 'black'],
    ['sentinel-chess', 'starter-chess', 'white'],
    ['squire-shogi', 'starter-shogi', 'black'],
  ]) {
    await context.test(`${own} against ${opponent}`, async () => {
      const { moves } = await playEverywhere(bundled(own), bundled(opponent), { seed: 2 ** 53 - 1, movetime: 1, side });
      assert.ok(moves.length > 10);
    });
  }

  for (const path of folder ? globSync(`${folder}/*.wasm`) : []) {
    await context.test(basename(path), async () => {
      const game = (await chromium.detectGame(engineAt(path))) ?? 'chess';
      const { result } = await playEverywhere(path, bundled(`starter-${game}`), {
        seed: 1,
        movetime: Number(otherMovetime),
        side: 'black',
      });
      context.diagnostic(`${basename(path)}: ${result.reason} after ${result.plies} plies`);
    });
  }

  for (const [fault, path, reason, finding] of [
    ['an illegal move', scripted([...HANDSHAKE, 'bestmove e2e5\n']), 'illegal_move', 'illegal_move'],
    [
      'an endless search',
      atFirstMove(
        '(drop (memory.grow (i32.const 600))) (loop (drop (memory.grow (i32.const 0))) (drop (f64.sqrt (f64.const 2))) (br 0))',
      ),
      'timeout',
      'late',
    ],
    [
      'a stack that overflows',
      engine('(call $deeper)', {
        fields: `(global $stack (mut i32) (i32.const 16384)) (func $deeper
        (global.set $stack (i32.sub (global.get $stack) (i32.const 4096))) (i32.store (global.get $stack) (i32.const 0)) (call $deeper))`,
      }),
      'no_handshake',
      'stack_overflow',
    ],
  ]) {
    await context.test(`${fault}, and its diagnosis`, async () => {
      const { result, diagnosis } = await playEverywhere(path, bundled('starter-chess'), {
        seed: 1,
        movetime: 1,
        side: 'black',
      });
      assert.deepEqual([result.reason, diagnosis[0].findings[0].code], [reason, finding]);
    });
  }

  await context.test('each kind of crash has the same cause', async () => {
    const path = engine(
      `${READ} ${FAULTS.map((fault, n) => `(if (i32.eq (i32.load8_u (i32.const 1024)) (i32.const ${65 + n})) (then ${fault}))`).join('\n')}`,
      {
        fields:
          '(table 2 funcref) (elem (i32.const 0) $stray) (func $stray (drop (i32.load (i32.const -1)))) (func $again (call $again))',
      },
    );
    const causes = new Set();
    for (const input of FAULTS.map((_, n) => String.fromCharCode(65 + n))) {
      const expected = await drydockJson(['run', path], { input });
      const turns = [
        { input: '', limit: 200 },
        { input, limit: 100 },
      ];
      assert.deepEqual(await chromium.run({ seed: 0, side: 'black', turns }, engineAt(path)), expected);
      causes.add(expected.cause);
    }
    assert.equal(causes.size, 10);
  });
});
