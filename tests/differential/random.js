// Seeded choices, so that a seed alone brings a failure back.
import assert from 'node:assert/strict';

export class Random {
  #state;
  #decks = new Map();

  constructor(seed) {
    this.#state = Math.imul(seed + 1, 0x2c1b3c6d);
  }

  /** 32 bits, from a Weyl sequence and MurmurHash3's finaliser. */
  word() {
    let bits = this.#state = this.#state + 0x9e3779b9 | 0;
    bits = Math.imul(bits ^ bits >>> 16, 0x85ebca6b);
    bits = Math.imul(bits ^ bits >>> 13, 0xc2b2ae35);
    return (bits ^ bits >>> 16) >>> 0;
  }

  bits(count) {
    return BigInt.asUintN(count, BigInt(this.word()) << 32n | BigInt(this.word()));
  }

  below(limit) {
    return this.word() % limit;
  }

  between(least, most) {
    return least + this.below(most - least + 1);
  }

  oneIn(odds) {
    return this.below(odds) === 0;
  }

  pick(items) {
    return items[this.below(items.length)];
  }

  /** Picks without repeating until the list is used up, which covers it far sooner. */
  deal(items) {
    if (!this.#decks.get(items)?.length) this.#decks.set(items, this.shuffled(items));
    return this.#decks.get(items).pop();
  }

  /** Calls one of the `[weight, action]` rows. */
  choose(rows) {
    let ticket = this.below(rows.reduce((sum, [weight]) => sum + weight, 0));
    return rows.find(([weight]) => (ticket -= weight) < 0)[1]();
  }

  shuffled(items) {
    return items.map((item) => [this.word(), item]).sort(([a], [b]) => a - b).map((row) => row[1]);
  }
}

export const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));

export const seedsIn = (list) => list.split(',').flatMap((range) => {
  const [first, last = first] = range.split('-').map(Number);
  assert.ok(first <= last, 'DRYDOCK_SEEDS holds seeds and ranges, such as 7,100-199');
  return times(last - first + 1, (n) => first + n);
});
