// /try, served by a real arena.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test } from 'node:test';
import { toolJson } from '../browser/tool.js';
import { serve } from '../server/arena.js';
import { drydockJson } from '../support/drydock.js';
import { bundled, engine, READ, scripted } from '../support/engines.js';
import { save, scratchPath } from '../support/scratch.js';
import { quote } from '../support/wat.js';
import { INSECURE_HOST, PHONE, visit } from './chromium.js';

const MARKUP = '<img src=x onerror=alert(1)>';

const pick = (page, ...paths) => page.locator('.dropzone input').setInputFiles(paths);
const heading = (page, name) => page.locator('#flight').getByRole('heading', { name }).waitFor();

async function play(page, { seed = 1, movetime = 1 } = {}) {
  await page.getByLabel('Seed').fill(String(seed));
  await page.getByLabel('Move time').fill(String(movetime));
  await page.getByRole('button', { name: 'Play the starter' }).click();
}

async function download(page, name) {
  const [file] = await Promise.all([page.waitForEvent('download'), page.getByRole('button', { name }).click()]);
  return readFileSync(await file.path(), 'utf8');
}

function folderOf(files) {
  const folder = scratchPath('folder');
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** Copies eval/nn.bin to standard error, and aborts. */
const reader = engine(
  `
  (drop (call $path_open (i32.const 3) (i32.const 0) (i32.const 4096) (i32.const 11) (i32.const 0) (i64.const 0) (i64.const 0) (i32.const 0) (i32.const 16)))
  (if (i32.load (i32.const 16)) (then (loop
    (i32.store (i32.const 4) (i32.const 3072))
    (drop (call $fd_read (i32.load (i32.const 16)) (i32.const 0) (i32.const 1) (i32.const 4)))
    (drop (call $fd_write (i32.const 2) (i32.const 0) (i32.const 1) (i32.const 8)))
    (br_if 0 (i32.load (i32.const 4))))))
  unreachable`,
  {
    imports:
      '(import "wasi_snapshot_preview1" "path_open" (func $path_open (param i32 i32 i32 i32 i32 i64 i64 i32 i32) (result i32)))',
    fields: `(data (i32.const 4096) ${quote('eval/nn.bin')})`,
  },
);

test('Try', async (suite) => {
  const arena = await serve(suite);
  const url = `${arena.url}/try`;

  await suite.test("plays drydock's game, and no request carries the engine", async (context) => {
    const page = await visit(context, url);
    const [path, data] = [bundled('squire-shogi'), save('a secret network', 'nn.bin')];
    await pick(page, path, data);
    await page.getByLabel(/^Path of/).fill('eval/secret.bin');
    await page.getByText('Accepted').waitFor();
    await page.getByLabel('Second').check();
    await play(page, { seed: 12 });
    await heading(page, 'The record');

    const kif = scratchPath('game.kif');
    const record = await drydockJson([
      'play',
      path,
      '--file',
      `eval/secret.bin=${data}`,
      '--seed',
      12,
      '--movetime',
      1,
      '--second',
      '--record',
      kif,
    ]);
    assert.deepEqual(JSON.parse(await download(page, 'JSON')), record);
    assert.equal(await download(page, 'KIF'), readFileSync(kif, 'utf8'));
    assert.equal(await page.locator('.viewer').getAttribute('data-ply'), String(record.moves.length));
    await page.getByText(record.result.explanation).waitFor();
    await page.getByText('Fee a move').waitFor();

    const cwd = folderOf({ 'squire-shogi.wasm': readFileSync(path), 'eval/secret.bin': readFileSync(data) });
    assert.deepEqual(
      await toolJson((await page.getByText('--seed 12').textContent()).split(' ').slice(2), { cwd }),
      record,
    );

    const requests = page.requests.filter((request) => !request.url().startsWith('blob:'));
    assert.ok(requests.some((request) => /worker/.test(request.url())));
    for (const request of requests) {
      assert.deepEqual([request.method(), request.postData()], ['GET', null]);
      assert.match(
        request.url().slice(arena.url.length),
        /^\/(try|api\/status|icon\.svg|core\/(core|starter-shogi)\.wasm|assets\/[\w.-]+)$/,
      );
    }
  });

  await suite.test('takes a folder, and shows the diagnosis and the end of standard error as text', async (context) => {
    const page = await visit(context, url, PHONE);
    const network = `${'x'.repeat(5000)}${MARKUP}`;
    await page
      .getByLabel('Choose a folder')
      .setInputFiles(folderOf({ 'reader.wasm': readFileSync(reader), 'eval/nn.bin': network, '.DS_Store': '' }));
    assert.equal(await page.getByLabel(/^Path of/).inputValue(), 'eval/nn.bin');
    await play(page);
    await heading(page, 'Your engine lost');
    await page.getByText('Look for a failed assertion').waitFor();
    assert.equal(await page.locator('#stderr').textContent(), network.slice(-4096));
    assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), PHONE.viewport.width);

    await page.getByLabel(/^Path of/).fill('nn.bin');
    await play(page);
    await page.getByText('It looked for "eval/nn.bin", which is not there.').waitFor();
  });

  await suite.test('takes a dropped folder', async (context) => {
    const page = await visit(context, url);
    const files = [reader, join(folderOf({ 'eval/nn.bin': 'weights', 'eval/.git/HEAD': '' }), 'eval')];
    const { x, y } = await page.locator('.dropzone').boundingBox();
    const session = await page.context().newCDPSession(page);
    for (const type of ['dragEnter', 'dragOver', 'drop'])
      await session.send('Input.dispatchDragEvent', {
        type,
        x: x + 30,
        y: y + 30,
        data: { items: [], files, dragOperationsMask: 1 },
      });
    await page.getByText('Accepted').waitFor();
    assert.equal(await page.getByLabel(/^Path of/).inputValue(), 'eval/nn.bin');
  });

  await suite.test('says why it will not play, and can be stopped', async (context) => {
    const page = await visit(context, url);
    await play(page);
    await page.getByText('Choose an engine first').waitFor();
    await pick(page, save('(module)'));
    await page.getByText('the file is WebAssembly text').waitFor();
    await play(page);
    await page.getByRole('link', { name: 'rejected_invalid' }).waitFor();
    assert.ok(await page.locator('#flight').isHidden());

    await pick(page, scripted(['uciok\n', 'readyok\n', 'bestmove e2e4\n'], `${READ} (loop (br 0))`));
    await page.getByText('Accepted').waitFor();
    await play(page, { movetime: 100_000_000 });
    await page.locator('.viewer[data-ply="1"]').waitFor();
    await page.getByRole('button', { name: 'Stop' }).click();
    await heading(page, 'Stopped');
    while (page.workers().length > 0) await page.workers()[0].waitForEvent('close');
  });

  await suite.test('over plain HTTP from another machine, says that HTTPS is needed', async (context) => {
    const page = await visit(context, url.replace('127.0.0.1', INSECURE_HOST));
    await page.getByText('This page needs HTTPS').waitFor();
    assert.ok(await page.locator('form').isHidden());
  });
});
