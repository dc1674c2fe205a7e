// What `drydock check` must say of the suite's modules, exactly as they are written.
//
// None of them is an engine, so a refusal alone proves nothing. The check complains of a missing
// memory or `_start` only when all else is valid, which tells the valid from the invalid.
import { readFileSync } from 'node:fs';
import { checkEach } from '../support/drydock.js';
import { decode, emptyModule } from '../support/module.js';
import { inPool } from '../support/pool.js';
import { breachesOf, hasMemory } from './contract.js';
import { REASONS } from './tally.js';

const CHECKS_PER_SHELL = 100;

// Bytes that are malformed in WebAssembly 2.0 but that a later proposal gives a meaning. The
// contract refuses them for what they mean.
const LATER_PROPOSALS = new Map([
  ['align.wast:949', 'rejected_feature'], // An access that names its memory.
  ['align.wast:968', 'rejected_feature'],
  ['binary.wast:680', 'rejected_import'], // An imported exception tag.
  ['binary.wast:690', 'rejected_import'],
  ['binary.wast:805', 'rejected_feature'], // A shared table.
  ['binary.wast:852', 'rejected_memory'], // A shared memory.
]);

const lacksStart = (error) => error?.code === 'rejected_invalid' && /_start/.test(error.message);
const complaint = (command, wanted, error) =>
  [`${command.where}: expected ${wanted}, got ${error ? `${error.code}: ${error.message}` : 'ok'}`];

function decodeUpToFault(path) {
  const module = emptyModule();
  try {
    decode(readFileSync(path), module);
  } catch {
    // The fault is the point of the test. Only what precedes it can be refused first.
  }
  return module;
}

// Checks the module of each command, and resolves to what `judge` finds, given any refusal.
async function judgeChecks(commands, judge) {
  const groups = Map.groupBy(commands, (_, n) => Math.floor(n / CHECKS_PER_SHELL));
  const answers = await inPool([...groups.values()],
    (group) => checkEach(group.map(({ path }) => path)));
  return answers.flat().flatMap(({ error }, n) => judge(commands[n], error));
}

function problemsOfValid(command, error) {
  const module = decode(readFileSync(command.path));
  const codes = breachesOf(module).map(({ code }) => code);
  if (codes.length > 0) return codes.includes(error?.code) ? [] : complaint(command, codes, error);
  const lacksMemory = error?.code === 'rejected_memory' && !hasMemory(module);
  return lacksStart(error) || lacksMemory ? [] : complaint(command, 'a valid module', error);
}

function problemsOfFaulty(command, error, tally) {
  const codes = breachesOf(decodeUpToFault(command.path)).map(({ code }) => code);
  if (error && [...codes, LATER_PROPOSALS.get(command.where)].includes(error.code)) {
    tally.skip(command, REASONS.preempted);
    return [];
  }
  tally.ran(command);
  const refused = error?.code === 'rejected_invalid' && !lacksStart(error);
  return refused ? [] : complaint(command, `"${command.text}"`, error);
}

/** Resolves to the problems found with modules that the suite holds valid. */
export const judgeValid = (commands) => judgeChecks(commands, problemsOfValid);

/** Resolves to the problems found with `assert_invalid` and `assert_malformed` commands. */
export function judgeFaulty(commands, tally) {
  const isText = (command) => command.module_type === 'text';
  for (const command of commands.filter(isText)) tally.skip(command, REASONS.text);
  return judgeChecks(commands.filter((command) => !isText(command)),
    (command, error) => problemsOfFaulty(command, error, tally));
}
