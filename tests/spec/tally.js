// How many of the suite's assertions ran, and why the others could not.

export const REASONS = {
  feature: 'a banned feature',
  limit: 'over a limit of the contract',
  linking: 'cross-module linking',
  text: 'malformed only as text',
  hostReference: 'a reference made by the host',
  preempted: 'refused for a rule of the contract first',
};

export const isAssertion = ({ type }) => type.startsWith('assert_');

const sum = (counts) => counts.values().reduce((total, count) => total + count, 0);
const rows = (counts) => [...counts].sort(([, a], [, b]) => b - a)
  .map(([name, count]) => `${String(count).padStart(8)}  ${name}`);
const increase = (counts, name) => counts.set(name, (counts.get(name) ?? 0) + 1);

export class Tally {
  #ran = new Map();
  #skipped = new Map();

  ran(command) {
    if (isAssertion(command)) increase(this.#ran, command.type);
  }

  skip(command, reason) {
    if (isAssertion(command)) increase(this.#skipped, reason);
  }

  get totalRan() {
    return sum(this.#ran);
  }

  get total() {
    return sum(this.#ran) + sum(this.#skipped);
  }

  report() {
    return [`${this.totalRan} assertions ran:`, ...rows(this.#ran),
      `${sum(this.#skipped)} could not:`, ...rows(this.#skipped)];
  }
}
