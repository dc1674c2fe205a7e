// What the generator knows inside one function: its locals, its labels and how much room is left.
// The generator's functions return code as nested arrays of lines of the text format, in which
// whatever opens or closes a block has a line to itself.
import { countDown } from './harness.js';

/** The kinds of fault. A case commits one only when its order has that kind's bit. */
export const RISKS = [
  'address', 'bulk', 'division', 'truncation', 'table', 'unreachable', 'exit', 'spin', 'recursion',
];

// A function's own label cannot have a name in the text format, only a depth.
const OUTERMOST = '$outermost';

/** The lines of a function's code, indented by their depth. */
export function layOut(code) {
  let depth = 0;
  return code.flat(Infinity).filter(Boolean).map((line) => {
    if (/^(else|end)$/.test(line)) depth--;
    const text = '  '.repeat(depth + 2) + line.replaceAll(OUTERMOST, depth);
    if (/^(block|loop|if|else)\b/.test(line)) depth++;
    return text;
  }).join('\n');
}

export class Scope {
  /** Each `{name, types, counter}`, outermost first. Only a loop has a counter. */
  labels;
  /** The code that gives back this function's frame on the shadow stack, if it has one. */
  epilogue = [];
  /** The code that pushes the address of that frame. */
  frame;
  #locals;
  #variables;
  #room;
  #names = 0;

  /** `program` is the plan of the module, and `func` this function's entry in it. */
  constructor(program, func) {
    Object.assign(this, { program, func, random: program.random });
    this.#locals = [...func.signature.params];
    this.#variables = this.#locals.map((type, index) => ({ type, index }));
    this.#room = func.size;
    this.labels = [{ name: OUTERMOST, types: func.signature.results }];
  }

  get declarations() {
    return `(local ${this.#locals.slice(this.func.signature.params.length).join(' ')})`;
  }

  get variables() {
    return [...this.#variables];
  }

  get isFull() {
    return this.#room <= 0;
  }

  /** Whether there is room for one more construct, which it then takes. */
  takeRoom() {
    return this.#room-- > 0;
  }

  /** A local that no random code touches. */
  reserve(type) {
    return this.#locals.push(type) - 1;
  }

  /** A local that any code may read and write. Now and then it is a new one. */
  variable(type) {
    const known = this.#variables.filter((variable) => variable.type === type);
    if (!this.random.oneIn(1 + 8 * known.length ** 2)) return this.random.pick(known).index;
    this.#variables.push({ type, index: this.reserve(type) });
    return this.#variables.at(-1).index;
  }

  /** Runs `make` with one more label in scope, and gives it the label. */
  within(types, make, counter) {
    this.labels.push({ name: `$l${this.#names++}`, types, counter });
    const code = make(this.labels.at(-1));
    this.labels.pop();
    return code;
  }

  /** Code that runs `faulty` if the order allows that kind of fault, and `sound` otherwise. */
  risking(kind, faulty, sound = [], results = []) {
    return [`global.get $risks i32.const ${1 << RISKS.indexOf(kind)} i32.and`,
      `if (result ${results.join(' ')})`, faulty, 'else', sound, 'end'];
  }

  /** Code that runs `costly` only while the turn's allowance lasts, which ends any recursion. */
  rationed(costly, cheap, { params, results }) {
    return [countDown('allowance'), `if ${typeText({ params, results })}`, costly, 'else', cheap,
      'end'];
  }
}

export const typeText = ({ params, results }) =>
  `(param ${params.join(' ')}) (result ${results.join(' ')})`;
