// What `check --game` and `play` say of the ways in which authors get stuck.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { drydock, drydockJson, succeed } from '../support/drydock.js';
import { bundled, burn, engine, MILLISECOND, READ, scripted } from '../support/engines.js';
import { save, scratchPath } from '../support/scratch.js';
import { importWasi } from '../support/wat.js';

const CLOCK = '(drop (call $clock_time_get (i32.const 1) (i64.const 0) (i32.const 16)))';
const burner = (name, milliseconds) => `(func $${name} (local $left i32) ${burn(milliseconds * MILLISECOND)})`;

/** A chess engine whose first search runs `code` and then prints `reply`. */
const searcher = (code, { reply = 'bestmove e2e4\n', ...options } = {}) =>
  scripted(['uciok\n', 'readyok\n', { code, reply }], '', {
    imports: importWasi('clock_time_get', 'fd_pwrite', 'path_open'),
    flags: ['--debug-names'],
    ...options,
  });

async function explain(path, ...flags) {
  const { diagnosis, result } = await succeed(['play', path, '--game', 'chess', '--movetime', 10, ...flags]);
  const [{ findings }] = diagnosis;
  return { ...diagnosis[0], ...findings[0], reason: result.reason, of: (code) => findings.find((one) => one.code === code) };
}

test('a late engine learns by how much, how much came before its clock, and a margin', async () => {
  const found = await explain(searcher(`(call $parse) ${CLOCK} (call $search) ${CLOCK}`,
    { fields: burner('parse', 1.5) + burner('search', 9) }));
  assert.equal(found.reason, 'timeout');
  assert.equal(found.message, 'It needed 10.501 ms of its 10 ms, and so was late by 0.501 ms.');
  assert.match(found.details[0], /after 1\.501 ms, so by its own reckoning it had used 9\.001 ms/);
  assert.match(found.hint, /Stop searching 1\.1 ms earlier, and start your clock before/);
});

const RECURSION = (bytes) => `(func $dive
  (global.set $sp (i32.sub (global.get $sp) (i32.const ${bytes})))
  (i32.store (global.get $sp) (i32.const 0)) (call $dive))`;
const stackAt = (top) => `(global $sp (mut i32) (i32.const ${top}))`;

const CAUSES = [
  ['never stops', searcher('(loop (br 0))'), 'late', /still running after 110 ms.*never read a clock/s],
  ['is late and then crashes', searcher('(call $slow) unreachable', { fields: burner('slow', 20) }), 'late', /given more it reached/],
  ['starts slowly', engine('(call $tables)', { fields: burner('tables', 210) }), 'late', /210\.001 ms of its 200 ms.*--startup/s],
  ['divides by zero', searcher('(call $a)', { fields: '(func $a (call $b)) (func $b (drop (i32.div_u (i32.const 1) (i32.const 0))))' }),
    'crash', /divided by zero.*in b\nin a\nin _start/s],
  ['has no names', searcher('(call $a)', { fields: '(func $a unreachable)', flags: [] }), 'crash', /in func6\nin _start\nFor names, link without -s/],
  ['recurses for ever', searcher('(call $a)', { fields: '(func $a (call $b)) (func $b (call $a))' }), 'crash', /call depth.*\.\.\. 3\d{3} calls in all.*Recurse less/s],
  ['overflows its stack into its data', searcher('(call $dive)', { fields: stackAt(32768) + RECURSION(1024) }),
    'stack_overflow', /into its data.*in dive, 33 times.*stack-size=262144 -Wl,--stack-first/s],
  ['exits', searcher('(call $proc_exit (i32.const 3))'), 'exit', /status 3.*in proc_exit\nin _start/s],
  ['polls its input', searcher(CLOCK, { reply: 'info depth 1\n' }), 'no_reply', /read its input again.*porting\.md/s],
  ['leaves out a line feed', searcher('', { reply: 'bestmove e2e4' }), 'no_reply', /no line feed/],
  ['speaks the other protocol', bundled('starter-shogi'), 'no_reply', /in answer to `uci`.*shogi USI/s],
  ['misspells a move', searcher('', { reply: 'bestmove E2E4\n' }), 'illegal_move', /"E2E4".*Position: rnbqkbnr.*Legal:.* e2e4/s],
];
for (const [name, path, code, words] of CAUSES) {
  test(`an engine that ${name} is told so`, async () => {
    const found = await explain(path);
    assert.equal(found.code, code);
    assert.match([found.message, ...found.details, found.hint].join('\n'), words);
    const checked = await drydockJson(['check', path, '--game', 'chess', '--movetime', 10]);
    assert.equal(checked.error.code, 'engine_failed');
    assert.ok(checked.error.message.endsWith(found.message));
  });
}

test('a crash is not blamed on a stack that has room', async () => {
  const found = await explain(searcher('(global.set $sp (i32.const 30000)) (drop (i32.load (i32.const -8)))', { fields: stackAt(32768) }));
  assert.equal(found.code, 'crash');
});

test('a stack that may have overflowed is a warning, and hides no cause', async () => {
  const deep = { fields: stackAt(4 << 16), pages: 4 };
  const dive = '(global.set $sp (i32.const 131072))';
  const codes = ({ findings }) => findings.map(({ code }) => code);
  assert.deepEqual(codes(await explain(searcher(`${dive} unreachable`, deep))), ['crash', 'deep_stack']);
  assert.deepEqual(codes(await explain(searcher(dive, { ...deep, reply: 'bestmove a1a1\n' }))), ['illegal_move', 'deep_stack']);
  const lucky = await drydockJson(['check', searcher(`${dive} (global.set $sp (i32.const 16))`, deep), '--game', 'chess']);
  assert.ok(lucky.trials[1].ok && codes(lucky.diagnosis).includes('stack_overflow'));
});

test('replay explains the loss that a match names', async () => {
  const engines = [searcher('(loop (br 0))'), 'starter'];
  const folder = scratchPath('match');
  const { warnings } = await succeed(['match', ...engines, '--game', 'chess', '--games', 2, '--movetime', 1, '--out', folder]);
  const [, number] = warnings.join().match(/replay --number (\d+)/);
  assert.equal((await succeed(['replay', folder, ...engines, '--number', number])).diagnosis[0].findings[0].code, 'late');
});

test('the opponent\'s fault is explained too, and a game without faults has no diagnosis', async () => {
  assert.equal((await explain('starter', '--opponent', searcher('unreachable'))).side, 'white');
  assert.equal((await succeed(['play', 'starter', '--movetime', 1])).diagnosis, undefined);
});

const PWRITE = '(drop (call $fd_pwrite (i32.const 1) (i32.const 0) (i32.const 0) (i64.const 0) (i32.const 8)))';
const OPEN = `(drop (call $path_open (i32.const 3) (i32.const 0) (i32.const 64) (i32.const 7)
  (i32.const 0) (i64.const 2) (i64.const 0) (i32.const 0) (i32.const 8)))`;
const FILE_NAME = '(data (i32.const 64) "nn\\1b.bin")';

test('ENOSYS, a missing file, a failed grow and the fee are each named', async () => {
  const grow = (pages) => `(drop (memory.grow (i32.const ${pages})))`;
  const path = scripted(['uciok\n', { code: grow(128), reply: 'readyok\n' },
    { code: `${PWRITE} ${OPEN} ${grow(16)} ${grow(600)}`, reply: 'bestmove e2e4\n' }], '',
  { imports: importWasi('fd_pwrite', 'path_open'), fields: FILE_NAME });
  const found = await explain(path, '--file', `book=${save('x'.repeat(1000))}`);
  assert.equal(found.of('unsupported_call').message, 'It called fd_pwrite, and got ENOSYS.');
  assert.match(found.of('missing_file').message, /"nn\\u\{1b\}\.bin"/);
  assert.match(found.of('memory_refused').message, /to 46\.6 MiB failed: the limit is 32\.0 MiB/);
  assert.match(found.of('docking_fee').message, /32% of its time.*9\.0 MiB of heap/);
  assert.deepEqual(found.memory.growth, [{ phase: 'isready', bytes: 128 << 16 }, { phase: 'first move', bytes: 16 << 16 }]);
  assert.equal(found.memory.files, 1000);
  assert.deepEqual((await succeed(['check', path])).unsupportedImports, ['fd_pwrite']);
});

test('the last 4 KiB of standard error are shown, harmlessly', async () => {
  const complain = (at) => `(drop (call $fd_write (i32.const 2) (i32.const ${at}) (i32.const 1) (i32.const 8)))`;
  const fields = `(data (i32.const 32) "\\00\\80\\00\\00\\00\\20\\00\\00" "\\30\\00\\00\\00\\07\\00\\00\\00" "\\1b[2Jend")`;
  const path = scripted([{ code: complain(32), reply: 'uciok\n' }, 'readyok\n'], `${READ} ${complain(40)} unreachable`, { fields });
  assert.equal((await explain(path)).stderr, `${'\0'.repeat(4096 - 7)}\x1b[2Jend`);
  const { stdout } = await drydock(['play', path]);
  assert.ok(stdout.endsWith(' [2Jend\n') && !stdout.includes('\x1b'));
});

for (const game of ['chess', 'shogi']) {
  test(`the ${game} starter passes each trial`, async () => {
    const { trials, diagnosis } = await succeed(['check', 'starter', '--game', game, '--movetime', 2]);
    assert.deepEqual(trials.map(({ name, ok }) => ok && name), ['handshake', 'first_move', 'long_game', 'forced_move']);
    assert.ok(trials[2].beforeClock > 10 * trials[1].beforeClock);
    assert.ok(trials[3].charged < trials[1].charged / 10);
    assert.deepEqual(diagnosis.findings, []);
    assert.equal(diagnosis.memory.stack, 262144);
  });
}

test('each trial has its own verdict, and a thin margin is a warning', async () => {
  const path = searcher('(call $search)', { fields: burner('search', 9.98) });
  const { trials, diagnosis } = await drydockJson(['check', path, '--game', 'chess', '--movetime', 10]);
  assert.deepEqual(trials.map(({ ok }) => ok), [true, true, false, false]);
  assert.deepEqual(diagnosis.findings.map(({ code }) => code), ['illegal_move', 'thin_margin']);
  const quitter = await drydockJson(['check', searcher('', { reply: 'bestmove 0000\n' }), '--game', 'chess']);
  assert.equal(quitter.diagnosis.findings[0].code, 'resigned');
});

test('a refusal for size says how much is debug sections', async () => {
  const debug = Buffer.concat([Buffer.from('\0\x80\x80\xc0\x02\x0b.debug_info', 'latin1'), Buffer.alloc((5 << 20) - 12)]);
  const { error } = await drydockJson(['check', save(Buffer.concat([readFileSync(bundled('starter-chess')), debug]))]);
  assert.match(error.message, /^WASM too large.* 5\.0 MiB of its 5\.1 MiB are debug/);
  assert.match(error.hint, /drydock strip --keep-names.* leaves \d\d\.\d KiB/);
});

test('a transcript has the engine\'s turns, and a trace its calls, with repeats joined', async () => {
  const path = searcher(`${CLOCK} ${CLOCK} ${OPEN} ${PWRITE}`, { fields: FILE_NAME });
  const plain = await succeed(['play', path, '--transcript', '--seed', 1, '--movetime', 1]);
  assert.deepEqual(plain.transcript.slice(0, 4).map(({ input, output }) => [input, output]),
    [['', ''], ['uci', 'uciok\n'], ['isready', 'readyok\n'], ['position startpos\ngo movetime 1', 'bestmove e2e4\n']]);
  const traced = await succeed(['play', path, '--trace', '--seed', 1, '--movetime', 1]);
  assert.deepEqual(traced.moves, plain.moves);
  assert.deepEqual(traced.transcript[3].calls.map((call) => [call.function, call.result, call.count]),
    [['clock_time_get', 0, 2], ['path_open', 44, 1], ['fd_pwrite', 52, 1], ['fd_write', 0, 1], ['fd_read', null, 1]]);
  const { stdout } = await drydock(['run', path, '--trace'], { input: 'uci\nisready\ngo\n' });
  assert.match(stdout, /path_open\(3, 0, 64, 7, .*\) "nn\\u\{1b\}\.bin" = ENOENT\n.*fd_pwrite\(1, 0, 0, 0, 8\) = ENOSYS/);
});

test('a long trace keeps its start and its end, and counts what it leaves out', async () => {
  const path = searcher('(call $chatter)', { fields: `(func $chatter (local i32) (loop ${CLOCK} ${PWRITE}
    (br_if 0 (i32.ne (i32.const 5000) (local.tee 0 (i32.add (local.get 0) (i32.const 1)))))))` });
  const { calls } = (await succeed(['run', path, '--trace'], { input: 'uci\nisready\ngo\n' })).turns[3];
  assert.ok(calls.length <= 1000);
  assert.equal(calls.reduce((total, { count, skipped }) => total + count + skipped, 0), 10_002);
  assert.deepEqual([calls[0].function, calls.at(-1).function], ['clock_time_get', 'fd_read']);
});
