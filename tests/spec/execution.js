// Gathers subjects into engines, runs them with `drydock run`, and judges what comes back.
import { run } from '../support/drydock.js';
import { encode } from '../support/module.js';
import { save } from '../support/scratch.js';
import { Driver } from './driver.js';
import { hex, unpack } from './words.js';

// Small enough to share the work between cores, and to stay within the contract's 1,024 types.
const BATCH_BYTES = 16_000;
const BYTES_PER_TYPE = 24;

const failsToStart = ({ command }) => command.type === 'assert_uninstantiable';
// With no page of memory there is no way to call WASI, so such a subject gets a taped driver.
const needsTape = (subject) => failsToStart(subject) || subject.module.memories[0]?.min === 0;

// Every run starts afresh and calls one subject, so subjects can share whatever starts out equal.
function batchKey(subject) {
  const { memories: [{ min, max } = { min: 1 }], data, functions } = subject.module;
  if (failsToStart(subject) || (needsTape(subject) && subject.calls.length > 0)) return subject;
  // A heavy function from another script would make indirect recursion run out of depth.
  const indirect = functions.some(({ code }) => code.some(([name]) => name === 'call_indirect'));
  return JSON.stringify([min, max, data, indirect && subject.script],
    (_, value) => typeof value === 'bigint' ? `${value}` : value);
}

/** Lists of subjects that can be one engine. */
export function batchesOf(subjects) {
  const batches = [];
  for (const group of Map.groupBy(subjects, batchKey).values()) {
    let room = 0;
    for (const subject of group) {
      const size = encode(subject.module).length + BYTES_PER_TYPE * subject.module.types.length;
      if (size > room) {
        batches.push([]);
        room = BATCH_BYTES;
      }
      batches.at(-1).push(subject);
      room -= size;
    }
  }
  return batches;
}

// A trap ends a run. So one trial makes every call that returns, and each call that traps has a
// trial of its own, which first replays the returning calls before it.
function trialsOf(subject) {
  const { command, calls } = subject;
  const returning = (list) => list.filter((call) => !call.traps);
  const trapping = calls.flatMap((call, n) => call.traps
    ? { command: call.command, calls: [...returning(calls.slice(0, n)), call], traps: true } : []);
  return [{ command, calls: returning(calls), traps: failsToStart(subject) }, ...trapping];
}

// A subject that fails to start has no other trial. Any other trap is known to come from the last
// call, because the subject's first trial shows that the calls before it return.
async function judgeTaped(driver, { command, calls, traps }, level) {
  const { end } = await run(save(driver.taped(calls)), [], { level });
  const expected = traps ? 'crash' : 'exit';
  return end === expected ? [] : [`${command.where}: expected ${expected}, got ${end}`];
}

async function judgeInteractive(driver, engine, { command, calls, traps }, level) {
  const { turns, end } = await run(engine, calls.map((call) => driver.lineOf(call)), { level });
  const problems = turns.slice(1).flatMap((turn, n) => {
    const { command: { where }, results } = calls[n];
    const actual = hex(unpack(Buffer.from(turn.output, 'latin1')));
    return results && actual !== hex(results)
      ? `${where}: expected ${hex(results)}, got ${actual}` : [];
  });
  const expected = traps ? 'crash' : 'waiting';
  if (end !== expected || turns.length !== calls.length + 1) {
    const { where } = calls[turns.length - 2]?.command ?? command;
    problems.push(`${command.where}: expected ${expected} in the end, got ${end} at ${where}`);
  }
  return problems;
}

/** Resolves to the problems found in one batch, compiled for one x86-64 level. */
export async function judgeBatch(subjects, level) {
  const driver = new Driver(subjects);
  const engine = needsTape(subjects[0]) ? undefined : save(driver.interactive());
  // Any one run shows that all of the batch's modules instantiate.
  const trials = subjects.filter(({ calls }, n) => n === 0 || calls.length > 0).flatMap(trialsOf);
  const problems = [];
  for (const trial of trials) {
    const judged = engine
      ? judgeInteractive(driver, engine, trial, level) : judgeTaped(driver, trial, level);
    try {
      problems.push(...await judged);
    } catch (error) {
      // Nothing is cached after a failed compile, so every other trial would repeat it.
      return [...problems, `${trial.command.where}: ${error.message}`];
    }
  }
  return problems;
}
