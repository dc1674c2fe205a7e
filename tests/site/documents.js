// The pages that are made when the site is built: the spec and the starters.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { mkdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { bundled } from '../support/engines.js';
import { scratchPath } from '../support/scratch.js';
import { download, visit } from './chromium.js';

const STATIC_PAGES = ['/spec/', '/spec/ja/', '/starter/chess/', '/starter/shogi/'];

/** Markdown has no ids, but its readers make them of its headings. */
async function assertLands(address) {
  const [response, anchor] = [await fetch(address), new URL(address).hash.slice(1)];
  const text = await response.text();
  assert.equal(response.status, 200, address);
  if (anchor) assert.match(text, new RegExp(`id="${anchor}"|^#+ ${anchor}$`, 'im'), address);
}

export async function documents(suite, arena) {
  await suite.test('every link of the documents, and of a refusal, lands', async (context) => {
    const page = await visit(context, arena.url + STATIC_PAGES[0], { javaScriptEnabled: false });
    const refusals = [
      await arena.call('GET', '/api/nothing'),
      await arena.call('POST', '/api/check', { body: 'no module' }),
    ];
    const fromScripts = ['/spec/#admission', '/spec/#errors', '/spec/#ratings'];
    const links = new Set(
      [...refusals.map(({ error }) => error.docs), ...fromScripts].map((link) => new URL(link, arena.url).href),
    );
    for (const path of STATIC_PAGES) {
      await page.goto(path);
      for (const link of await page.locator('a').evaluateAll((all) => all.map(({ href }) => href))) links.add(link);
    }
    for (const link of links) await assertLands(link);

    await page.goto('/spec/ja/');
    assert.equal(await page.locator('html').getAttribute('lang'), 'ja');
    assert.match(await page.locator('blockquote').textContent(), /AI モデルによる翻訳/);
  });

  await suite.test('a starter is read and downloaded as it was built', async (context) => {
    const page = await visit(context, `${arena.url}/starter/shogi/`);
    const module = readFileSync(await download(page, 'Download starter-shogi.wasm'));
    assert.ok(module.equals(readFileSync(bundled('starter-shogi'))));
    for (const [language, template] of [
      ['C', 'shogi-c'],
      ['C++', 'shogi-cpp'],
      ['Rust', 'shogi-rust'],
    ]) {
      await page.getByRole('radio', { name: language, exact: true }).check();
      const cwd = scratchPath('unpacked');
      mkdirSync(cwd);
      execFileSync('cmake', ['-E', 'tar', 'xf', await download(page, `Download the ${language} source`)], { cwd });
      const shown = await page
        .locator('.sources:visible details')
        .evaluateAll((all) =>
          all.map((one) => [one.querySelector('summary').firstChild.data, one.querySelector('pre').textContent]),
        );
      assert.ok(shown.some(([file]) => file === 'Makefile'));
      for (const [file, text] of shown) {
        for (const folder of [cwd, resolve(bundled('any'), '../../templates')])
          assert.equal(text, readFileSync(join(folder, template, file), 'utf8'), file);
      }
    }
  });
}
