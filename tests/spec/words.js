// The suite's values as 64-bit words, which is how they travel to an engine and back.
import { littleEndian } from '../support/bytes.js';

// The suite accepts a range of NaNs. The contract allows one.
const CANONICAL_NAN = { f32: 0x7fc00000n, f64: 0x7ff8000000000000n };
const SIGN = { f32: 1n << 31n, f64: 1n << 63n };

export const isHostReference = ({ type, value }) =>
  type.endsWith('ref') && value !== undefined && value !== 'null';

export const unpack = (bytes) =>
  Array.from({ length: bytes.length / 8 }, (_, word) => bytes.readBigUInt64LE(8 * word));

/** `negated` says that the values come from `neg`, which flips the sign of a NaN too. */
export function wordsOf(values, negated = false) {
  function bitsOf(type, text) {
    if (text === 'null') return 0n;
    if (!text.startsWith('nan:')) return BigInt(text);
    return CANONICAL_NAN[type] | (negated ? SIGN[type] : 0n);
  }
  return values.flatMap(({ type, lane_type: lane, value }) => {
    if (type !== 'v128') return bitsOf(type, value);
    return unpack(littleEndian(128 / value.length, value.map((text) => bitsOf(lane, text))));
  });
}

export const hex = (words) => words.map((word) => word.toString(16).padStart(16, '0')).join(' ');
