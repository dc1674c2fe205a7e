// `make bench`: its options, and the steps from a folder of engines to a report.
import { mkdirSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { parseArgs } from 'node:util';
import { chart } from './chart.ts';
import { type Name, NAMES } from './contestants.ts';
import { enginesIn } from './engines.ts';
import { race, type Result, type Settings } from './race.ts';
import { tables, toJson } from './report.ts';
import { BUILD, complain, execute, ROOT } from './tools.ts';

const HELP = `Times the same searches on Drydock, on metered peers and on native builds.

  make bench [ENGINES=DIR] [METER=PROGRAM] [BENCH_FLAGS='OPTION...']
  node bench/main.ts [OPTION]...

  --engines DIR        NAME.wasm, with any of NAME.native, NAME.pgo and a folder of data files,
                       NAME.files, beside it [the examples]
  --only NAME,...      Only these engines
  --contestants A,...  Of ${NAMES.join(', ')} [all]
  --meter PROGRAM      Meters for the peers, as \`node PROGRAM IN.wasm OUT.wasm\` [bench/meter.ts]
  --seconds S          Choose the depth at which the first contestant takes about this long [1]
  --depth N            Search to this depth instead
  --repeat N           Keep the best of this many runs [5]
  --out DIR            Where results.json and chart.svg go [build/bench]`;

const { values: options } = (() => {
  const text = (fallback: string) => ({ type: 'string', default: fallback }) as const;
  try {
    return parseArgs({
      options: {
        engines: text(join(BUILD, 'bench/engines')),
        only: { type: 'string' },
        contestants: text(NAMES.join()),
        meter: text(join(import.meta.dirname, 'meter.ts')),
        seconds: text('1'),
        depth: { type: 'string' },
        repeat: text('5'),
        out: text(join(BUILD, 'bench')),
        help: { type: 'boolean' },
      },
    });
  } catch (error) {
    return wrongUsage((error as Error).message);
  }
})();

function wrongUsage(problem: string): never {
  console.error(`bench: ${problem}\nSee \`node bench/main.ts --help\`.`);
  process.exit(2);
}

function positive(option: 'seconds' | 'depth' | 'repeat') {
  const value = Number(options[option]);
  const whole = option !== 'seconds';
  if (value > 0 && (whole ? Number.isInteger(value) : Number.isFinite(value))) return value;
  return wrongUsage(`--${option} takes a ${whole ? 'whole ' : ''}number above 0`);
}

function contestantNamed(word: string): Name {
  return NAMES.find((name) => name === word) ?? wrongUsage(`"${word}" is not a contestant`);
}

function save(results: Result[], settings: Settings) {
  const json = `${JSON.stringify(toJson(results, settings), null, 2)}\n`;
  mkdirSync(options.out, { recursive: true });
  for (const [name, content] of [['results.json', json], ['chart.svg', chart(results)]] as const) {
    const path = join(options.out, name);
    // An earlier run's chart must not pass for this one's.
    rmSync(path, { force: true });
    if (!content) continue;
    writeFileSync(path, content);
    console.error(`Wrote ${path}`);
  }
}

async function main() {
  const settings: Settings = {
    contestants: [...new Set(options.contestants.split(',').map(contestantNamed))],
    meter: resolve(options.meter),
    repeat: positive('repeat'),
    seconds: positive('seconds'),
    depth: options.depth === undefined ? undefined : positive('depth'),
  };
  const engines = enginesIn(options.engines, options.only?.split(','));
  if (settings.contestants.includes('wasmer')) {
    const setup = { program: join(ROOT, 'cmake/setup.sh'), args: ['wasmer'] };
    process.stderr.write(execute(setup).output);
  }

  // One engine's failure fails the run, but does not throw away the others' minutes.
  const results = [];
  for (const engine of engines) {
    try {
      results.push(await race(engine, settings));
    } catch (error) {
      complain(`${engine.name} is left out: ${(error as Error).message}`);
    }
  }
  if (results.length === 0) return;
  console.log(`\n${tables(results)}\n`);
  save(results, settings);
}

if (options.help) console.log(HELP);
else await main().catch(complain);
