// One engine's measurement: build each contestant, choose a depth, and take turns at searching.
import { mkdtempSync, rmSync, statSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { type Contestant, LABELS, type Name, Workshop } from './contestants.ts';
import type { Engine } from './engines.ts';
import { type Game, TIMED } from './positions.ts';
import { depthFor, gameOf, runSearches, type Search, total, type Work } from './searches.ts';

export interface Settings {
  contestants: Name[];
  meter: string;
  repeat: number;
  seconds: number;
  depth?: number;
}

export interface Timing {
  /** The sum over the positions of the best time for each. */
  seconds: number;
  /** Each repetition's time for each position. */
  runs: number[][];
  waitSeconds?: number;
}

export interface Result {
  engine: string;
  game: Game;
  wasmBytes: number;
  depth: number;
  nodes: number;
  timings: Partial<Record<Name, Timing>>;
}

const outcomeOf = (searches: Search[]) =>
  searches.map(({ nodes, move }) => `${nodes} ${move}`).join(', ');

// Taking turns spreads a slow spell of the machine over all the contestants.
async function takeTurns(field: Map<Name, Contestant>, work: Work, repeat: number) {
  const timings: Result['timings'] = {};
  let first: { name: Name; searches: Search[] } | undefined;
  for (let round = 0; round < repeat; round++) {
    for (const [name, { command, waitSeconds }] of field) {
      const searches = await runSearches(command, work);
      first ??= { name, searches };
      if (outcomeOf(searches) !== outcomeOf(first.searches)) {
        const lines = [first, { name, searches }]
          .map((run) => `\n  ${LABELS[run.name]}: ${outcomeOf(run.searches)}`);
        throw new Error(`node counts or moves differ at depth ${work.depth}${lines.join('')}`);
      }
      const runs = [...timings[name]?.runs ?? [], searches.map(({ seconds }) => seconds)];
      const best = searches.map((_, at) => Math.min(...runs.map((run) => run[at] ?? Infinity)));
      timings[name] = { seconds: best.reduce((sum, time) => sum + time), runs, waitSeconds };
    }
  }
  return { nodes: total(first?.searches ?? [], 'nodes'), timings };
}

export async function race(engine: Engine, settings: Settings): Promise<Result> {
  const tell = (step: string) => console.error(`${engine.name}: ${step}`);
  const folder = mkdtempSync(join(tmpdir(), 'drydock-bench-'));
  try {
    const workshop = new Workshop(engine, folder, settings.meter);
    const game = await gameOf(engine.name, workshop.probe);
    const field = new Map<Name, Contestant>();
    tell(`plays ${game}; building`);
    for (const name of settings.contestants) {
      const contestant = await workshop.build(name, game);
      if (contestant) field.set(name, contestant);
    }
    const [pacer] = field.values();
    if (!pacer) throw new Error('it has none of the contestants');

    const positions = TIMED[game];
    const depth =
      settings.depth ?? await depthFor(settings.seconds, pacer.command, { game, positions });
    tell(`searching to depth ${depth}`);
    const measured = await takeTurns(field, { game, positions, depth }, settings.repeat);
    return { engine: engine.name, game, wasmBytes: statSync(engine.wasm).size, depth, ...measured };
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
