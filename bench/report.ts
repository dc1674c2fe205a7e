// The results as Markdown tables and as JSON.
import { cpus } from 'node:os';
import { basename } from 'node:path';
import { LABELS, NAMES, WASMER } from './contestants.ts';
import type { Result, Settings } from './race.ts';
import { type Figure, geometricMean, RATIOS, timeOf, waitOf } from './ratios.ts';
import { type Command, DRYDOCK, execute, tool } from './tools.ts';

type Column = [heading: string, figure: Figure, decimals: number];

/** Columns that no engine has are left out. */
function table(title: string, results: Result[], all: Column[], withMean = false) {
  const columns = all.filter(([, figure]) => results.some(figure));
  if (columns.length === 0) return [];
  const row = (name: string, valueOf: (figure: Figure) => number | undefined) =>
    [name, ...columns.map(([, figure, decimals]) => valueOf(figure)?.toFixed(decimals) ?? '')];
  const headings = ['Engine', ...columns.map(([heading]) => heading)];
  const rows = results.map((result) => row(result.engine, (figure) => figure(result)));
  if (withMean) rows.push(row('Geometric mean', (figure) => geometricMean(results, figure)));

  const widths = headings.map((heading, at) =>
    Math.max(heading.length, ...rows.map((cells) => cells[at]?.length ?? 0)));
  const rule = widths.map((width, at) => (at ? ':' : '').padStart(width, '-'));
  const line = (cells: string[]) => `| ${widths.map((width, at) =>
    at ? cells[at]?.padStart(width) : cells[at]?.padEnd(width)).join(' | ')} |`;
  return [[title, '', ...[headings, rule, ...rows].map(line)].join('\n')];
}

export const tables = (results: Result[]) => [
  ...table('Seconds of search', results, [
    ['Depth', ({ depth }) => depth, 0],
    ['Nodes', ({ nodes }) => nodes, 0],
    ...NAMES.map((name): Column => [LABELS[name], timeOf(name), 3]),
  ]),
  ...table("Drydock's throughput against metered peers (higher is better)", results, [
    ['Faster of V8, Wasmer', RATIOS.speedOverFasterPeer, 2],
    ['V8', RATIOS.speedOverV8, 2],
    ['wasm2c', RATIOS.speedOverWasm2c, 2],
    ['Quick tier against V8', RATIOS.quickSpeedOverV8, 2],
  ], true),
  ...table("Drydock's time against unmetered twins (lower is better)", results, [
    [LABELS.native, RATIOS.timeOverNative, 2],
    [LABELS.pgo, RATIOS.timeOverPgo, 2],
  ], true),
  ...table('Seconds of waiting, from an empty cache', results, [
    ['First move', waitOf('quick'), 2],
    ['drydock compile', waitOf('drydock'), 2],
    ['Wasmer compile', waitOf('wasmer'), 2],
    ['First move / Wasmer', RATIOS.firstMoveOverWasmerCompile, 2],
    ['compile / Wasmer', RATIOS.compileOverWasmerCompile, 2],
  ], true),
].join('\n\n');

const versionOf = ({ program }: Pick<Command, 'program'>) =>
  /\d+(\.\d+)+/.exec(execute({ program, args: ['--version'] }).output)?.[0];

export function toJson(results: Result[], settings: Settings) {
  const ratios = (valueOf: (figure: Figure) => number | undefined) =>
    Object.fromEntries(Object.entries(RATIOS).map(([name, figure]) => [name, valueOf(figure)]));
  return {
    machine: { cpu: cpus()[0]?.model, cores: cpus().length },
    versions: {
      drydock: versionOf({ program: DRYDOCK }),
      v8: process.versions.v8,
      wasmer: settings.contestants.includes('wasmer') ? versionOf({ program: WASMER }) : undefined,
      wasm2c: versionOf(tool('wasm2c')),
      clang: versionOf(tool('clang')),
    },
    settings: { ...settings, meter: basename(settings.meter) },
    geometricMeans: ratios((figure) => geometricMean(results, figure)),
    engines: results.map((result) => ({ ...result, ratios: ratios((figure) => figure(result)) })),
  };
}
