// Runs a metered module on V8 as `drydock run` would, with as much of WASI as the programs use.
import { sectionsOf } from '../support/module.js';

const PAGE = 65_536;
const PER_MILLISECOND = 40_000_000n;
const PER_NANOSECOND = 40n;
const START_UP_MS = 200;
const FULL_SPEED = 272n;
const EPOCH = BigInt(Date.UTC(2026, 0, 1)) * 1_000_000n;
const MAX_TURN_OUTPUT = 65_536;
const EINVAL = 28;

const divideUp = (dividend, divisor) => (dividend + divisor - 1n) / divisor;
const weightOf = ({ memoryBytes }) => BigInt(Math.max(272, 256 + memoryBytes / PAGE));

/** The instructions that a wait adds to a turn. */
export const instructionsFor = (nanoseconds, turn) =>
  Number(divideUp(BigInt(nanoseconds) * PER_NANOSECOND * FULL_SPEED, weightOf(turn)));

/** The longest wait that adds no more than this many instructions to a turn. */
export const nanosecondsFor = (instructions, turn) =>
  Number(BigInt(instructions) * weightOf(turn) / (PER_NANOSECOND * FULL_SPEED));

/** The size of the submitted bytes that pays the docking fee. */
export const codePartOf = (bytes) => sectionsOf(bytes)
  .filter(({ name }) => name === 'data' || name === 'custom')
  .reduce((size, { payload }) => size - payload.length, bytes.length);

class Ended extends Error {}

class Game {
  turns = [];
  #exports;
  #codePart;
  #lines;
  #movetime;
  #pending = Buffer.alloc(0);
  #weight;
  #allowance;
  #chargedBefore = 0n;

  constructor(module, codePart, { lines, movetime }) {
    this.#codePart = codePart;
    this.#lines = [...lines];
    this.#movetime = movetime;
    const wasi = Object.entries(this.#wasi()).map(([name, body]) => [name, (...args) => {
      this.#pay(512);
      return body(...args) ?? 0;
    }]);
    const imports = { wasi_snapshot_preview1: Object.fromEntries(wasi) };
    this.#exports = new WebAssembly.Instance(module, imports).exports;
  }

  play() {
    this.#beginTurn('', START_UP_MS);
    try {
      this.#exports._start();
      return this.fuel < 0n ? 'timeout' : 'exit';
    } catch (error) {
      if (error instanceof Ended) return error.message;
      if (error instanceof WebAssembly.RuntimeError) return 'trap';
      throw error;
    }
  }

  get fuel() {
    return this.#exports['drydock.fuel'].value;
  }

  get #memory() {
    return Buffer.from(this.#exports.memory.buffer);
  }

  get #charged() {
    return (this.#allowance - this.fuel) * this.#weight / FULL_SPEED;
  }

  #pay(instructions) {
    this.#exports['drydock.fuel'].value -= BigInt(instructions);
    if (this.fuel < 0n) throw new Ended('timeout');
  }

  #beginTurn(input, milliseconds) {
    const units = Math.ceil((this.#memory.length + this.#codePart) / PAGE);
    this.turns.push(
      { input, output: '', instructions: null, charged: null, memoryBytes: units * PAGE });
    this.#weight = weightOf(this.turns.at(-1));
    // One short of the least count whose charge is over the limit.
    const tooMuch = BigInt(milliseconds) * PER_MILLISECOND + 1n;
    this.#allowance = divideUp(tooMuch * FULL_SPEED, this.#weight) - 1n;
    this.#exports['drydock.fuel'].value = this.#allowance;
  }

  #awaitLine() {
    const peak = this.#exports['oracle.peakDepth'] ?? {};
    Object.assign(this.turns.at(-1), {
      instructions: Number(this.#allowance - this.fuel),
      charged: Number(this.#charged),
      peakDepth: peak.value,
    });
    peak.value = 0;
    this.#chargedBefore += this.#charged;
    if (this.#lines.length === 0) throw new Ended('waiting');
    const line = this.#lines.shift();
    this.#pending = Buffer.from(`${line}\n`);
    this.#beginTurn(line, this.#movetime);
  }

  // The programs pass one iovec at a time.
  #buffer(iovec) {
    this.#pay(64);
    const start = this.#memory.readUInt32LE(iovec);
    return this.#memory.subarray(start, start + this.#memory.readUInt32LE(iovec + 4));
  }

  #wasi() {
    return {
      fd_read: (_fd, iovec, _count, result) => {
        const target = this.#buffer(iovec);
        if (this.#pending.length === 0) this.#awaitLine();
        const size = this.#pending.copy(target);
        this.#pending = this.#pending.subarray(size);
        this.#memory.writeUInt32LE(size, result);
      },
      fd_write: (_fd, iovec, _count, result) => {
        const bytes = this.#buffer(iovec);
        const turn = this.turns.at(-1);
        this.#pay(bytes.length);
        if (turn.output.length + bytes.length > MAX_TURN_OUTPUT) throw new Ended('crash');
        turn.output += bytes.toString('latin1');
        this.#memory.writeUInt32LE(bytes.length, result);
      },
      clock_time_get: (id, _precision, result) => {
        if (id >>> 0 > 3) return EINVAL;
        const elapsed = (this.#chargedBefore + this.#charged) / PER_NANOSECOND;
        this.#memory.writeBigUInt64LE(id === 0 ? EPOCH + elapsed : elapsed, result);
      },
      // The programs subscribe to one relative clock, with no user data.
      poll_oneoff: (subscription, event, _count, result) => {
        this.#pay(512);
        const nanoseconds = this.#memory.readBigUInt64LE(subscription + 24);
        this.#pay(instructionsFor(nanoseconds, this.turns.at(-1)));
        this.#memory.fill(0, event, event + 32).writeUInt32LE(1, result);
      },
      sched_yield: () => {},
      proc_exit: () => {
        throw new Ended('exit');
      },
    };
  }
}

/**
 * Plays a script of `{lines, movetime}`. Returns `{turns, end, fuel}`, where the end of any trap
 * is 'trap', since what it means depends on the meter. Under the oracle's meter a finished turn
 * also has its `peakDepth`.
 */
export function playOnV8(module, codePart, script) {
  const game = new Game(module, codePart, script);
  const end = game.play();
  return { turns: game.turns, end, fuel: Number(game.fuel) };
}
