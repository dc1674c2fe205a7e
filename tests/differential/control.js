// Random statements, blocks, loops and branches.
//
// Every branch back to a loop first counts that loop's counter down, so every loop ends.
import { call, hostCall, runaway } from './calls.js';
import { bulk, prologue, store, strayAccess } from './memory.js';
import { times } from './random.js';
import { typeText } from './scope.js';
import { condition, consume, leaf, observe, operation, reshape, value, values } from './values.js';

const MAX_LOOP_NESTING = 2;

const sameTypes = (a, b) => a.join() === b.join();
const mayRepeat = ({ counter }) =>
  `local.get ${counter} i32.const 1 i32.sub local.tee ${counter} i32.const 0 i32.gt_s`;
const forwardLabels = (scope) => scope.labels.filter(({ counter }) => counter === undefined);

export const someTypes = ({ random, types }) =>
  times(random.pick([0, 0, 1, 1, 1, 2, 2, 3, 5]), () => random.pick(types));

const statements = (scope, most) => times(scope.random.below(most + 1), () => statement(scope));

// What follows an unconditional branch. It costs nothing, yet it counts toward the stack height,
// and it may pop values that were never pushed.
function deadCode(scope, results) {
  const { random, program } = scope;
  const tower = random.between(1, 24);
  return [
    random.pick([
      () => [],
      () => [],
      () => 'i64.add drop',
      () => 'select drop',
      () => `${'i32.const 0 '.repeat(tower)}${'drop '.repeat(tower)}`,
      () => [`br_if ${random.pick(scope.labels).name}`, 'unreachable'],
      () => [`call ${random.pick(program.functions).name}`, 'unreachable'],
      () => statement(scope),
    ])(),
    random.oneIn(2) ? values(scope, results) : [],
  ];
}

function branchTable(scope, label, candidates) {
  const { random } = scope;
  const others = candidates.filter(({ types }) => sameTypes(types, label.types));
  const targets = [label, ...times(random.below(6), () => random.pick([label, ...others]))];
  return [value(scope, 'i32'), random.oneIn(4) ? [] : 'i32.const 7 i32.and',
    `br_table ${random.shuffled(targets).map(({ name }) => name).join(' ')}`];
}

// Leaves for a label, perhaps from above values that the branch has to discard.
function jump(scope, label) {
  const { random } = scope;
  const litter = random.oneIn(4) ? values(scope, someTypes(scope.program)) : [];
  return [litter, values(scope, label.types), random.choose([
    [2, () => `br ${label.name}`],
    [1, () => branchTable(scope, label, forwardLabels(scope))],
    [label === scope.labels[0] ? 4 : 0, () => [scope.epilogue, 'return']],
  ])];
}

// A branch forward skips code, so most are taken less than half of the time.
const testFor = (scope, label) => label.counter === undefined
  ? [condition(scope), scope.random.oneIn(3) ? [] : ['i32.eqz', condition(scope), 'i32.and']]
  : mayRepeat(label);

// Inner labels are likelier, or most of a function would never run.
function someLabel({ random, labels }) {
  return labels[Math.max(...times(3, () => random.below(labels.length)))];
}

/** A `br_if` that takes the values on the stack along, or leaves them where they are. */
export function passingBranch(scope, types) {
  const labels = scope.labels.filter((label) => sameTypes(label.types, types));
  if (labels.length === 0) return [];
  const label = scope.random.pick(labels);
  return [testFor(scope, label), `br_if ${label.name}`];
}

function branch(scope) {
  const label = someLabel(scope);
  if (scope.random.oneIn(2)) {
    return [values(scope, label.types), testFor(scope, label), `br_if ${label.name}`,
      consume(scope, label.types)];
  }
  return [testFor(scope, label), 'if', jump(scope, label), deadCode(scope, []), 'end'];
}

// The inside of a block: from its parameters to its results, or to a branch.
function body(scope, { params, results }) {
  const { random } = scope;
  const work = statements(scope, 2);
  if (!random.oneIn(6)) return [work, reshape(scope, params, results), statements(scope, 1)];
  const labels = forwardLabels(scope);
  return [work, jump(scope, random.oneIn(6) ? random.pick(labels) : labels.at(-1)),
    deadCode(scope, results)];
}

function block(scope, type, inside = () => body(scope, type)) {
  return scope.within(type.results,
    (label) => [`block ${label.name} ${typeText(type)}`, inside(label), 'end']);
}

function conditional(scope, type) {
  const needsElse = !sameTypes(type.params, type.results) || scope.random.oneIn(2);
  return [condition(scope), scope.within(type.results, ({ name }) => [
    `if ${name} ${typeText(type)}`, body(scope, type),
    needsElse ? ['else', body(scope, type)] : [], 'end'])];
}

function loop(scope, type) {
  const { params, results } = type;
  const counter = scope.reserve('i32');
  const inside = (label) => [
    `loop ${label.name} ${typeText(type)}`, statements(scope, 2), reshape(scope, params, params),
    scope.random.oneIn(2) ? [mayRepeat(label), `br_if ${label.name}`]
      : block(scope, { params, results: params },
        (out) => [mayRepeat(label), `br_table ${out.name} ${label.name}`]),
    reshape(scope, params, results), 'end'];
  const rounds = scope.random.oneIn(2) ? `i32.const ${scope.random.between(1, 6)}`
    : [leaf(scope, 'i32'), 'i32.const 7 i32.and'];
  return [rounds, `local.set ${counter}`, scope.within(params, inside, counter)];
}

// Nested blocks round a `br_table`, each arm falling through to the next.
function multiway(scope, type, arms = scope.random.between(2, 4)) {
  const { params, results } = type;
  return block(scope, type, (label) => arms > 1
    ? [multiway(scope, type, arms - 1), body(scope, { params: results, results })]
    : [reshape(scope, params, results), branchTable(scope, label, forwardLabels(scope).slice(-4))]);
}

/** A block, a loop or a conditional that leaves values of these types. */
export function structure(scope, results) {
  const { random, program, labels } = scope;
  const params = random.pick([[], [], results, someTypes(program)]);
  const loops = labels.length - forwardLabels(scope).length;
  const make = random.pick(
    [block, conditional, conditional, multiway, ...loops < MAX_LOOP_NESTING ? [loop, loop] : []]);
  return [values(scope, params), make(scope, { params, results })];
}

function fault(scope) {
  const endless = () => ['loop', scope.random.oneIn(2) ? store(scope) : [], 'br 0', 'end'];
  return scope.random.choose([
    [3, () => strayAccess(scope)],
    [1, () => scope.risking('unreachable', ['unreachable', deadCode(scope, [])])],
    [1, () => scope.risking('spin', endless())],
    [2, () => runaway(scope)],
  ]);
}

/** Code that leaves the stack as it found it. */
export function statement(scope) {
  const { random, program } = scope;
  if (!scope.takeRoom()) return [];
  const consuming = (make) => () => {
    const types = someTypes(program);
    return [make(scope, types), consume(scope, types)];
  };
  const operator = () => {
    const chosen = random.deal(program.allOperators);
    return [operation(scope, chosen), consume(scope, chosen.results)];
  };
  return random.choose([
    [8, operator],
    [3, consuming(values)],
    [4, consuming(structure)],
    [3, consuming(call)],
    [4, () => store(scope)],
    [2, () => bulk(scope)],
    [3, () => branch(scope)],
    [4, () => hostCall(scope)],
    [2, () => fault(scope)],
  ]);
}

/** The whole of a function. It observes its variables last, so that few stores to them are dead. */
export function functionBody(scope) {
  const { results } = scope.func.signature;
  const entry = scope.random.oneIn(2) ? prologue(scope) : [];
  const work = () => {
    const code = [];
    while (!scope.isFull) code.push(statement(scope));
    const shown = scope.variables.filter(() => scope.random.oneIn(2));
    return [code, shown.map(({ type, index }) => [`local.get ${index}`, observe(scope, type)]),
      values(scope, results)];
  };
  // A branch to this block still gives the frame back, unlike one to the function's own label.
  const whole = scope.random.oneIn(2) ? block(scope, { params: [], results }, work) : work();
  return [entry, whole, scope.epilogue];
}
