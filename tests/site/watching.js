// /g/<id>: a finished game, and one that is being played.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { serve } from '../server/arena.js';
import { download, visit } from './chromium.js';
import { anotherOf, easeTheGate, lastGameOf } from './population.js';

const framesOf = async (arena, id) => (await arena.get(`/api/games/${id}/frames`)).frames;

/** The first field of a FEN or an SFEN, from the pieces that are drawn. */
const drawnPlacement = (page) =>
  page.locator('.squares > div').evaluateAll((rows) =>
    rows
      .map((row) =>
        [...row.children]
          .map((square) => {
            const [side, role] = square.dataset.piece.split(' ');
            return square.querySelector('svg') ? (side === 'black' ? role : role.toLowerCase()) : '.';
          })
          .join('')
          .replace(/\.+/g, (run) => run.length),
      )
      .join('/'),
  );

export async function watching(suite, arena) {
  for (const [name, formats, corner] of [
    ['freighter', ['PGN'], 'h1'],
    ['sparrow', ['KIF', 'CSA'], '1i'],
  ]) {
    await suite.test(`a game of ${name}'s is stepped through by keyboard, flipped and downloaded`, async (context) => {
      const { id } = await lastGameOf(arena, name);
      const frames = await framesOf(arena, id);
      const last = frames.length - 1;
      const page = await visit(context, `${arena.url}/g/${id}`);
      const assertAt = async (ply) => {
        assert.equal(await page.locator('.viewer').getAttribute('data-ply'), String(ply));
        assert.equal(await drawnPlacement(page), frames[ply].position.split(' ')[0]);
        assert.ok((await page.locator('.caption').textContent()).includes(frames[ply].notation ?? 'Starting position'));
      };
      await assertAt(last);
      const steps = [
        ['ArrowRight', last],
        ['ArrowLeft', last - 1],
        ['Home', 0],
        ['ArrowLeft', 0],
        ['ArrowRight', 1],
        ['End', last],
        ['Home', 0],
      ];
      for (const [key, ply] of steps) {
        await page.keyboard.press(key);
        await assertAt(ply);
      }
      await page.keyboard.press('Space');
      await page.locator('.viewer:not([data-ply="0"])').waitFor();
      await page.locator('.moves button').nth(6).click();
      await page.keyboard.press('ArrowRight');
      await page.waitForURL(/#8$/);
      await page.reload();
      await assertAt(8);

      await page.getByRole('img', { name: 'The time that each move took' }).click();
      assert.ok(Math.abs((await page.locator('.viewer').getAttribute('data-ply')) - Math.max(20, last) / 2) <= 1);
      await page.getByRole('img', { name: 'Evaluation after each move' }).waitFor();
      await page.keyboard.press('f');
      assert.equal(await page.getByRole('gridcell').first().getAttribute('data-place'), corner);

      for (const format of formats) {
        const expected = await (
          await fetch(`${arena.url}/api/games/${id}/download?format=${format.toLowerCase()}`)
        ).text();
        assert.equal(readFileSync(await download(page, `Download ${format}`), 'utf8'), expected);
      }
    });
  }

  await suite.test('a game with no evaluation graphs its material, even one with no move', async (context) => {
    const page = await visit(context, `${arena.url}/g/${(await lastGameOf(arena, 'wreck')).id}`);
    await page.getByRole('img', { name: 'Material after each move' }).waitFor();
    assert.equal(await page.locator('.outcome').textContent(), '0–1 squire-chess (Black) won by a failed handshake');
  });
}

export async function watchingLive(context) {
  const arena = await serve(context, { moveTimeMs: 20, workers: 1, targetMargin: 1, operatorContact: '<b>ops</b>@example.org' });
  await easeTheGate(arena);
  await arena.register('comet', { wasm: anotherOf('sentinel-chess') });
  const page = await visit(context, arena.url);
  const viewer = page.locator('.viewer');

  await page.locator('#spotlight .lead', { hasText: /(Evaluation|Material) \S+ for White/ }).waitFor();
  await page.goto('/join');
  await page.getByText('ask the operators: <b>ops</b>@example.org').waitFor();

  // A game may end between the two pages, and then the next will do.
  for (let isLive = false; !isLive;) {
    await page.goto('/');
    await page
      .locator('#spotlight', { hasText: 'sentinel-chess' })
      .getByRole('link', { name: 'Watch this game' })
      .click();
    isLive = await viewer.evaluate((element) => element.querySelector('.outcome').textContent === '');
  }
  await arena.admin('pause');
  await page.getByRole('link', { name: 'Download PGN' }).waitFor();
  const frames = await framesOf(arena, new URL(page.url()).pathname.slice(3));
  assert.equal(await drawnPlacement(page), frames.at(-1).position.split(' ')[0]);
  assert.deepEqual(
    await page.locator('.moves button span').allTextContents(),
    frames.slice(1).map(({ notation }) => notation),
  );
  assert.match(await page.locator('.outcome').textContent(), /(won|Drawn) by/);
}
