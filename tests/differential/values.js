// Random code that pushes values, and code that takes them off the stack again.
import { call } from './calls.js';
import { passingBranch, statement, structure } from './control.js';
import { EDGES, floatText, inputLaneOf, laneCountOf, vectorOf, widthOf } from './edges.js';
import { toWord } from './harness.js';
import { edgeLoad, load, memoryQuery } from './memory.js';
import { times } from './random.js';
import { fitsInteger, isDivision, isTruncation } from './sweep.js';

export const isReference = (type) => type.endsWith('ref');

export const laneBits = (random, lane) =>
  random.oneIn(5) ? random.bits(widthOf(lane)) : random.pick(EDGES[lane]);

/** `lane` is the type of lane that a vector will be read as, when that is known. */
export function constant({ random, functions }, type, lane = random.pick(Object.keys(EDGES))) {
  if (type === 'funcref' && random.oneIn(2)) return `ref.func ${random.pick(functions).name}`;
  if (isReference(type)) return `ref.null ${type.replace('ref', '')}`;
  if (type === 'v128') {
    return `v128.const i8x16 ${vectorOf(lane, () => laneBits(random, lane)).join(' ')}`;
  }
  const bits = laneBits(random, type);
  return `${type}.const ${type.startsWith('f') ? floatText(type, bits) : bits}`;
}

export function leaf(scope, type, lane) {
  const { random, program } = scope;
  const globals = program.globals.filter((global) => global.type === type);
  return random.choose([
    [4, () => `local.get ${scope.variable(type)}`],
    [3, () => constant(program, type, lane)],
    [1, () => `global.get ${random.pick(globals).name}`],
    [isReference(type) ? 0 : 3, () => edgeLoad(scope, type, lane)],
  ]);
}

// Neither 0 nor -1, so that no division traps.
function safeDivisor(scope, type) {
  const { random } = scope;
  const usable = EDGES[type].filter((bits) => BigInt.asUintN(widthOf(type), bits + 1n) > 1n);
  if (random.oneIn(2)) return `${type}.const ${random.pick(usable)}`;
  return [value(scope, type), `${type}.const -3 ${type}.and ${type}.const 1 ${type}.or`];
}

function safeFloat(scope, name, type) {
  const local = scope.variable(type);
  return [value(scope, type), `local.tee ${local} ${type}.const 0.75`,
    fitsInteger(name, `local.get ${local}`), 'select'];
}

function operandsOf(scope, { name, params }) {
  const [type] = params;
  const sometimesRaw = (kind, safe) =>
    scope.random.oneIn(3) ? scope.risking(kind, leaf(scope, type), safe, [type]) : safe;
  if (isTruncation(name)) return sometimesRaw('truncation', safeFloat(scope, name, type));
  if (isDivision(name)) {
    return [value(scope, type), sometimesRaw('division', safeDivisor(scope, type))];
  }
  return params.map((param) => value(scope, param, inputLaneOf(name)));
}

/** An instruction with random lane immediates. */
export function withLanes(random, { name, immediates }, text = name) {
  if (immediates.includes('v128')) return `${text} ${times(16, () => random.below(32)).join(' ')}`;
  return immediates.includes('byte') ? `${text} ${random.below(laneCountOf(name))}` : text;
}

export const operation = (scope, operator) =>
  [operandsOf(scope, operator), withLanes(scope.random, operator)];

function select(scope, type) {
  const annotation = isReference(type) || scope.random.oneIn(3) ? `(result ${type})` : '';
  return [values(scope, [type, type]), condition(scope), `select ${annotation}`];
}

/** Code that pushes one value. Almost anything may happen on the way. */
export function value(scope, type, lane) {
  const { random, program } = scope;
  if (random.oneIn(3) || !scope.takeRoom()) return leaf(scope, type, lane);
  const numeric = Number(!isReference(type));
  const integer = Number(type === 'i32');
  return random.choose([
    [24 * numeric, () => operation(scope, random.deal(program.operators[type]))],
    [4 * numeric, () => load(scope, type)],
    [integer, () => memoryQuery(scope)],
    [integer, () => `table.size ${random.pick(program.tables).name}`],
    [integer, () => [value(scope, random.pick(['funcref', 'externref'])), 'ref.is_null']],
    [2, () => select(scope, type)],
    [2, () => [value(scope, type), `local.tee ${scope.variable(type)}`]],
    [2, () => [value(scope, type), statement(scope)]],
    [1, () => [value(scope, type), passingBranch(scope, [type])]],
    [2, () => structure(scope, [type])],
    [2, () => call(scope, [type])],
  ]);
}

export function values(scope, types) {
  const together = types.length > 1 && scope.random.oneIn(6) && scope.takeRoom();
  return together ? structure(scope, types) : types.map((type) => value(scope, type));
}

/** An i32 that is zero about as often as not, unlike most values. */
export function condition(scope) {
  const { random, program } = scope;
  return random.choose([
    [3, () => [value(scope, 'i32'), `i32.const ${1 << random.below(3)} i32.and`]],
    [3, () => operation(scope, random.deal(program.comparisons))],
    [1, () => value(scope, 'i32')],
  ]);
}

/** Makes the top value part of the output. A leaf function has to do so without a call. */
export function observe(scope, type) {
  const word = toWord(type, type === 'v128' && scope.variable(type));
  if (scope.func.rank > 0) return [word, 'call $note'];
  return [word, 'global.get $hash i64.const 31 i64.mul i64.add global.set $hash'];
}

/** Takes values of these types off the stack. */
export function consume(scope, types) {
  const { random, program } = scope;
  return types.toReversed().map((type) => random.choose([
    [5, () => observe(scope, type)],
    [4, () => `local.set ${scope.variable(type)}`],
    [1, () => `global.set ${random.pick(program.globals.filter((global) =>
      global.type === type && global.mutable)).name}`],
    [1, () => 'drop'],
  ]));
}

/** Turns a stack of the types `from` into one of `to`, keeping the values that already fit. */
export function reshape(scope, from, to) {
  let kept = 0;
  while (kept < from.length && from[kept] === to[kept] && !scope.random.oneIn(8)) kept++;
  return [consume(scope, from.slice(kept)), values(scope, to.slice(kept))];
}
