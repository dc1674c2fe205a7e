// A program that applies every numeric and vector operator to every pairing of edge values.
import { littleEndian } from '../support/bytes.js';
import { OPCODES } from '../support/opcodes.js';
import { quote } from '../support/wat.js';
import { EDGES, floatText, inputLaneOf, laneCountOf, vectorOf, widthOf } from './edges.js';
import { lineOf, toWord, withHarness } from './harness.js';
import { times } from './random.js';

const CELL = 16;
const SHUFFLES = [(n) => n, (n) => 31 - n, (n) => 2 * n, (n) => n + 5, (n) => n ^ 3, () => 17,
  (n) => (n >> 1) + 16 * (n & 1), (n) => n + 16 * (n >> 2 & 1), (n) => (n * 11 + 7) % 32];

export const OPERATORS = [...OPCODES.values()]
  .filter(({ name }) => /^[ifv]\d/.test(name) && !/load|store|const/.test(name));
export const isDivision = (name) => /^i\d\d\.(div|rem)_/.test(name);
export const isTruncation = (name) => /^i\d\d\.trunc_f/.test(name);

/** Code that leaves whether a trapping truncation is safe for the float that `get` pushes. */
export function fitsInteger(name, get) {
  const [, width, float, sign] = name.match(/^i(\d+)\.trunc_(f\d+)_(.)/);
  const [least, above] = sign === 's' ? [-(2 ** (width - 1)), 2 ** (width - 1)] : [0, 2 ** width];
  return `${get} ${float}.trunc ${float}.const ${least} ${float}.ge ` +
    `${get} ${float}.const ${above} ${float}.lt i32.and`;
}

// Each lane meets every edge, beside different neighbours. The rest are for `all_true` and its kin.
function vectors(lane) {
  const edges = EDGES[lane];
  const lanes = 128 / widthOf(lane);
  return [
    ...edges.map((_, first) => vectorOf(lane, (n) => edges[(first + 5 * n) % edges.length])),
    ...times(lanes + 1, (odd) => vectorOf(lane, (n) => n === odd ? 0 : 1n << BigInt(n * 32 % 64))),
    ...times(lanes + 1, (odd) => vectorOf(lane, (n) => n === odd ? -1 : 0)),
  ];
}

// The operands of each kind, one to a cell, and where they lie in memory.
function layOutGrids() {
  const grids = new Map();
  let start = 0;
  for (const [lane, edges] of Object.entries(EDGES)) {
    const scalars = edges.map((bits) => littleEndian(8 * CELL, [bits]));
    for (const [kind, cells] of [[lane, scalars], [`v128 ${lane}`, vectors(lane)]]) {
      grids.set(kind, { start, bytes: Buffer.concat(cells) });
      start += CELL * cells.length;
    }
  }
  return grids;
}
const GRIDS = layOutGrids();

function variantsOf({ name, immediates: [immediate] }) {
  if (immediate === 'byte') return times(laneCountOf(name), (lane) => `${name} ${lane}`);
  if (immediate === 'v128') return SHUFFLES.map((pick) => `${name} ${times(16, pick).join(' ')}`);
  return [name];
}

// Traps have scripts of their own, in the official suite and in the random programs.
function guardOf({ name, params: [type] }, [left, right]) {
  if (isTruncation(name)) return fitsInteger(name, left);
  if (!isDivision(name)) return 'i32.const 1';
  const overflows = `${left} ${type}.const ${1n << BigInt(widthOf(type) - 1)} ${type}.eq ` +
    `${right} ${type}.const -1 ${type}.eq i32.and`;
  return `${right} ${type}.eqz ${name.endsWith('div_s') ? `${overflows} i32.or` : ''} i32.eqz`;
}

// A compiler that knows a float may fold it, and take any NaN for any other.
function withConstants({ name, params, immediates }, operands) {
  const lane = params[0] === 'v128' ? inputLaneOf(name) : params[0];
  if (!lane?.startsWith('f') || isTruncation(name) || immediates.length > 0) return [];
  const constant = (bits) => params[0] === 'v128'
    ? `v128.const i8x16 ${[...vectorOf(lane, () => bits)].join(' ')}`
    : `i${widthOf(lane)}.const ${bits} ${lane}.reinterpret_i${widthOf(lane)}`;
  const special = EDGES[lane].filter((bits) => /^(-?(0|1|inf)|-nan.*)$/.test(floatText(lane, bits)));
  return operands.flatMap((_, n) => special.map((bits) => operands.with(n, constant(bits))));
}

// Knowing that two operands are one value, it folds in other ways.
const isTwinned = ({ name, params, immediates }) =>
  params.length === 2 && params[0] === params[1] && immediates.length === 0 && !isDivision(name);

// Prints a hash for each first operand, so the first wrong word of the output names that operand.
function sweepCase(operator, index) {
  const { name, params, results: [result] } = operator;
  const grids = params.map((type) =>
    GRIDS.get(type === 'v128' ? `v128 ${inputLaneOf(name) ?? 'i32'}` : type));
  const operands = params.map((type, n) =>
    `local.get $at${n} ${type}.load offset=${grids[n].start}`);
  const apply = (variant, given = operands) =>
    `${given.join(' ')} ${variant} ${toWord(result, '$v')} call $mix`;
  const over = (body, { bytes }, n) => `
    (local.set $at${n} (i32.const 0))
    (loop $operand${n}
      ${body} ${n === 0 ? '(call $print_word (global.get $hash))' : ''}
      (local.set $at${n} (i32.add (local.get $at${n}) (i32.const ${CELL})))
      (br_if $operand${n} (i32.lt_u (local.get $at${n}) (i32.const ${bytes.length}))))`;
  const body = `${guardOf(operator, operands)}
    if ${variantsOf(operator).map((variant) => apply(variant)).join('\n')} end
    ${isTwinned(operator) ? apply(name, [operands[0], operands[0]]) : ''}
    ${withConstants(operator, operands).map((given) => apply(name, given)).join('\n')}`;
  return `(func $case${index} (param i32) (local $v v128)
    ${params.map((_, n) => `(local $at${n} i32)`).join(' ')}
    (global.set $hash (i64.const 0))
    ${grids.reduceRight(over, body)})`;
}

/** `{text, scripts}`: the module, and one script with a turn for each operator. */
export function sweepProgram() {
  const data = GRIDS.values()
    .map(({ start, bytes }) => `(data (i32.const ${start}) ${quote(bytes)})`);
  const fields = ['(memory 1)', ...data, ...OPERATORS.map(sweepCase)].join('\n');
  const lines = OPERATORS.map(({ name }, entry) => lineOf({ entry, comment: name }));
  return { text: withHarness(OPERATORS.length, fields), scripts: [{ lines, movetime: 100 }] };
}
