// What the contract says that a run gives, and how a real run differs from it.
import { codePartOf, playOnV8 } from './host.js';
import { GRACE, meter } from './meter.js';

const TURN_FIELDS = ['input', 'output', 'instructions', 'charged', 'memoryBytes'];

function endsOfTrap(fuel) {
  if (fuel >= 0) return ['crash'];
  return fuel < -GRACE ? ['timeout'] : ['crash', 'timeout'];
}

/** A function from a script to its `{turns, ends, fuel}`, where any of `ends` is right. */
export function oracleFor(engine) {
  const module = new WebAssembly.Module(meter(engine));
  return (script) => {
    const { turns, end, fuel } = playOnV8(module, codePartOf(engine), script);
    return { turns, ends: end === 'trap' ? endsOfTrap(fuel) : [end], fuel };
  };
}

function describeOutputs(expected, actual) {
  let at = 0;
  while (expected[at] === actual[at]) at++;
  const word = at - at % 8;
  const show = (text) =>
    Buffer.from(text.slice(word, word + 8), 'latin1').reverse().toString('hex') || 'nothing';
  return `word ${word / 8}: expected ${show(expected)}, got ${show(actual)}`;
}

/** A line for each turn that differs, and for the end if it does. */
export function differences(expected, actual) {
  const lines = expected.turns.slice(0, actual.turns.length).flatMap((turn, n) => {
    const field = TURN_FIELDS.find((name) => turn[name] !== actual.turns[n][name]);
    if (!field) return [];
    const [wanted, got] = [turn[field], actual.turns[n][field]];
    const detail = field === 'output' ? describeOutputs(wanted, got) : `${wanted}, got ${got}`;
    return `turn ${n} (${turn.input}): ${field} ${detail}`;
  });
  if (!expected.ends.includes(actual.end) || expected.turns.length !== actual.turns.length) {
    lines.push(`expected ${expected.ends.join(' or ')} in turn ${expected.turns.length - 1}, ` +
      `got ${actual.end} in turn ${actual.turns.length - 1}`);
  }
  return lines;
}
