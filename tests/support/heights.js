// A function's greatest operand stack height, by the validation algorithm in the appendix of the
// WebAssembly specification. Only the number of values matters here, so types are left out.
import { functionTypes } from './module.js';
import { OPCODES } from './opcodes.js';

// The `[pops, pushes]` of instructions whose operands can have any type.
const UNTYPED = {
  'drop': [1, 0], 'select': [3, 1], 'select_typed': [3, 1],
  'local.get': [0, 1], 'local.set': [1, 0], 'local.tee': [1, 1],
  'global.get': [0, 1], 'global.set': [1, 0],
  'ref.null': [0, 1], 'ref.func': [0, 1], 'ref.is_null': [1, 1],
};

const arityOf = ({ params, results }) => [params.length, results.length];

export function greatestHeight(module, func) {
  const callees = functionTypes(module);
  const frames = [];
  let height = 0;
  let greatest = 0;

  // Past a branch, an instruction may pop values that are not there.
  function apply([pops, pushes]) {
    height = Math.max(height - pops, frames.at(-1).floor) + pushes;
  }
  function open(name, type) {
    const [params, results] =
      typeof type === 'number' ? arityOf(module.types[type]) : [0, type === 'empty' ? 0 : 1];
    apply([name === 'if' ? params + 1 : params, 0]);
    frames.push({ floor: height, params, results, carried: name === 'loop' ? params : results });
    height += params;
  }
  function step([name, immediate]) {
    const frame = frames.at(-1);
    switch (name) {
      case 'block': case 'loop': case 'if':
        return open(name, immediate);
      case 'else':
        return apply([Infinity, frame.params]);
      case 'end':
        apply([Infinity, frame.results]);
        return frames.pop();
      case 'unreachable': case 'br': case 'br_table': case 'return':
        return apply([Infinity, 0]);
      case 'br_if': {
        const { carried } = frames.at(-1 - immediate);
        return apply([carried + 1, carried]);
      }
      case 'call':
        return apply(arityOf(callees[immediate]));
      case 'call_indirect':
        apply([1, 0]);
        return apply(arityOf(module.types[immediate]));
      default:
        return apply(UNTYPED[name] ?? arityOf(OPCODES.get(name)));
    }
  }

  const results = module.types[func.type].results.length;
  frames.push({ floor: 0, results, carried: results });
  for (const instruction of [...func.code, ['end']]) {
    step(instruction);
    greatest = Math.max(greatest, height);
  }
  return greatest;
}
