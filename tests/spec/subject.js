// Turns an instance of a script into a subject: a module that stands alone, and calls to make.
import { addFunction, functionTypes, importsOf } from '../support/module.js';
import { breachesOf, isTooWide, MAX_PAGES } from './contract.js';
import { REASONS } from './tally.js';
import { isHostReference, wordsOf } from './words.js';

// The constants that the suite expects of its host module, `spectest`.
const HOST_GLOBALS = {
  i32: ['i32.const', 666],
  i64: ['i64.const', 666],
  f32: ['f32.const', Buffer.from(Float32Array.of(666.6).buffer)],
  f64: ['f64.const', Buffer.from(Float64Array.of(666.6).buffer)],
};

// Imports come first in each index space, so definitions put in their place keep every index.
function defineHostImports(module) {
  const constants = importsOf(module, 'global').map(({ type }) => HOST_GLOBALS[type]);
  // A constant expression may read only an imported global.
  const inline = (code) =>
    code?.map((step) => step[0] === 'global.get' ? constants[step[1]] : step);
  for (const global of module.globals) global.init = inline(global.init);
  for (const segment of [...module.elements, ...module.data]) {
    segment.offset = inline(segment.offset);
  }
  const define = (list, kind, make) => list.unshift(...importsOf(module, kind).map(make));
  define(module.functions, 'func', ({ type }) => ({ type, locals: [], code: [] }));
  define(module.globals, 'global', (global, n) => ({ ...global, init: [constants[n]] }));
  define(module.tables, 'table', () => ({ type: 'funcref', min: 10, max: 20 }));
  define(module.memories, 'memory', () => ({ min: 1, max: 2 }));
  module.imports = [];
}

// One function with too many parameters should not cost the assertions on all the others.
// Returns the indices of the functions that it emptied: the wide ones and their callers.
function removeWideFunctions(module) {
  const removed = new Set(functionTypes(module).flatMap((type, n) => isTooWide(type) ? n : []));
  for (const callee of removed) {
    module.functions.forEach(({ code }, caller) => {
      if (code.some(([name, index]) => name === 'call' && index === callee)) removed.add(caller);
    });
  }
  for (const index of removed) module.functions[index].code = [['unreachable']];
  module.types = module.types.map((type) => isTooWide(type) ? { params: [], results: [] } : type);
  return removed;
}

const lastInstruction = (module, func) => module.functions[func].code.at(-1)?.[0] ?? '';

function callOf(module, command) {
  const { field, args = [] } = command.action;
  const { kind, index } = module.exports.find(({ name }) => name === field);
  const func = kind === 'func' ? index
    : addFunction(module, [], [module.globals[index].type], [['global.get', index]]);
  const negated = lastInstruction(module, func).endsWith('.neg');
  return {
    command,
    func,
    args: wordsOf(args),
    results: command.type === 'assert_return' ? wordsOf(command.expected, negated) : undefined,
    traps: command.type === 'assert_trap' || command.type === 'assert_exhaustion',
  };
}

// `memory.grow` answers with the old size, so the expected result tells what the new one would be.
function needsTooManyPages(module, { func, args: [pages = 0n], results: [size] = [] }) {
  const grows = lastInstruction(module, func) === 'memory.grow';
  return grows && size !== undefined && size !== 0xffffffffn && size + pages > MAX_PAGES;
}

/**
 * `{script, command, module, calls}`, or nothing when the module cannot be an engine. A call is
 * `{command, func, args, results, traps}`. What is left out goes into the tally.
 */
export function subjectOf({ script, command, module, actions, linked }, tally) {
  const skip = (commands, reason) => commands.forEach((each) => tally.skip(each, reason));
  skip(linked, REASONS.linking);
  if (module.imports.every(({ from }) => from === 'spectest')) defineHostImports(module);
  const removed = removeWideFunctions(module);
  const { start, ...startless } = module;
  const [breach] = breachesOf(startless);
  if (breach || module.imports.length > 0) {
    return skip([command, ...actions], breach?.reason ?? REASONS.linking);
  }

  // The start function becomes the first call.
  const first = { command: { ...command, type: 'start' }, func: start, args: [], results: [] };
  const calls = start === undefined ? [] : [first];
  for (const action of actions) {
    if ([...action.action.args ?? [], ...action.expected].some(isHostReference)) {
      tally.skip(action, REASONS.hostReference);
      continue;
    }
    const call = callOf(module, action);
    const overLimit = removed.has(call.func) || needsTooManyPages(module, call);
    if (overLimit) tally.skip(action, REASONS.limit);
    else calls.push(call);
  }
  return { script, command, module: startless, calls };
}
