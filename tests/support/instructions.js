// Instructions to and from bytes. One is an array: its name, then its immediates.
import { signed, unsigned, vector } from './bytes.js';
import { OPCODES } from './opcodes.js';

const TYPE_CODES = {
  i32: 0x7f, i64: 0x7e, f32: 0x7d, f64: 0x7c, v128: 0x7b, funcref: 0x70, externref: 0x6f,
  empty: 0x40,
};
const TYPE_NAMES = new Map(Object.entries(TYPE_CODES).map(([name, code]) => [code, name]));
const BY_CODE = new Map(OPCODES.values().map((row) => [`${row.prefix} ${row.code}`, row]));

export const readType = (reader) => TYPE_NAMES.get(reader.byte());
export const writeType = (type) => TYPE_CODES[type];

const index = { read: (reader) => reader.unsigned(), write: unsigned };
const integer = { read: (reader) => reader.signed(), write: signed };
const valueType = { read: readType, write: writeType };
// Floats stay bytes, because a JavaScript number does not keep a NaN's bits.
const raw = (size) => ({ read: (reader) => reader.take(size), write: (bytes) => bytes });
const listOf = ({ read, write }) =>
  ({ read: (reader) => reader.vector(read), write: (items) => vector(items, write) });

const CODECS = {
  i32: integer,
  i64: integer,
  f32: raw(4),
  f64: raw(8),
  v128: raw(16),
  byte: { read: (reader) => reader.byte(), write: (byte) => byte },
  labels: listOf(index),
  valueType,
  valueTypes: listOf(valueType),
  // 'empty', the name of one result's type, or an index into the types.
  blockType: {
    read: (reader) => TYPE_NAMES.has(reader.peek()) ? readType(reader) : Number(reader.signed()),
    write: (type) => writeType(type) ?? signed(type),
  },
};
const codecOf = (kind) => CODECS[kind] ?? index;

export const opensBlock = (name) => OPCODES.get(name).immediates[0] === 'blockType';

function readInstruction(reader) {
  const first = reader.byte();
  const key = first >= 0xfc ? `${first} ${reader.unsigned()}` : `0 ${first}`;
  if (!BY_CODE.has(key)) throw new RangeError(`unknown opcode ${key}`);
  const { name, immediates } = BY_CODE.get(key);
  return [name, ...immediates.map((kind) => codecOf(kind).read(reader))];
}

function writeInstruction([name, ...values]) {
  const { prefix, code, immediates } = OPCODES.get(name);
  const opcode = prefix ? [prefix, unsigned(code)] : code;
  return [opcode, immediates.map((kind, n) => codecOf(kind).write(values[n]))];
}

/** The instructions of a function body or a constant expression, without the closing `end`. */
export function readCode(reader) {
  const code = [];
  for (let open = 1; ;) {
    const instruction = readInstruction(reader);
    if (opensBlock(instruction[0])) open++;
    if (instruction[0] === 'end' && --open === 0) return code;
    code.push(instruction);
  }
}

export const writeCode = (code) => [...code, ['end']].map(writeInstruction);
