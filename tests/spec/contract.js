// The rules of the engine contract that the suite's modules break.
import { importsOf, localCount } from '../support/module.js';
import { isBanned } from '../support/opcodes.js';
import { REASONS } from './tally.js';

export const MAX_PAGES = 512;
const MAX_ARITY = 64;
const MAX_LOCALS = 50_000;
const MAX_TABLE_ENTRIES = 65_536;

export const isTooWide = ({ params, results }) =>
  Math.max(params.length, results.length) > MAX_ARITY;

const memoriesOf = (module) => [...importsOf(module, 'memory'), ...module.memories];
// An invalid module may lack a function's body or its type.
const bodiesOf = (module) => module.functions.filter((f) => f.code && module.types[f.type]);

const RULES = [
  ['rejected_start', REASONS.feature, (m) => m.start !== undefined],
  ['rejected_feature', REASONS.feature, (m) => m.data.some(({ offset }) => !offset)],
  ['rejected_feature', REASONS.feature,
    (m) => bodiesOf(m).some(({ code }) => code.some(([name]) => isBanned(name)))],
  ['rejected_memory', REASONS.feature, (m) => memoriesOf(m).length > 1],
  // Flags past the first mark a shared or 64-bit memory.
  ['rejected_memory', REASONS.feature, (m) => memoriesOf(m).some(({ flags }) => flags > 1)],
  ['rejected_memory', REASONS.limit, (m) => memoriesOf(m).some(({ min }) => min > MAX_PAGES)],
  ['rejected_table', REASONS.limit,
    (m) => m.tables.reduce((sum, { min }) => sum + min, 0) > MAX_TABLE_ENTRIES],
  ['rejected_control', REASONS.limit, (m) => m.types.some(isTooWide)],
  ['rejected_control', REASONS.limit,
    (m) => bodiesOf(m).some((body) => localCount(m, body) > MAX_LOCALS)],
  ['rejected_import', REASONS.linking, (m) => m.imports.some(({ kind }) => kind !== 'memory')],
];

/** Each `{code, reason}`. Lacking a memory or `_start` is left out, since nearly all do. */
export const breachesOf = (module) =>
  RULES.filter(([, , breaks]) => breaks(module)).map(([code, reason]) => ({ code, reason }));

export const hasMemory = (module) => memoriesOf(module).length > 0;
