// The shared memory through which the referee and one engine take turns. Each sleeps in Atomics.wait
// while the other runs, because neither's code can be left in the middle and taken up again.
import type { Bytes } from './types.ts';

// The words at its start.
const STATE = 0;
const SIZE = 1;
const EXCUSE_SIZE = 2;
// What the state says is in it.
const REQUEST = 1;
const REPORT = 2;
const EXCUSE = 3;

// An excuse has its own room, since it may come at any moment.
const EXCUSE_AT = 16;
const MESSAGE_AT = 1024;
// A turn's output, standard error and traces, with room to spare.
const LEAST_ROOM = 512 * 1024;

export class Mailbox {
  readonly buffer: SharedArrayBuffer;
  readonly #words: Int32Array;
  readonly #bytes: Uint8Array;

  constructor(buffer: SharedArrayBuffer) {
    this.buffer = buffer;
    this.#words = new Int32Array(buffer, 0, EXCUSE_SIZE + 1);
    this.#bytes = new Uint8Array(buffer);
  }

  /** With room for a game's requests, and for one that is `longestInput` bytes longer. */
  static create(longestInput: number): Mailbox {
    return new Mailbox(new SharedArrayBuffer(MESSAGE_AT + LEAST_ROOM + longestInput));
  }

  /** For the referee: the engine's report, or why the device could not run it. */
  ask(request: Uint8Array): Bytes | string {
    this.#send(REQUEST, request);
    if (this.#waitFor(REPORT, EXCUSE) === REPORT) return this.#read(MESSAGE_AT, SIZE);
    return new TextDecoder().decode(this.#read(EXCUSE_AT, EXCUSE_SIZE));
  }

  /** For the engine: the next request. Before the first there is nothing to report. */
  answer(report?: Uint8Array): Bytes {
    if (report) this.#send(REPORT, report);
    this.#waitFor(REQUEST);
    return this.#read(MESSAGE_AT, SIZE);
  }

  /** For the thread that started the engine's worker, when that has failed. It does not wait. */
  excuse(why: string): void {
    const room = new Uint8Array(MESSAGE_AT - EXCUSE_AT);
    this.#words[EXCUSE_SIZE] = new TextEncoder().encodeInto(why, room).written;
    this.#bytes.set(room, EXCUSE_AT);
    Atomics.store(this.#words, STATE, EXCUSE);
    Atomics.notify(this.#words, STATE);
  }

  #send(state: number, message: Uint8Array): void {
    const before = Atomics.load(this.#words, STATE);
    if (before === EXCUSE) return;
    this.#bytes.set(message, MESSAGE_AT);
    this.#words[SIZE] = message.length;
    Atomics.compareExchange(this.#words, STATE, before, state);
    Atomics.notify(this.#words, STATE);
  }

  #waitFor(...wanted: number[]): number {
    for (;;) {
      const state = Atomics.load(this.#words, STATE);
      if (wanted.includes(state)) return state;
      Atomics.wait(this.#words, STATE, state);
    }
  }

  #read(at: number, sizeWord: number): Bytes {
    return this.#bytes.slice(at, at + this.#words[sizeWord]!);
  }
}
