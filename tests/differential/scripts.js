// The input for a random program: scripts of a few turns, each aimed at one way for a run to end.
//
// Aiming uses the oracle to find where a limit lies. A miss does no harm, because whatever then
// happens is still compared.
import { lineOf, QUIT, SPIN_COST } from './harness.js';
import { instructionsFor, nanosecondsFor } from './host.js';
import { MAX_DEPTH } from './meter.js';
import { times } from './random.js';
import { RISKS } from './scope.js';

const MOVETIME = 1;
const ATTEMPTS = 40;
const MAX_SPIN = 80;

const scriptOf = (orders, ...more) =>
  ({ lines: [...orders.map(lineOf), ...more], movetime: MOVETIME });

// The wait and the spin that add exactly this many instructions to a turn, or nearly.
function delayOf(instructions, turn) {
  const choices = times(MAX_SPIN, (spin) => {
    const rest = instructions - SPIN_COST * spin;
    const wait = Math.max(0, nanosecondsFor(rest, turn));
    return { wait, spin, miss: Math.abs(rest - instructionsFor(wait, turn)) };
  });
  return choices.reduce((best, choice) => choice.miss < best.miss ? choice : best);
}

const changeLast = (orders, change) => orders.with(-1, { ...orders.at(-1), ...change });

// Each method returns a list of orders.
class Planner {
  #random;
  #entries;
  #play;

  constructor(random, caseCount, oracle) {
    this.#random = random;
    this.#entries = times(caseCount, (entry) => entry);
    this.#play = (orders) => oracle(scriptOf(orders));
  }

  /** Turns that may commit no fault. */
  tame(count = this.#random.between(1, 3)) {
    return times(count, () =>
      ({ entry: this.#random.deal(this.#entries), seed: this.#random.word() }));
  }

  /** Turns of which the last commits this kind of fault, if a few attempts can find one. */
  faulting(kind) {
    for (let attempt = 1; ; attempt++) {
      const orders = changeLast(this.tame(), { risks: 1 << RISKS.indexOf(kind) });
      if (attempt === ATTEMPTS || !this.#play(orders).ends.includes('waiting')) return orders;
    }
  }

  /** Delays the last turn so that it finishes, or faults, with `spare` instructions left. */
  nearTimeLimit(orders, spare) {
    const { turns, fuel } = this.#play(orders);
    return changeLast(orders, delayOf(fuel - spare, turns.at(-1)));
  }

  /** Delays the last turn so that the time runs out somewhere in its case. */
  outOfTime(orders) {
    const length = this.#play(orders).turns.at(-1).instructions ?? 1;
    return this.nearTimeLimit(orders, -this.#random.below(length));
  }

  /** Deepens the last turn so that its deepest call passes the limit by `excess`. */
  nearDepthLimit(orders, excess) {
    const [peak, deeper] = [1, 2].map((light) =>
      this.#play(changeLast(orders, { light })).turns.at(-1).peakDepth);
    const lightWeight = deeper - peak;
    const missing = MAX_DEPTH + excess - peak;
    // A heavy frame in place of a light one adds 1.
    const heavy = missing % lightWeight;
    const light = 1 + Math.floor(missing / lightWeight) - heavy;
    return light >= 0 ? changeLast(orders, { light, heavy }) : orders;
  }
}

/** Each `{lines, movetime}`. */
export function scriptsFor(random, caseCount, oracle) {
  const plan = new Planner(random, caseCount, oracle);
  const faults = [...RISKS, 'address', 'address', 'recursion'].map((kind) => plan.faulting(kind));
  const lists = [
    ...times(3, () => plan.tame(caseCount)),
    ...faults,
    // A fault at the last instruction is still a crash, however much code was paid in advance.
    ...faults.map((orders) => plan.nearTimeLimit(orders, random.oneIn(4) ? -1 : 0)),
    ...[0, -1].map((spare) => plan.nearTimeLimit(plan.tame(), spare)),
    ...times(4, () => plan.outOfTime(plan.tame())),
    ...[0, 1, 0, 1, 0, 1, 0, 1].map((excess) => plan.nearDepthLimit(plan.tame(), excess)),
  ];
  return [...lists.map((orders) => scriptOf(orders)), scriptOf(plan.tame(caseCount), QUIT)];
}
