// Random code that uses linear memory, with the address arithmetic that tempts an optimiser.
import { EDGES, vectorOf } from './edges.js';
import { times } from './random.js';
import { consume, laneBits, leaf, value, withLanes } from './values.js';

const PAGE = 65_536;
const LANES = Object.keys(EDGES);
// First a pool of edge values for each type of lane, then the bytes that stores aim at.
const POOL_BYTES = 512;
const WORK = POOL_BYTES * LANES.length;
export const USED_BYTES = WORK + 1024;
export const STACK_TOP = 0xe000;
export const FRAME_BYTES = 64;

export const initialBytes = (random) => Buffer.concat([...LANES, ...LANES.slice(-2)].flatMap(
  (lane) => times(POOL_BYTES / 16, () => vectorOf(lane, () => laneBits(random, lane)))));

/** Pushes an edge value that no compiler can know. */
export function edgeLoad(scope, type, lane = scope.random.pick(LANES)) {
  const { random } = scope;
  const pool = POOL_BYTES * LANES.indexOf(type === 'v128' ? lane : type);
  const index = random.oneIn(2) ? `i32.const ${16 * random.below(POOL_BYTES / 16)}`
    : [`local.get ${scope.variable('i32')} global.get $seed i32.add`,
      `i32.const ${POOL_BYTES - 16} i32.and`];
  return [index, `${type}.load offset=${pool}`];
}

// Code for an address a little way from `base`. Most of these are in range only because 32-bit
// arithmetic wraps, so they fail if a sum or a shift is carried out in 64 bits.
function addressNear(scope, base) {
  const { random } = scope;
  const index = () => [value(scope, 'i32'), 'i32.const 15 i32.and'];
  const negative = () => [value(scope, 'i32'), 'i32.const -16 i32.or'];
  const plus = (number) => `i32.const ${number | 0} i32.add`;
  const shift = random.between(1, 3);
  const far = random.pick([2 ** 31, 2 ** 31 - 8, 2 ** 32 - 8, 2 ** 32 - PAGE, random.word()]);
  return random.pick([
    () => `i32.const ${base}`,
    () => [index(), plus(base)],
    () => [index(), `i32.const ${shift} i32.shl`, plus(base)],
    () => [negative(), plus(base + 16)],
    () => [`i32.const ${base + 128}`, negative(), `i32.const ${shift} i32.shl i32.add`],
    () => [negative(), 'i32.const 12 i32.mul', plus(base + 192)],
    () => [`i32.const ${base + 15}`, index(), 'i32.sub'],
    () => [index(), `i32.const ${2 ** 31} i32.or i32.const ${shift} i32.shl`, plus(base)],
    () => [index(), plus(far), plus(base - far)],
    () => ['global.get $far', index(), 'i32.add', plus(base - scope.program.far)],
    () => [`global.get $far i32.const ${shift} i32.shl`, plus(base - (scope.program.far << shift))],
    () => [index(), 'global.get $far i32.sub global.get $far i32.add', plus(base)],
    () => [value(scope, 'i64'), 'i64.const 0xffffffff0000000f i64.and i32.wrap_i64', plus(base)],
    () => [value(scope, 'i32'), 'i32.extend8_s', plus(base + 128)],
  ])();
}

const fromEnd = (bytes) => `memory.size i32.const 16 i32.shl i32.const ${bytes} i32.sub`;

// An address that may be out of range, by a little or by nearly 4 GiB.
function wildAddress(scope, offset) {
  const { random } = scope;
  return random.pick([
    () => fromEnd(offset + random.below(17)),
    () => `i32.const ${-random.between(1, offset + 1)}`,
    () => [leaf(scope, 'i32'), 'i32.const -16 i32.or'],
    () => leaf(scope, 'i32'),
  ])();
}

function target(scope, base) {
  const { random } = scope;
  const offset = random.pick([0, 0, random.below(Math.min(base, 64) + 1), base]);
  const sound = () => addressNear(scope, base - offset);
  const risky = () => scope.risking('address', wildAddress(scope, offset), sound(), ['i32']);
  return random.choose([
    [12, () => ({ offset, address: sound() })],
    [scope.frame ? 6 : 0, () => ({ offset: random.below(FRAME_BYTES - 15), address: scope.frame })],
    [1, () => ({ offset: random.below(16), address: fromEnd(32) })],
    [2, () => ({ offset, address: risky() })],
  ]);
}

function access(scope, opcode, { address, offset }) {
  const align = scope.random.oneIn(3) ? ' align=1' : '';
  return [address, opcode.params.slice(1).map((type) => value(scope, type)),
    withLanes(scope.random, opcode, `${opcode.name} offset=${offset}${align}`)];
}

const workAddress = (random) => WORK + random.below(USED_BYTES - WORK - 512);

export function load(scope, type) {
  const { random, program } = scope;
  const base = random.oneIn(2) ? workAddress(random) : random.below(WORK);
  return access(scope, random.deal(program.loads[type]), target(scope, base));
}

export function store(scope) {
  const { random, program } = scope;
  return access(scope, random.deal(program.stores), target(scope, workAddress(random)));
}

/** An access that is wrong whatever its address, or whose result nothing needs. Both must trap. */
export function strayAccess(scope) {
  const { random, program } = scope;
  const opcode = random.pick([...Object.values(program.loads).flat(), ...program.stores]);
  const offset = random.pick([0, 8, PAGE - 4, 512 * PAGE, 2 ** 31, 2 ** 32 - 1]);
  const code = access(scope, opcode, { offset, address: wildAddress(scope, offset % PAGE) });
  return scope.risking('address', [code, opcode.results.map(() => 'drop')]);
}

export function memoryQuery(scope) {
  const { random } = scope;
  const pages = random.pick([0, 0, 1, 1, 3, 20, 200, 511, 513, 65_536, -1]);
  return random.oneIn(2) ? 'memory.size' : `i32.const ${pages} memory.grow`;
}

export function bulk(scope) {
  const { random } = scope;
  const sometimesWild = (wild, sound) =>
    random.oneIn(4) ? scope.risking('bulk', wild, sound, ['i32']) : sound;
  const place = (base) => sometimesWild(fromEnd(random.between(-1, 40)), addressNear(scope, base));
  const length = () => sometimesWild(leaf(scope, 'i32'), random.oneIn(2)
    ? `i32.const ${random.pick([0, 1, 7, 8, 9, 16, 31, 64, 255])}`
    : [value(scope, 'i32'), 'i32.const 255 i32.and']);
  // An active segment is empty once the module has started.
  const nothing = () => sometimesWild('i32.const 1', 'i32.const 0');
  const to = workAddress(random);
  const from = random.oneIn(2) ? to + random.between(-8, 8) : random.below(WORK);
  return random.choose([
    [2, () => [place(to), value(scope, 'i32'), length(), 'memory.fill']],
    [3, () => [place(to), place(from), length(), 'memory.copy']],
    [1, () => [place(to), nothing(), nothing(), 'memory.init 0']],
    [1, () => random.pick(['data.drop 0', 'elem.drop 0', 'elem.drop $passive'])],
    [1, () => [memoryQuery(scope), consume(scope, ['i32'])]],
  ]);
}

/** Takes a frame from the shadow stack as compilers do, and as they do not. */
export function prologue(scope) {
  const { random } = scope;
  const local = scope.reserve('i32');
  const take = `global.get $sp i32.const ${FRAME_BYTES} i32.sub local.tee ${local}`;
  const giveBack = (base) => `${base} i32.const ${FRAME_BYTES} i32.add global.set $sp`;
  const [entry, exit] = random.choose([
    [4, () => ['global.set $sp', giveBack(`local.get ${local}`)]],
    [1, () => ['global.set $sp', giveBack('global.get $sp')]],
    [1, () => ['global.set $sp', []]],
    [1, () => ['drop', []]],
  ]);
  Object.assign(scope, { frame: `local.get ${local}`, epilogue: exit });
  return [take, entry];
}
