// The official WebAssembly test suite, through `drydock check` and `drydock run`.
//
//   DRYDOCK_WASM_SPEC  the folder of .wast scripts
//   DRYDOCK_SCRIPTS    a pattern, to run only the scripts whose names match it
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { CPU_LEVELS, lacksLevel } from '../support/drydock.js';
import { inPool } from '../support/pool.js';
import { judgeFaulty, judgeValid } from './admission.js';
import { batchesOf, judgeBatch } from './execution.js';
import { instancesOf, readScripts, VALID } from './scripts.js';
import { subjectOf } from './subject.js';
import { isAssertion, REASONS, Tally } from './tally.js';

// Of the suite at tag wg-2.0 with the extended-const scripts. Raise it when more can run.
const LEAST_ASSERTIONS = 48_316;
const SHOWN_PROBLEMS = 40;
// The scripts whose native code differs most from one x86-64 level to the next.
const LEVEL_DEPENDENT = /simd|float|conversions|^[if](32|64)/;

const { DRYDOCK_WASM_SPEC: suite, DRYDOCK_SCRIPTS: only } = process.env;
assert.ok(suite, 'Set DRYDOCK_WASM_SPEC to the folder of the official test suite');

const tally = new Tally();
const scripts = readScripts(suite).filter(({ name }) => new RegExp(only ?? '').test(name));
const commands = scripts.flatMap((script) => script.commands);
const commandsOf = (...types) => commands.filter(({ type }) => types.includes(type));
const subjects = scripts.flatMap(instancesOf).flatMap((each) => subjectOf(each, tally) ?? []);
const subjectsWhere = (levelDependent) =>
  subjects.filter(({ script }) => LEVEL_DEPENDENT.test(script) === levelDependent);

function assertNone(found) {
  const problems = [...new Set(found.flat())];
  if (problems.length === 0) return;
  assert.fail([`${problems.length} problems`, ...problems.slice(0, SHOWN_PROBLEMS)].join('\n'));
}

const judged = new Set();
async function execute(context, chosen, level) {
  const batches = batchesOf(chosen);
  context.diagnostic(`${chosen.length} modules in ${batches.length} engines`);
  assertNone(await inPool(batches, (batch) => judgeBatch(batch, level)));
  for (const subject of chosen) judged.add(subject);
}

test('valid modules get past validation', async (context) => {
  context.diagnostic(`${commandsOf(...VALID).length} modules`);
  assertNone(await judgeValid(commandsOf(...VALID)));
});

test('invalid and malformed modules are refused as such', async () =>
  assertNone(await judgeFaulty(commandsOf('assert_invalid', 'assert_malformed'), tally)));

test('control, memory and table scripts hold', (context) => execute(context, subjectsWhere(false)));

for (const level of CPU_LEVELS) {
  test(`numeric and SIMD scripts hold on x86-64-v${level}`, { skip: await lacksLevel(level) },
    (context) => execute(context, subjectsWhere(true), level));
}

test('every assertion is accounted for, and no fewer ran than before', (context) => {
  for (const command of commandsOf('assert_unlinkable')) tally.skip(command, REASONS.linking);
  for (const subject of judged) {
    for (const { command } of [subject, ...subject.calls]) tally.ran(command);
  }
  for (const line of tally.report()) context.diagnostic(line);
  assert.equal(tally.total, commands.filter(isAssertion).length);
  if (!only) assert.ok(tally.totalRan >= LEAST_ASSERTIONS, `${LEAST_ASSERTIONS} used to run`);
});
