// Merges modules into one by renumbering, so that many share one run of the compiler.
import { emptyModule } from '../support/module.js';
import { OPCODES } from '../support/opcodes.js';

// The list that each kind of index points into. All parts have the same memory and data.
const LISTS = {
  type: 'types', blockType: 'types', func: 'functions', table: 'tables', global: 'globals',
  elem: 'elements',
};

function append(whole, part, functionIndex) {
  const sizes = Object.fromEntries(Object.values(LISTS).map((list) => [list, whole[list].length]));
  function move(kind, index) {
    if (kind === 'func') return functionIndex(index);
    return kind in LISTS && typeof index === 'number' ? sizes[LISTS[kind]] + index : index;
  }
  const renumber = (code) => code?.map(([name, ...values]) =>
    [name, ...OPCODES.get(name).immediates.map((kind, n) => move(kind, values[n]))]);

  whole.types.push(...part.types);
  whole.tables.push(...part.tables);
  whole.globals.push(...part.globals.map((global) => ({ ...global, init: renumber(global.init) })));
  whole.functions.push(...part.functions.map(({ type, locals, code }) =>
    ({ type: move('type', type), locals, code: renumber(code) })));
  whole.elements.push(...part.elements.map((segment) => ({
    ...segment,
    table: move('table', segment.table),
    offset: renumber(segment.offset),
    items: segment.items.map(renumber),
  })));
  // An export may be all that declares a function for `ref.func`.
  for (const { kind, index } of part.exports.filter(({ kind }) => kind === 'func')) {
    whole.exports.push({ name: `${whole.exports.length}`, kind, index: functionIndex(index) });
  }
}

/**
 * One module of `main` and the `parts`, which import nothing. After its WASI imports, `main` may
 * import function F of part P as "P" "F". Its one export keeps its name.
 */
export function link(main, parts) {
  const imports = main.imports.filter(({ from }) => !(from in parts));
  const firsts = [imports.length + main.functions.length];
  for (const part of parts) firsts.push(firsts.at(-1) + part.functions.length);
  const indices = [
    ...main.imports.map(({ from, name }, n) => from in parts ? firsts[from] + Number(name) : n),
    ...main.functions.map((_, n) => imports.length + n),
  ];
  const { memories, data } = parts.find((part) => part.memories.length > 0) ?? main;
  const whole = { ...emptyModule(), imports, memories, data };
  append(whole, main, (index) => indices[index]);
  whole.exports[0].name = main.exports[0].name;
  parts.forEach((part, n) => append(whole, part, (index) => firsts[n] + index));
  return whole;
}
