// The core on the outside suites: their cases of admission, execution and games, and the modules of
// the official WebAssembly suite.
//
//   DRYDOCK_SHARED  the folder that holds conformance/ and vectors/
//   DRYDOCK_WHOLE   1 to run every case in Node as well as in Chromium, and every official module
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { checkEverywhere } from '../browser/compare.js';
import { DEVICES, engineOf, scriptOf } from '../browser/devices.js';
import { readScripts } from '../spec/scripts.js';
import { inPool } from '../support/pool.js';

const { DRYDOCK_SHARED: shared, DRYDOCK_WHOLE: isWhole } = process.env;
const { assemble } = await import(`${shared}/conformance/build.mjs`);
const casesOf = async (name) => (await import(`${shared}/conformance/${name}.mjs`)).default;

function engineIn({ module, flags, files = [] }) {
  const named = Array.isArray(files) ? files : Object.entries(files);
  return engineOf(
    assemble(module, flags),
    named.map(([path, content]) => [path, typeof content === 'function' ? content() : content]),
  );
}

/** A case names only some fields, and may give a pattern for a text. */
function assertFits(actual, wanted, where) {
  if (wanted instanceof RegExp) return assert.match(actual, wanted, where);
  if (typeof wanted !== 'object' || wanted === null)
    return assert.equal(actual, wanted, `${where}: ${actual}, and not ${wanted}`);
  if (Array.isArray(wanted)) assert.equal(actual.length, wanted.length, where);
  for (const [key, value] of Object.entries(wanted)) assertFits(actual[key], value, `${where}.${key}`);
}

test('the core holds to the outside suites', async (context) => {
  const devices = await Promise.all(DEVICES.map(([, open]) => open(context)));
  const players = isWhole ? devices : devices.slice(1);

  await context.test('admission', async () => {
    for (const one of await casesOf('admission')) {
      const { error } = await checkEverywhere(devices, engineIn(one), one.name);
      assert.ok(one.expect.includes(error?.code ?? 'accepted'), one.name);
    }
  });

  await context.test('execution', async () =>
    inPool(await casesOf('execution'), async (one) => {
      for (const device of players)
        assertFits(await device.run(scriptOf(one.lines, one), engineIn(one)), one.expect, one.name);
    }),
  );

  await context.test('games', async () =>
    inPool(await casesOf('games'), async (one) => {
      const [engine, opponent] = [engineIn(one), engineIn({ module: one.opponent })];
      for (const device of players) {
        const plan = {
          game: one.game ?? (await device.detectGame(engine)) ?? 'chess',
          seed: one.seed ?? 1,
          movetime: one.movetime ?? 100,
          side: 'black',
        };
        assertFits((await device.play(plan, engine, opponent)).record, one.expect, one.name);
      }
    }),
  );

  await context.test('the official modules', async () => {
    const all = readScripts(`${shared}/vectors/wasm-spec`)
      .flatMap(({ commands }) => commands)
      .filter(({ path }) => path?.endsWith('.wasm'));
    const chosen = all.filter(({ where }, index) => isWhole || index % 16 === 0 || where.startsWith('unreached'));
    context.diagnostic(`${chosen.length} of ${all.length} official modules`);
    await inPool(chosen, ({ path, where }) =>
      checkEverywhere(devices.slice(0, 1), engineOf(readFileSync(path)), where),
    );
  });
});
