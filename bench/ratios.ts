// What the times come to. A ratio is undefined where one of its contestants did not run.
import type { Name } from './contestants.ts';
import type { Result } from './race.ts';

export type Figure = (result: Result) => number | undefined;

const quotient = (top: Figure, bottom: Figure): Figure => (result) => {
  const [dividend, divisor] = [top(result), bottom(result)];
  return dividend && divisor && dividend / divisor;
};

export const timeOf = (name: Name): Figure => ({ timings }) => timings[name]?.seconds;
export const waitOf = (name: Name): Figure => ({ timings }) => timings[name]?.waitSeconds;

// With only one of the two, this would flatter Drydock under the same heading.
const fasterPeer: Figure = ({ timings: { v8, wasmer } }) =>
  v8 && wasmer && Math.min(v8.seconds, wasmer.seconds);

/** Throughput, where the faster of V8 and Wasmer is 1. */
export const speedOf = (name: Name) => quotient(fasterPeer, timeOf(name));

export const RATIOS = {
  speedOverFasterPeer: speedOf('drydock'),
  speedOverV8: quotient(timeOf('v8'), timeOf('drydock')),
  speedOverWasm2c: quotient(timeOf('wasm2c'), timeOf('drydock')),
  quickSpeedOverV8: quotient(timeOf('v8'), timeOf('quick')),
  timeOverNative: quotient(timeOf('drydock'), timeOf('native')),
  timeOverPgo: quotient(timeOf('drydock'), timeOf('pgo')),
  firstMoveOverWasmerCompile: quotient(waitOf('quick'), waitOf('wasmer')),
  compileOverWasmerCompile: quotient(waitOf('drydock'), waitOf('wasmer')),
};

/** Over the engines that have the figure. */
export function geometricMean(results: Result[], figure: Figure): number | undefined {
  const logs = results.map(figure).filter((value) => value !== undefined).map(Math.log);
  if (logs.length === 0) return undefined;
  return Math.exp(logs.reduce((sum, log) => sum + log) / logs.length);
}
