// `drydock profile`, its flame graphs, and `drydock replay --trace`.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { randomProgram } from '../differential/program.js';
import { Random } from '../differential/random.js';
import { drydock, drydockJson, run, succeed } from '../support/drydock.js';
import { bundled, READ_PRICE, scripted } from '../support/engines.js';
import { save, scratchPath } from '../support/scratch.js';
import { assemble } from '../support/wat.js';

const NAMED = ['--debug-names'];
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);
const searcher = (code, fields, options = {}) => scripted(
  ['uciok\n', 'readyok\n', { code, reply: 'bestmove d1e2\n' }], '', { fields, flags: NAMED, ...options });

async function profile(path, ...flags) {
  const file = scratchPath('flame.folded');
  const answer = await succeed(['profile', path, '--flame', file, ...flags]);
  const lines = readFileSync(file, 'utf8').trimEnd().split('\n').map((line) => line.match(/^(.*) (\d+)$/));
  const stacks = Object.fromEntries(lines.map(([, stack, count]) => [stack, Number(count)]));
  assert.equal(sum(lines.map((line) => Number(line[2]))), answer.instructions);
  assert.equal(sum(answer.functions.map(({ self }) => self)), answer.instructions);
  assert.equal(sum(answer.turns.map(({ instructions }) => instructions)), answer.instructions);
  return { ...answer, stacks, of: (name) => answer.functions.find((row) => row.name === name) };
}

const counts = ({ calls, self, total, heavy }) => ({ calls, self, total, heavy });

test('each function has the count that the contract gives it', async () => {
  const path = searcher('(call $even (i32.const 3)) (call $leaf)', `
    (table funcref (elem $leaf))
    (func $leaf (drop (i32.div_u (i32.const 6) (i32.const 3))))
    (func $even (param i32) (call $odd (local.get 0)) (call_indirect (i32.const 0)))
    (func $odd (param i32)
      (if (local.get 0) (then (call $even (i32.sub (local.get 0) (i32.const 1))))))`, { pages: 256 });
  const found = await profile(path);
  assert.deepEqual(counts(found.of('leaf')), { calls: 5, self: 5 * 43, total: 5 * 43, heavy: 5 * 40 });
  assert.deepEqual(counts(found.of('even')), { calls: 4, self: 16, total: 16 + 20 + 4 * 43, heavy: 0 });
  // The outermost `even` and its leaf are outside every `odd`.
  assert.deepEqual(counts(found.of('odd')), { calls: 4, self: 20, total: 12 + 20 + 3 * 43, heavy: 0 });
  assert.equal(found.of('_start').total, found.instructions);
  assert.equal(found.heavy, 200);
  assert.equal(found.wasi, (READ_PRICE - 5) * 2 + 'bestmove e2e4\n'.length);
  assert.equal(found.charged, Math.floor(found.instructions * (256 + 257) / 272));
  assert.equal(found.docking, found.charged - found.instructions);
  assert.equal(found.stacks['_start;even;leaf'], 4 * 43);
  assert.equal(found.stacks['_start;even;odd'], 20);
  assert.equal(found.stacks['_start;leaf'], 43);
});

for (const seed of [1, 2, 3]) {
  test(`the profile of random program ${seed} adds up to the turn that \`run\` counts`, async () => {
    const path = save(assemble(randomProgram(new Random(seed), { vectors: true }).text));
    const { turns: [turn], functions } = await profile(path, '--game', 'chess', '--moves', '');
    const plain = await run(path, ['uci', 'isready', turn.input]);
    assert.equal(turn.instructions, plain.turns.at(-1).instructions);
    assert.ok(functions.length > 5 && functions.every(({ self, total }) => self <= total));
  });
}

for (const game of ['chess', 'shogi']) {
  test(`several searches of the ${game} starter add up, and so does its start-up`, async () => {
    const starter = bundled(`starter-${game}`);
    const searches = await profile(starter, '--movetime', 2, '--plies', 3);
    const startup = await profile(starter, '--startup');
    const turns = [...startup.turns, ...searches.turns];
    const plain = await run(starter, turns.slice(1).map(({ input }) => input), { movetime: 2 });
    assert.equal(turns.length, 6);
    assert.deepEqual(turns.map((turn) => turn.charged), plain.turns.map((turn) => turn.charged));
    assert.ok(searches.stackUsed > 500 && searches.stackUsed < searches.stackSize);
  });
}

test('it searches the position that it is given', async () => {
  const input = async (...flags) => (await profile('starter', '--depth', 1, ...flags)).turns[0].input;
  assert.equal(await input('--moves', ''), 'position startpos\ngo depth 1');
  assert.equal(await input('--start', ' 4k3/8/8/8/8/8/8/R3K3  w - - 0 1', '--moves', 'a1a2'),
    'position fen 4k3/8/8/8/8/8/8/R3K3 w - - 0 1 moves a1a2\ngo depth 1');
  for (const [moves, words] of [['e2e4 e2e4', /Move 2 .*"e2e4"/], ['f2f3 e7e5 g2g4 d8h4', /over/]]) {
    assert.match((await drydockJson(['profile', 'starter', '--moves', moves])).error.message, words);
  }
});

/** An engine whose search calls one function for each name, which need not be text. */
function withNames(names, damage = 0) {
  const leb = (number) => number < 128 ? [number] : [number & 127 | 128, ...leb(number >> 7)];
  const sized = (bytes) => [...leb(bytes.length), ...bytes];
  const path = searcher(names.map((_, n) => `(call ${3 + n})`).join(' '), '(func nop)'.repeat(names.length), { flags: [] });
  const entries = names.flatMap((name, n) => [3 + n, ...sized(Buffer.from(name))]);
  const section = [0, ...sized([...sized(Buffer.from('name')), 1, ...sized([names.length + damage, ...entries])])];
  return save(Buffer.concat([readFileSync(path), Buffer.from(section)]));
}

test('names are demangled, and stay text', async () => {
  const references = Array.from({ length: 30 }, (_, n) => `S${n.toString(36).toUpperCase()}_`);
  const explosive = `_Z1f1AIiiE${references.map((one) => `S_I${one}${one}E`).join('')}`;
  const names = [
    ['_ZN6Search5visitEi', 'Search::visit(int)'],
    ['_ZN6engine6search5visit17h0123456789abcdefE', 'engine::search::visit'],
    ['_$LT$T$u20$as$u20$core..any..Any$GT$::type_id::h0123456789abcdef', '<T as core::any::Any>::type_id'],
    ['_RNvCs15kBYyAo9fc_7mycrate7example', 'mycrate::example'],
    ['<script>a;b\n\x1b[2J', '<script>a;b  [2J'],
    [explosive, `${explosive.slice(0, 300)}...`],
  ];
  const page = scratchPath('flame.HTML');
  const found = await profile(withNames(names.map(([name]) => name), 1), '--flame', page);
  for (const [n, [, plain]] of names.entries()) {
    assert.equal(found.functions.find(({ index }) => index === 3 + n).name, plain);
  }
  assert.equal(found.stacks['_start;<script>a,b  [2J'], 1);
  assert.doesNotMatch(readFileSync(page, 'utf8'), /<script/);
  assert.match(readFileSync(page, 'utf8'), /&#60;script&#62;a;b/);
});

test('the table has C++ names without their types', async () => {
  const names = [
    ['std::__2::vector<int, std::__2::allocator<int>>::push_back[abi:ne220108](int&&)', 'std::vector::push_back'],
    ['unsigned long (anonymous namespace)::perft<true, 3>(Position const&, int)', 'perft'],
    ['Search<Position>::run()::$_0::operator()(int) const', 'Search::run::$_0::operator()'],
    ['Move::operator<(Move const&) const', 'Move::operator<'],
    ['operator new(unsigned long)', 'operator new'],
    ['<(A,B) as core::cmp::Ord>::cmp', '<(A,B) as core::cmp::Ord>::cmp'],
  ];
  const { stdout } = await drydock(['profile', withNames(names.map(([name]) => name))]);
  for (const [, short] of names) assert.ok(stdout.includes(`  ${short}\n`), `${short} in ${stdout}`);
});

test('an engine that ignores the position or the depth is found out', async () => {
  const fixed = searcher('', '');
  const { error } = await drydockJson(['profile', fixed, '--start', '4k3/8/8/8/8/8/8/R3K3 w - - 0 1']);
  assert.match(error.message, /illegal move "d1e2".*startpos/);
  assert.match((await profile(fixed, '--depth', 3)).warnings.join(), /go depth/);
  assert.deepEqual((await profile('starter', '--depth', 3)).warnings, []);
  assert.match((await drydockJson(['profile', searcher('(loop (br 0))', ''), '--depth', 3, '--movetime', 1])).error.message, /depth 3 after 102 ms/);
});

test('what cannot be profiled or saved is named', async () => {
  const crash = await drydockJson(['profile', searcher('unreachable', '')]);
  assert.equal(crash.error.code, 'engine_failed');
  assert.match(crash.error.message, /unreachable/);
  assert.match((await drydockJson(['profile', searcher('(loop (br 0))', ''), '--movetime', 1])).error.message, /still searching/);
  assert.equal((await drydock(['profile', 'starter', '--flame', scratchPath('a.png')])).status, 2);
  assert.equal((await drydockJson(['profile', 'starter', '--flame', '/nowhere/a.html'])).ok, false);
});

test('replay traces any turn of a match\'s game, with the count of the record', async () => {
  const folder = scratchPath('match');
  const engines = [bundled('starter-chess'), bundled('squire-chess')];
  await succeed(['match', ...engines, '--game', 'chess', '--games', 2, '--movetime', 1, '--out', folder]);
  const { moves } = JSON.parse(readFileSync(`${folder}/games.jsonl`, 'utf8').split('\n')[1]);
  const trace = (ply) => drydockJson(['replay', folder, ...engines, '--number', 2, '--trace', ply]);
  for (const ply of [moves.findIndex((move) => move.instructions > 0) + 1, 8, moves.length]) {
    const { instructions, turns: [{ output, calls }] } = (await trace(ply)).trace;
    assert.equal(instructions, moves[ply - 1].instructions);
    assert.ok(output.includes(`bestmove ${moves[ply - 1].move}`));
    assert.equal(calls.at(-1).function, 'fd_read');
  }
  for (const ply of [1, moves.length + 1]) assert.equal((await trace(ply)).error.code, 'not_found');
});

test('replay traces the turn that lost a game', async () => {
  const path = searcher('(call $outer)', '(func $inner unreachable) (func $outer (call $inner))');
  const record = scratchPath('game.json');
  await succeed(['play', path, '--record', record]);
  const { trace } = await succeed(['replay', record, path, 'starter', '--trace', 1]);
  assert.deepEqual(trace.backtrace, ['inner', 'outer', '_start']);
});
