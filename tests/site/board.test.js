// The board by itself, in positions that a game seldom reaches when a test needs them.
import assert from 'node:assert/strict';
import { resolve } from 'node:path';
import { test } from 'node:test';
import { build } from 'vite';
import { PHONE, place, visit } from './chromium.js';

const [{ output }] = await build({
  configFile: false,
  logLevel: 'error',
  build: {
    write: false,
    lib: { entry: resolve(import.meta.dirname, '../../web/src/board/board.ts'), formats: ['es'], cssFileName: 'board' },
  },
});
const FILES = {
  '/': [
    'text/html',
    '<!doctype html><meta name="viewport" content="width=device-width"><link rel="stylesheet" href="/board.css"><body style="max-width: 500px">',
  ],
  '/board.js': ['text/javascript', output.find(({ type }) => type === 'chunk').code],
  '/board.css': ['text/css', output.find(({ type }) => type === 'asset').source],
};

const CHESS = {
  game: 'chess',
  position: '1n2k3/P7/8/8/8/8/4P3/4K1N1 w - - 0 1',
  moves: ['e2e3', 'e2e4', 'g1f3', ...[...'qrbn'].map((role) => `a7b8${role}`)],
};
const SHOGI = {
  game: 'shogi',
  position: '4k4/8P/9/2S6/9/9/9/4+r4/4K4 b 2Pp 1',
  moves: ['P*5e', 'P*4e', '7d7c', '7d7c+', '1b1a+'],
};

/** A page with one board, which offers the same moves again after each, and notes those made. */
async function boardOf(context, setup, options) {
  const page = await visit(context, 'http://localhost/', {
    ...options,
    prepare: (blank) =>
      blank.route('**', (route) => {
        const [contentType, body] = FILES[new URL(route.request().url()).pathname] ?? [];
        return route.fulfill({ contentType, body });
      }),
  });
  await page.evaluate(async ({ game, position, moves, near }) => {
    const board = new (await import('/board.js')).Board(game, near);
    document.body.append(board.element);
    board.show({ position, move: null, check: game === 'shogi' });
    Object.assign(window, { board, made: [] });
    const offer = () => board.offer(moves, (move) => window.made.push(move) && offer());
    offer();
  }, setup);
  return page;
}

const made = (page) => page.evaluate(() => window.made.splice(0));
const hints = (page) =>
  page.locator('.target').evaluateAll((squares) => squares.map((square) => square.dataset.place).sort());
const press = async (page, ...keys) => {
  for (const key of keys) await page.keyboard.press(key);
};

test('chess is played by clicks, drags and keys, and only as offered', async (context) => {
  const page = await boardOf(context, CHESS);
  await place(page, 'e2').click();
  assert.deepEqual(await hints(page), ['e3', 'e4']);
  await place(page, 'g1').click();
  assert.deepEqual(await hints(page), ['f3']);
  await place(page, 'g1').click();
  assert.deepEqual(await hints(page), []);
  for (const square of ['e2', 'e5', 'e4', 'e8', 'e7', 'e2', 'e4']) await place(page, square).click();
  assert.deepEqual(await made(page), ['e2e4']);

  await place(page, 'g1').dragTo(place(page, 'g3'));
  await place(page, 'g1').dragTo(place(page, 'e2'));
  assert.deepEqual(await hints(page), []);
  await place(page, 'g1').dragTo(place(page, 'f3'));
  assert.deepEqual(await made(page), ['g1f3']);

  await place(page, 'e1').focus();
  await press(
    page,
    'ArrowDown',
    'ArrowUp',
    'Enter',
    'Escape',
    'ArrowUp',
    'Enter',
    'ArrowDown',
    'Space',
    'ArrowUp',
    'Enter',
  );
  assert.deepEqual(await made(page), ['e2e3']);
  assert.equal(await page.locator('[tabindex="0"]').getAttribute('aria-label'), 'e3');

  // As a screen reader does it.
  for (const name of ['e2, White pawn', 'e4']) await page.getByRole('gridcell', { name }).dispatchEvent('click');
  assert.deepEqual(await made(page), ['e2e4']);

  await page.evaluate(() => window.board.withdraw());
  await place(page, 'e2').dragTo(place(page, 'e4'));
  assert.deepEqual(await made(page), []);
});

test('a promotion is asked for, and can be called off, on a flipped board too', async (context) => {
  const page = await boardOf(context, { ...CHESS, near: 'white' });
  assert.equal(await page.getByRole('gridcell').first().getAttribute('data-place'), 'h1');
  const choosing = async () => {
    await place(page, 'a7').dragTo(place(page, 'b8'));
    await page.locator('.promotion button:focus').waitFor();
  };
  await choosing();
  await press(page, 'Escape');
  assert.deepEqual([await page.getByRole('dialog').count(), await made(page)], [0, []]);
  await choosing();
  await page.getByRole('button', { name: 'Promote to knight' }).click();
  await choosing();
  await press(page, 'Enter');
  assert.deepEqual(await made(page), ['a7b8n', 'a7b8q']);
});

test("shogi is played by taps, with drops from one's own hand and a choice of promotion", async (context) => {
  const page = await boardOf(context, SHOGI, PHONE);
  assert.deepEqual(await page.getByRole('button').evaluateAll((held) => held.map((one) => one.ariaLabel)), [
    'Gote pawn, 1 in hand',
    'Sente pawn, 2 in hand',
  ]);
  assert.deepEqual(
    [await place(page, '5h').locator('.promoted').textContent(), await place(page, '5i').getAttribute('aria-label')],
    ['龍', '5i, Sente king, in check'],
  );

  await page.getByRole('button', { name: 'Gote pawn' }).tap();
  assert.deepEqual(await hints(page), []);
  await place(page, 'P*').tap();
  assert.deepEqual(await hints(page), ['4e', '5e']);
  for (const square of ['5e', '1b', '1a']) await place(page, square).tap();
  for (const name of ['Do not promote', 'Promote to promoted silver']) {
    for (const square of ['7d', '7c']) await place(page, square).tap();
    await page.getByRole('button', { name }).tap();
  }
  assert.deepEqual(await made(page), ['P*5e', '1b1a+', '7d7c', '7d7c+']);
});

test('the tap that asks for a promotion does not also answer it', async (context) => {
  const page = await boardOf(
    context,
    { game: 'shogi', position: '4k4/9/6R2/9/9/9/9/9/4K4 b - 1', moves: ['3c3e', '3c3e+'] },
    PHONE,
  );
  await place(page, '3c').tap();
  const { x, y, height } = await place(page, '3e').boundingBox();
  await page.touchscreen.tap(x + 2, y + height / 2);
  await page.locator('.promotion button:focus').waitFor();
  assert.deepEqual(await made(page), []);
});
