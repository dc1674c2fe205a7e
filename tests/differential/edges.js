// The values at which operators go wrong, as the bits of each type of lane.
import { littleEndian } from '../support/bytes.js';
import { times } from './random.js';

export const widthOf = (lane) => Number(lane.slice(1));

function integers(width) {
  const powers = [7, 8, 15, 16, 31, 32, 63].filter((power) => power < width);
  const around = powers.map((power) => 1n << BigInt(power))
    .flatMap((n) => [n - 1n, n, -n, -n - 1n]);
  // The last three sit on rounding ties of a conversion to a float.
  const others = [0, 1, 2, 3, 7, width - 1, width, width + 1, -1, -2, 0x5555555555555555n,
    0xfedcba9876543210n, 0x1000001n, 0x20000000000001n, 0x8000008000000001n];
  return [...new Set([...others, ...around].map((n) => BigInt.asUintN(width, BigInt(n))))];
}

function floats(width, fractionBits, bitsOf) {
  const infinity = bitsOf(Infinity);
  const quiet = 1n << BigInt(fractionBits - 1);
  const withNeighbours = (number) => [-1n, 0n, 1n].map((step) => bitsOf(number) + step);
  const magnitudes = [
    ...[0, 1.5, 2.5, Math.PI, 2 ** fractionBits - 0.5, 2 ** 31 + 1, 3e9, 2 ** 32 - 1].map(bitsOf),
    ...[0.5, 1, 2 ** 31, 2 ** 32, 2 ** 63, 2 ** 64].flatMap(withNeighbours),
    1n, 2n * quiet, infinity - 1n, infinity,
    // The canonical NaN, a quiet one with a payload, and a signalling one.
    infinity | quiet, infinity | quiet | 0x1234n, infinity | 1n,
  ];
  return [...new Set(magnitudes)].flatMap((bits) => [bits, bits | 1n << BigInt(width - 1)]);
}

export const EDGES = {
  i8: integers(8),
  i16: integers(16),
  i32: integers(32),
  i64: integers(64),
  f32: floats(32, 23, (number) => BigInt(new Uint32Array(Float32Array.of(number).buffer)[0])),
  f64: floats(64, 52, (number) => new BigUint64Array(Float64Array.of(number).buffer)[0]),
};

/** Sixteen bytes of lanes, each the bits that `make` gives for its index. */
export const vectorOf = (lane, make) =>
  littleEndian(widthOf(lane), times(128 / widthOf(lane), make));

/** The type of lane that a vector operator reads: the last shape in its name. */
export const inputLaneOf = (name) => name.match(/[if]\d+(?=x)/g)?.at(-1);

/** How many lanes an operator's lane immediate can choose from. */
export const laneCountOf = (name) => 128 / Number(name.match(/(\d+)(x|_lane)/)[1]);

/** The exact text of a float, since the text format has no way to give bits. */
export function floatText(type, bits) {
  const bytes = littleEndian(widthOf(type), [bits]);
  const number = type === 'f32' ? bytes.readFloatLE() : bytes.readDoubleLE();
  const sign = bytes.at(-1) & 0x80 ? '-' : '';
  const payload = BigInt.asUintN(type === 'f32' ? 23 : 52, bits);
  if (Number.isNaN(number)) return `${sign}nan:0x${payload.toString(16)}`;
  return sign + (Number.isFinite(number) ? Math.abs(number) : 'inf');
}
