// Random programs and a sweep of the operators, against an independent meter on V8.
//
//   DRYDOCK_SEEDS     seeds and ranges, such as 7,100-199
//   DRYDOCK_COMPILED  1 to run `drydock compile` first, which tests the fastest build
import assert from 'node:assert/strict';
import { describe, test } from 'node:test';
import { CPU_LEVELS, lacksLevel } from '../support/drydock.js';
import { decode } from '../support/module.js';
import { isBanned, OPCODES } from '../support/opcodes.js';
import { AT_ONCE } from '../support/pool.js';
import { MAX_DEPTH } from './meter.js';
import { randomProgram } from './program.js';
import { Random, seedsIn } from './random.js';
import { scriptsFor } from './scripts.js';
import { sweepProgram } from './sweep.js';
import { Trial } from './trial.js';

const { DRYDOCK_SEEDS: chosenSeeds } = process.env;
// The last two have a branch whose values land where other operands stood, which is rare.
const seeds = seedsIn(chosenSeeds ?? '1-8,212,216');
const skips = new Map();
for (const level of CPU_LEVELS) skips.set(level, await lacksLevel(level));

// What the random programs held and did, so that the generator cannot go quiet unnoticed.
const seen = new Set();

function record({ engine, scripts }) {
  for (const { code } of decode(engine).functions) for (const [name] of code) seen.add(name);
  for (const { expected: { turns, ends, fuel } } of scripts) {
    seen.add(ends.join(' or '));
    if (fuel === 0) seen.add(`${ends} at the last instruction`);
    if (turns.some(({ peakDepth }) => peakDepth === MAX_DEPTH)) seen.add('the greatest depth');
    if (turns.some((turn) => turn.charged > turn.instructions)) seen.add('a docking fee');
  }
}

function randomTrial(seed) {
  const random = new Random(seed);
  const { text, caseCount } = randomProgram(random, { vectors: seed % 4 !== 0 });
  const trial = new Trial(`seed ${seed}`, text, (oracle) => scriptsFor(random, caseCount, oracle));
  record(trial);
  return trial;
}

function sweepTrial() {
  const { text, scripts } = sweepProgram();
  const trial = new Trial('the sweep', text, () => scripts);
  assert.deepEqual(trial.scripts[0].expected.ends, ['waiting'], 'the sweep has to reach its end');
  return trial;
}

async function agreeEverywhere(context, trial) {
  for (const [level, skip] of skips) {
    await context.test(`x86-64-v${level}`, { skip }, () => trial.runNatively(level));
  }
  await context.test('instrumented, on V8', () => trial.runInstrumented());
}

describe('drydock agrees with the oracle', { concurrency: AT_ONCE }, () => {
  test('on every operator and edge value', (context) => agreeEverywhere(context, sweepTrial()));
  for (const seed of seeds) {
    test(`on seed ${seed}`, (context) => agreeEverywhere(context, randomTrial(seed)));
  }
});

test('the default seeds cover every instruction, end and limit', { skip: !!chosenSeeds }, () => {
  const wanted = [
    ...OPCODES.keys().filter((name) => !isBanned(name)),
    'waiting', 'exit', 'crash', 'timeout', 'crash or timeout',
    'waiting at the last instruction', 'crash at the last instruction',
    'the greatest depth', 'a docking fee',
  ];
  assert.deepEqual(wanted.filter((name) => !seen.has(name)), []);
});
