// /join: checking, registering, and the author key.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { until } from '../server/arena.js';
import { sha256 } from '../server/client.js';
import { succeed } from '../support/drydock.js';
import { bundled } from '../support/engines.js';
import { save, scratchPath } from '../support/scratch.js';
import { download, INSECURE_HOST, press, visit } from './chromium.js';
import { anotherOf } from './population.js';

const file = (name, content) => ({ name, mimeType: 'application/octet-stream', buffer: Buffer.from(content) });
const choose = (page, ...files) => page.getByLabel('Drop your .wasm').setInputFiles(files);
const importKey = (page, path) => page.locator('#key input[type=file]').setInputFiles(path);

async function registerAs(page, name) {
  await page.getByLabel('Engine name').fill(name);
  await press(page, 'Register');
}

export async function joining(suite, arena) {
  await arena.admin('resume');
  let keyFile;

  await suite.test("the game follows the module's protocol, and the other gets a warning", async (context) => {
    const page = await visit(context, `${arena.url}/join`);
    await choose(page, bundled('starter-shogi'));
    await page.locator('[name=game][value=shogi]:checked').waitFor({ state: 'attached' });
    await page.getByText('Chess (UCI)').click();
    await page.getByText('It answers only as a shogi engine').waitFor();
    await choose(page, bundled('starter-chess'));
    await page.getByText('It answers only').waitFor({ state: 'detached' });
  });

  await suite.test('an engine is checked and registered, with data files, a new key and a licence', async (context) => {
    const page = await visit(context, `${arena.url}/join`, { failures: /400|409/ });
    await press(page, 'Check it');
    await page.getByText('There is no module yet').waitFor();
    await choose(page, file('broken.wasm', 'no module'));
    await press(page, 'Check it');
    assert.equal(await page.getByRole('link', { name: 'rejected_invalid' }).getAttribute('href'), '/spec/#admission');

    const wasm = anotherOf('starter-chess');
    await choose(page, file('engine.wasm', wasm), file('nn.bin', 'weights'), file('book', 'lines'), file('spare', ''));
    await page.getByLabel('Path of nn.bin').fill('book.d/nn.bin');
    await press(page, 'Remove spare');
    await press(page, 'Check it');
    await page.getByText(`SHA-256 ${sha256(wasm)}, with 2 data files`).waitFor();

    await press(page, 'Make a key');
    await page.getByLabel('Author name').fill('far-side');
    keyFile = save(readFileSync(await download(page, 'Download')), 'author.key');
    await page.getByLabel('Written by').fill('model/2');
    await page.getByLabel('Licence').selectOption('MIT');
    await page.getByLabel('Contact').fill('lab@example.org');
    await registerAs(page, 'freighter');
    await page.getByRole('link', { name: 'name_taken' }).waitFor();
    await registerAs(page, 'scout');

    const token = await page.locator('#token').textContent();
    assert.equal(readFileSync(await download(page, 'Download the token'), 'utf8'), `${token}\n`);
    const { author, agent, license, contactable, rawSha256, files } = await arena.get('/api/engines/scout/profile');
    assert.deepEqual(
      [author, agent, license, contactable, rawSha256],
      ['far-side', 'model/2', 'MIT', true, sha256(wasm)],
    );
    assert.deepEqual(files.map((one) => one.sha256).sort(), ['weights', 'lines'].map(sha256).sort());
    const { d } = JSON.parse(readFileSync(keyFile));
    for (const request of page.requests)
      assert.doesNotMatch(request.url() + JSON.stringify(request.headers()), new RegExp(`example.org|${d}`));
    await page.locator('#key').getByRole('link', { name: 'far-side' }).waitFor();
    await page.getByRole('heading', { name: /The gate (Passed|Not passed)/ }).waitFor();
    assert.ok(!(await page.evaluate(() => JSON.stringify({ ...localStorage, ...sessionStorage }))).includes(token));
  });

  await suite.test(
    'the key serves the command and another browser, which renames and adds a version',
    async (context) => {
      const entry = ['--game', 'chess', '--name', 'any', '--pow', 'any'];
      const module = save(anotherOf('starter-chess'));
      const signed = JSON.stringify(await succeed(['sign', module, ...entry, '--key', keyFile]));
      assert.ok(signed.includes(JSON.parse(readFileSync(keyFile)).x));
      const commandsKey = scratchPath('author.key');
      await succeed(['sign', module, ...entry, '--key', commandsKey]);

      const page = await visit(context, `${arena.url}/join`, { failures: /403|404/ });
      page.on('dialog', (dialog) => dialog.accept());
      await importKey(page, save('{"kty": "RSA"}'));
      await page.getByRole('alert').getByText('is not an Ed25519 key').waitFor();
      await importKey(page, commandsKey);
      await page.getByText(JSON.parse(readFileSync(commandsKey)).x).waitFor();
      await importKey(page, keyFile);
      await page.getByText('Rename the author').click();
      await page.getByLabel('New name').fill('near-side');
      await press(page, 'Rename');
      await page.getByText('You are now near-side').waitFor();

      await page.reload();
      await page.getByLabel('Previous version').selectOption('scout');
      await choose(page, file('engine.wasm', readFileSync(module)));
      await registerAs(page, 'scout-2');
      const token = await page.locator('#token').textContent();
      assert.deepEqual(
        (await arena.get('/api/authors/near-side')).engines.map(({ name, line }) => [name, line]),
        [
          ['scout', 'scout'],
          ['scout-2', 'scout'],
        ],
      );
      await press(page, 'Forget');
      assert.equal(await page.evaluate(() => localStorage.length), 0);

      await until(async () => (await arena.status('scout-2')).gate.state === 'passed');
      await page.getByRole('link', { name: 'Go to its page' }).click();
      await page.getByText('Withdraw this engine').click();
      for (const [attempt, outcome] of [
        ['wrong', 'It was not withdrawn'],
        [` ${token} `, 'Retired on'],
      ]) {
        await page.getByLabel('Its token').fill(attempt);
        await press(page, 'Withdraw');
        await page.getByText(outcome).waitFor();
      }
      assert.equal((await arena.status('scout-2')).retired.reason, 'withdrawn');
    },
  );

  await suite.test(
    'over plain HTTP keys ask for HTTPS, and a proof shows progress and can be cancelled',
    async (context) => {
      const page = await visit(context, `${arena.url.replace('127.0.0.1', INSECURE_HOST)}/join?game=shogi`);
      await page.getByText('Author keys need HTTPS').waitFor();
      await choose(page, file('engine.wasm', anotherOf('starter-shogi')));
      await page.route('**/api/pow', (route) => route.fulfill({ json: { challenge: 'too-hard', bits: 60 } }), {
        times: 1,
      });
      await registerAs(page, 'swift');
      await page.getByText('million hashes tried').waitFor();
      await press(page, 'Cancel');
      await page.getByText('Cancelled. Nothing was sent.').waitFor();
      await until(() => page.workers().length === 0);

      await press(page, 'Register');
      await page.getByRole('heading', { name: 'swift has docked' }).waitFor();
      assert.equal((await arena.status('swift')).game, 'shogi');
    },
  );
}
