// What `drydock check` says, and whether a device says the same.
import assert from 'node:assert/strict';
import { drydockJson } from '../support/drydock.js';
import { save } from '../support/scratch.js';

const argumentsFor = ({ wasm, files }) => [
  save(wasm),
  ...files.flatMap((file) => ['--file', `${file.path}=${save(file.bytes, 'data')}`]),
];

// The type checker is the one part of the check that is written twice, and each has its own words.
const withoutTypeError = (message) =>
  message.replace(/(?<=module: )(type mismatch|lane index|br_table labels).*(?= \(function)/, '');

const comparable = ({ error, ...report }) =>
  error ? [error.code, withoutTypeError(error.message), error.hint] : report;

/** Resolves to the report or the refusal of `drydock check`, which `devices` must all give too. */
export async function checkEverywhere(devices, engine, story) {
  const expected = await drydockJson(['check', ...argumentsFor(engine)]);
  for (const device of devices) assert.deepEqual(comparable(await device.check(engine)), comparable(expected), story);
  return expected;
}
