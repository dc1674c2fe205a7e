// Random calls: direct, recursive, through tables, and to imports.
//
// A function calls those of a lower rank freely. Any other call could recurse, so it is rationed.
import { CLOCK } from './harness.js';
import { typeText } from './scope.js';
import { consume, leaf, observe, reshape, value, values } from './values.js';

const CLOCK_TYPE = { params: ['i32', 'i64', 'i32'], results: ['i32'] };

function rationedCall(scope, signature, code) {
  const { params, results } = signature;
  const instead = [consume(scope, params), results.map((type) => leaf(scope, type))];
  return scope.rationed(code, instead, signature);
}

function direct(scope, { name, rank, signature }) {
  return rank < scope.func.rank ? `call ${name}` : rationedCall(scope, signature, `call ${name}`);
}

// Functions of one signature lie side by side in each table.
function indirect(scope, { signature }) {
  const { random, program } = scope;
  const { name, slots } = random.pick(program.functionTables);
  const first = slots.findIndex((slot) => slot.signature === signature);
  const count = slots.filter((slot) => slot.signature === signature).length;
  const sound = random.oneIn(3) ? `i32.const ${first + random.below(count)}`
    : [value(scope, 'i32'), `i32.const ${count} i32.rem_u i32.const ${first} i32.add`];
  // Past the functions come empty slots, and then the end. Slots of imports would wander out of
  // what the oracle's WASI knows, but no random function shares their types.
  const wild = `i32.const ${random.pick([random.below(slots.length), slots.length, 1 << 16, -1,
    slots.length + program.emptySlots])}`;
  const slot = random.oneIn(3) ? scope.risking('table', wild, sound, ['i32']) : sound;
  const type = `$${random.pick(['type', 'twin'])}${program.signatures.indexOf(signature)}`;
  return rationedCall(scope, signature, [slot, `call_indirect ${name} (type ${type})`]);
}

/** Code that calls some function and then leaves values of these types. */
export function call(scope, types) {
  const { random, program, func } = scope;
  if (func.rank === 0) return values(scope, types);
  const lower = program.functions.filter(({ rank }) => rank < func.rank);
  const fitting = lower.filter(({ signature }) => signature.results[0] === types[0]);
  const callee = random.choose([
    [fitting.length && 4, () => random.pick(fitting)],
    [2, () => random.pick(lower)],
    [1, () => random.pick(program.functions)],
    [1, () => func],
  ]);
  const { params, results } = callee.signature;
  return [values(scope, params), (random.oneIn(3) ? indirect : direct)(scope, callee),
    reshape(scope, results, types)];
}

function callImport(scope, name, type) {
  const table = scope.random.pick(scope.program.functionTables);
  if (scope.random.oneIn(2)) return `call ${name}`;
  const slot = table.slots.findIndex((slot) => slot.name === name);
  return `i32.const ${slot} call_indirect ${table.name} ${typeText(type)}`;
}

/** A statement that reaches the host, where the count so far shows or matters. */
export function hostCall(scope) {
  const { random } = scope;
  if (scope.func.rank === 0) return 'nop';
  const readClock = () => [
    `i32.const ${random.below(5)}`, value(scope, 'i64'), `i32.const ${CLOCK}`,
    callImport(scope, '$clock_time_get', CLOCK_TYPE), consume(scope, ['i32']),
    `i32.const ${CLOCK} i64.load`, observe(scope, 'i64')];
  return random.choose([
    [16, () => 'call $note_clock'],
    [12, readClock],
    [3, () => [callImport(scope, '$sched_yield', { params: [], results: ['i32'] }), 'drop']],
    // The turn ends here, with frames and operands still live.
    [1, () => ['global.get $seed i32.const 3 i32.and i32.eqz', 'if', 'call $read_line', 'end']],
    [1, () => scope.risking('exit',
      ['i32.const 0', callImport(scope, '$proc_exit', { params: ['i32'], results: [] })])],
  ]);
}

/** Recursion that only the depth limit stops. A word at each level shows how far it got. */
export function runaway(scope) {
  const { name, rank, signature: { params, results } } = scope.func;
  if (rank === 0) return [];
  return scope.risking('recursion', ['global.get $hash call $print_word',
    params.map((type) => leaf(scope, type)), `call ${name}`, results.map(() => 'drop')]);
}
