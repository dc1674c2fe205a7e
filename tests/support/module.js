// A module to and from bytes, as plain data that a test can inspect and change.
// It validates nothing, and drops custom sections.
import { bytesOf, Reader, sized, unsigned, vector } from './bytes.js';
import { readCode, readType, writeCode, writeType } from './instructions.js';

const PREAMBLE = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
const KINDS = ['func', 'table', 'memory', 'global'];
const SECTION_IDS = {
  custom: 0, types: 1, imports: 2, functions: 3, tables: 4, memories: 5, globals: 6, exports: 7,
  start: 8, elements: 9, code: 10, data: 11, dataCount: 12,
};
// Flags of an element segment. The second means "names its table" in an active one.
const INACTIVE = 1;
const DECLARATIVE = 2;
const EXPRESSIONS = 4;

const writeName = (name) => sized(Buffer.from(name));

const limits = {
  read(reader) {
    const flags = reader.byte();
    return { flags, min: reader.unsigned(), max: flags & 1 ? reader.unsigned() : undefined };
  },
  write: ({ min, max }) =>
    max === undefined ? [0, unsigned(min)] : [1, unsigned(min), unsigned(max)],
};

// What an import and a definition of each kind both declare.
const DECLARATIONS = {
  func: { read: (reader) => ({ type: reader.unsigned() }), write: ({ type }) => unsigned(type) },
  table: {
    read: (reader) => ({ type: readType(reader), ...limits.read(reader) }),
    write: (table) => [writeType(table.type), limits.write(table)],
  },
  memory: limits,
  global: {
    read: (reader) => ({ type: readType(reader), mutable: reader.byte() === 1 }),
    write: ({ type, mutable }) => [writeType(type), Number(mutable)],
  },
};

// One entry of each section that is a plain list.
const ENTRIES = {
  types: {
    read(reader) {
      reader.byte();
      return { params: reader.vector(readType), results: reader.vector(readType) };
    },
    write: ({ params, results }) => [0x60, vector(params, writeType), vector(results, writeType)],
  },
  imports: {
    read(reader) {
      const entry = { from: reader.name(), name: reader.name(), kind: KINDS[reader.byte()] };
      return { ...entry, ...DECLARATIONS[entry.kind].read(reader) };
    },
    write: (entry) => [writeName(entry.from), writeName(entry.name), KINDS.indexOf(entry.kind),
      DECLARATIONS[entry.kind].write(entry)],
  },
  functions: DECLARATIONS.func,
  tables: DECLARATIONS.table,
  memories: DECLARATIONS.memory,
  globals: {
    read: (reader) => ({ ...DECLARATIONS.global.read(reader), init: readCode(reader) }),
    write: (global) => [DECLARATIONS.global.write(global), writeCode(global.init)],
  },
  exports: {
    read: (reader) =>
      ({ name: reader.name(), kind: KINDS[reader.byte()], index: reader.unsigned() }),
    write: ({ name, kind, index }) => [writeName(name), KINDS.indexOf(kind), unsigned(index)],
  },
  elements: { read: readElements, write: writeElements },
  data: {
    read(reader) {
      const flags = reader.unsigned();
      if (flags === 2) reader.unsigned();
      return { offset: flags === 1 ? undefined : readCode(reader), bytes: reader.sized() };
    },
    write: ({ offset, bytes }) => [offset ? [0, writeCode(offset)] : 1, sized(bytes)],
  },
};

// A segment is active when it has an offset. Its items are expressions in either encoding.
function readElements(reader) {
  const flags = reader.unsigned();
  const segment = { flags, type: 'funcref' };
  if (!(flags & INACTIVE)) {
    segment.table = flags & DECLARATIVE ? reader.unsigned() : 0;
    segment.offset = readCode(reader);
  }
  if (flags & (INACTIVE | DECLARATIVE)) segment.type = readType(reader) ?? 'funcref';
  const readItem = flags & EXPRESSIONS ? readCode : () => [['ref.func', reader.unsigned()]];
  return { ...segment, items: reader.vector(readItem) };
}

function writeElements({ flags, table, offset, type, items }) {
  if (table > 0) flags |= DECLARATIVE;
  return [
    flags,
    offset ? [flags & DECLARATIVE ? unsigned(table) : [], writeCode(offset)] : [],
    flags & (INACTIVE | DECLARATIVE) ? [flags & EXPRESSIONS ? writeType(type) : 0] : [],
    vector(items, flags & EXPRESSIONS ? writeCode : ([[, func]]) => unsigned(func)),
  ];
}

function readBody(section) {
  const reader = new Reader(section.sized());
  const locals = reader.vector(() => ({ count: reader.unsigned(), type: readType(reader) }));
  return { locals, code: readCode(reader) };
}

const writeBody = ({ locals, code }) =>
  sized(vector(locals, ({ count, type }) => [unsigned(count), writeType(type)]), writeCode(code));

export const emptyModule = () => Object.fromEntries(Object.keys(ENTRIES).map((name) => [name, []]));

/** Each section's `{name, payload}`, in file order. */
export function* sectionsOf(bytes) {
  const reader = new Reader(bytes);
  reader.take(PREAMBLE.length);
  while (!reader.done) {
    const id = reader.byte();
    const name = Object.keys(SECTION_IDS).find((name) => SECTION_IDS[name] === id);
    yield { name, payload: reader.sized() };
  }
}

/** Malformed bytes may throw, which leaves in `module` all that came before the fault. */
export function decode(bytes, module = emptyModule()) {
  for (const { name, payload } of sectionsOf(bytes)) {
    const reader = new Reader(payload);
    if (name in ENTRIES) reader.vector(() => module[name].push(ENTRIES[name].read(reader)));
    if (name === 'start') module.start = reader.unsigned();
    if (name === 'code') {
      reader.vector(readBody).forEach((body, n) => Object.assign(module.functions[n], body));
    }
  }
  return module;
}

export function encode(module) {
  const section = (name, payload) => [SECTION_IDS[name], sized(payload)];
  const list = (name) => section(name, vector(module[name], ENTRIES[name].write));
  return bytesOf(
    PREAMBLE,
    ['types', 'imports', 'functions', 'tables', 'memories', 'globals', 'exports'].map(list),
    module.start === undefined ? [] : section('start', unsigned(module.start)),
    list('elements'),
    section('dataCount', unsigned(module.data.length)),
    section('code', vector(module.functions, writeBody)),
    list('data'));
}

export const importsOf = (module, kind) => module.imports.filter((entry) => entry.kind === kind);

/** The `{params, results}` of every function by its index, imports first. */
export const functionTypes = (module) =>
  [...importsOf(module, 'func'), ...module.functions].map(({ type }) => module.types[type]);

/** Parameters included. */
export const localCount = (module, { type, locals }) =>
  locals.reduce((sum, { count }) => sum + count, module.types[type].params.length);

/** Adds a function and returns its index. */
export function addFunction(module, params, results, code) {
  module.functions.push({ type: module.types.push({ params, results }) - 1, locals: [], code });
  return importsOf(module, 'func').length + module.functions.length - 1;
}
