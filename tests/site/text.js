// Whatever participants, operators or an address say stays text.
import assert from 'node:assert/strict';
import { assemble, quote } from '../support/wat.js';
import { visit } from './chromium.js';
import { everyPage, pause, settled } from './population.js';

export const MARKUP = '"><img src=x id=planted>';
const WORDS = [
  'name',
  'agent',
  'author',
  'black',
  'white',
  'opponent',
  'message',
  'notation',
  'line',
  'baseline',
  'license',
  'rawSha256',
  'eco',
  'pgn',
  'question',
];

export async function assertText(page, where = 'main') {
  await page.locator(where).getByText('<img src=x id=planted>').filter({ visible: true }).first().waitFor();
  assert.equal(await page.locator('#planted').count(), 0, page.url());
}

/** Puts markup in the place of every word that the page reads from the arena. */
export const plantMarkup = (page) =>
  page.route('**/api/**', async (route) => {
    const reply = await fetch(route.request().url());
    const json = JSON.parse(await reply.text(), (key, value) =>
      WORDS.includes(key) && typeof value === 'string' ? MARKUP : value,
    );
    await route.fulfill({ status: reply.status, json });
  });

export async function hostileText(suite, arena) {
  await suite.test("markup in an address, a pause's reason, a file's name or a module stays text", async (context) => {
    await pause(arena, MARKUP);
    const page = await visit(context, arena.url, { failures: /400|404/ });
    await assertText(page, '#notices');
    for (const path of ['/e/', '/a/', '/g/', '/games?engine=']) {
      await page.goto(path + encodeURIComponent(MARKUP));
      await assertText(page);
    }

    await page.goto('/join');
    await assertText(page, '#notices');
    await arena.admin('resume');
    const buffer = Buffer.from(
      assemble(`(module (import "env" ${quote(Buffer.from(MARKUP))} (func)) (memory 1) (func (export "_start")))`),
    );
    await page
      .getByLabel('Drop your .wasm')
      .setInputFiles({ name: `${MARKUP}.wasm`, mimeType: 'application/wasm', buffer });
    await assertText(page, '#picker');
    await page.getByRole('button', { name: 'Check it' }).click();
    await assertText(page, '#verdict');
    await pause(arena);
  });

  // The arena refuses such names, but pages must not count on it.
  await suite.test('markup in every word of every reply stays text', async (context) => {
    const page = await visit(context, arena.url, { prepare: plantMarkup });
    for (const path of await everyPage(arena)) {
      await page.goto(path);
      await settled(page);
      await assertText(page);
    }
    await page.unrouteAll({ behavior: 'ignoreErrors' });
  });
}
