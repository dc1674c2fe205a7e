// A random module: its memory, globals, tables and functions, and a case to call each function.
import { OPCODES } from '../support/opcodes.js';
import { quote } from '../support/wat.js';
import { functionBody, someTypes } from './control.js';
import { toWord, withHarness } from './harness.js';
import { edgeLoad, initialBytes, STACK_TOP, USED_BYTES } from './memory.js';
import { times } from './random.js';
import { layOut, Scope, typeText } from './scope.js';
import { OPERATORS } from './sweep.js';
import { constant, isReference, observe } from './values.js';

const FUNCTIONS = 30;
const RANKS = 3;
const SIGNATURES = 10;
// Calls that may recurse, in one turn.
const ALLOWANCE = 40;
const SCALARS = ['i32', 'i32', 'i32', 'i64', 'i64', 'f32', 'f32', 'f64', 'f64'];
const IMPORTS = ['$clock_time_get', '$sched_yield', '$proc_exit'].map((name) => ({ name }));
// 15 pages and the code fill the free mebibyte, so the first growth there raises the fee.
const MEMORIES = ['1', '1 1', '2 40', '15', '40 600', '1 65536'];

function instructionSets(types) {
  const usable = (rows) =>
    rows.filter(({ params, results }) => [...params, ...results].every((t) => types.includes(t)));
  const named = (pattern) => usable([...OPCODES.values()].filter(({ name }) => pattern.test(name)));
  const byResult = (rows) => Object.groupBy(rows, ({ results }) => results[0]);
  return {
    allOperators: usable(OPERATORS),
    operators: byResult(usable(OPERATORS)),
    comparisons: named(/^...\.(eqz?|ne|[lg][te](_.)?)$/),
    loads: byResult(named(/load/)),
    stores: named(/store/),
  };
}

function plan(random, vectors) {
  const types = [...SCALARS, 'funcref', 'externref', ...times(vectors ? 7 : 0, () => 'v128')];
  const program = { random, types, emptySlots: 2, far: random.word() | 1 << 31 };
  program.signatures =
    times(SIGNATURES, () => ({ params: someTypes(program), results: someTypes(program) }));
  program.functions = times(FUNCTIONS, (n) => ({
    name: `$f${n}`,
    rank: n % RANKS,
    signature: random.deal(program.signatures),
    size: random.pick([3, 10, 25, 40, 60, 90]),
  }));
  program.globals = [...new Set(types)].flatMap((type) =>
    [true, true, false].map((mutable, n) => ({ name: `$${type}_${n}`, type, mutable })));
  program.functionTables = times(random.between(1, 3), (n) => {
    const groups = Map.groupBy(random.shuffled([...program.functions, ...IMPORTS]),
      ({ signature }) => signature);
    return { name: `$table${n}`, slots: [...groups.values()].flat() };
  });
  program.tables = [...program.functionTables, { name: '$foreign' }];
  return { ...program, ...instructionSets(types) };
}

function globalText(program, { name, type, mutable }) {
  const extended = type.startsWith('i') && program.random.oneIn(2)
    ? `${constant(program, type)} ${type}.${program.random.pick(['add', 'sub', 'mul'])}` : '';
  const declared = mutable ? `(mut ${type})` : type;
  return `(global ${name} ${declared} ${constant(program, type)} ${extended})`;
}

function tableText({ random, emptySlots }, { name, slots }) {
  const items = random.oneIn(2) ? `func ${slots.map((slot) => slot.name).join(' ')}`
    : `funcref ${slots.map((slot) => `(ref.func ${slot.name})`).join(' ')} (ref.null func)`;
  return `(table ${name} ${slots.length + emptySlots} funcref)
    (elem (table ${name}) (i32.const 0) ${items})`;
}

function functionText(program, func, makeBody) {
  const scope = new Scope(program, func);
  const body = layOut(makeBody(scope));
  return `(func ${func.name} ${typeText(func.signature)} ${scope.declarations}\n${body})`;
}

// Calls a function with edge values that the seed picks, and shows all that it may have changed.
function caseText(program, { name, signature: { params, results } }, index) {
  const func = { name: `$case${index}`, rank: RANKS, signature: { params: ['i32'], results: [] } };
  return functionText(program, func, (scope) => [
    `i32.const ${ALLOWANCE} global.set $allowance`,
    params.map((type) => isReference(type) ? constant(program, type) : edgeLoad(scope, type)),
    `call ${name}`,
    results.toReversed().map((type) => observe(scope, type)),
    'call $show_state',
  ]);
}

const showState = ({ globals, types }) => `
  (func $show_state (local $at i32) ${types.includes('v128') ? '(local $v v128)' : ''}
    ${[{ name: '$sp', type: 'i32' }, ...globals].map(({ name, type }) =>
      `global.get ${name} ${toWord(type, '$v')} call $note`).join('\n')}
    (loop $words
      (call $mix (i64.load (local.get $at)))
      (call $mix (i64.load offset=${STACK_TOP - USED_BYTES} (local.get $at)))
      (local.set $at (i32.add (local.get $at) (i32.const 8)))
      (br_if $words (i32.lt_u (local.get $at) (i32.const ${USED_BYTES}))))
    ;; Frames that were never given back must not add up from turn to turn.
    (if (i32.lt_u (global.get $sp) (i32.const ${STACK_TOP - USED_BYTES}))
      (then (global.set $sp (i32.const ${STACK_TOP})))))`;

/** `{text, caseCount}`. Without `vectors` the module has no SIMD at all. */
export function randomProgram(random, { vectors }) {
  const program = plan(random, vectors);
  const fields = [
    ...['type', 'twin'].flatMap((prefix) => program.signatures.map((signature, n) =>
      `(type $${prefix}${n} (func ${typeText(signature)}))`)),
    `(memory ${random.pick(MEMORIES)})`,
    `(data (i32.const 0) ${quote(initialBytes(random))})`,
    `(global $sp (mut i32) (i32.const ${STACK_TOP}))`,
    `(global $far (mut i32) (i32.const ${program.far}))`,
    // Exported, so that no compiler may take it for a constant.
    '(export "far" (global $far))',
    '(global $allowance (mut i32) (i32.const 0))',
    ...program.globals.map((global) => globalText(program, global)),
    ...program.functionTables.map((table) => tableText(program, table)),
    '(table $foreign 3 externref)',
    '(elem $passive func $f0)',
    ...program.functions.map((func) => functionText(program, func, functionBody)),
    ...program.functions.map((func, index) => caseText(program, func, index)),
    showState(program),
  ];
  return { text: withHarness(FUNCTIONS, fields.join('\n')), caseCount: FUNCTIONS };
}
