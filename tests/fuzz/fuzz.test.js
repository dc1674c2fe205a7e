// Runs each target of libFuzzer from its seeds, for a few seconds' worth of inputs.
//
//   DRYDOCK_FUZZ_SECONDS  to run each for so long instead, with a new seed and a corpus that is kept
import assert from 'node:assert/strict';
import { execFile } from 'node:child_process';
import { mkdirSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { describe, test } from 'node:test';
import { DRYDOCK } from '../support/drydock.js';
import { AT_ONCE } from '../support/pool.js';
import { scratchPath } from '../support/scratch.js';
import { SEEDS } from './seeds.js';

const SECONDS = process.env.DRYDOCK_FUZZ_SECONDS;
const TESTS = resolve(DRYDOCK, '../../tests');
const RUNS = { admission: 30_000, books: 3_000, channel: 50_000, engine_output: 5_000, meter: 10_000, wasi: 50_000 };

function folder(path) {
  mkdirSync(path, { recursive: true });
  return path;
}

function fuzz(name) {
  const seeds = folder(scratchPath(name));
  SEEDS[name]().forEach((seed, n) => writeFileSync(join(seeds, String(n)), seed));
  const length = SECONDS ? [`-max_total_time=${SECONDS}`, folder(join(TESTS, 'corpus', name))] : ['-seed=1', '-keep_seed=1', `-runs=${RUNS[name]}`];
  const args = [...length, seeds, '-timeout=60', '-detect_leaks=0', '-print_final_stats=1', `-artifact_prefix=${TESTS}/${name}-`];
  // Leaks are still looked for once, at the end. Stacks for each allocation would take most of the time.
  const options = { env: { ASAN_OPTIONS: 'malloc_context_size=2', ...process.env, DRYDOCK_FUZZ: name }, maxBuffer: Infinity };
  return new Promise((done) => execFile(join(TESTS, 'fuzzer'), args, options, (error, _, log) => done({ error, log })));
}

describe('libFuzzer finds nothing', { concurrency: AT_ONCE }, () => {
  for (const name of Object.keys(SEEDS)) {
    test(name, async (context) => {
      const { error, log } = await fuzz(name);
      assert.ok(!error, log.replace(/^(#\d+\t|INFO).*\n/gm, ''));
      const [inputs, accepted] = [/executed_units: (\d+)/, /^accepted: (\d+)/m].map((pattern) => Number(pattern.exec(log)[1]));
      context.diagnostic(`${name}: ${inputs} inputs, of which ${accepted} were accepted`);
      assert.ok(accepted > SEEDS[name]().length, 'no mutation was accepted');
    });
  }
});
