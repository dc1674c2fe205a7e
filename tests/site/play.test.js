// /play in real Chromium: whole games against real engines, and then each case against an engine that the test speaks for.
import assert from 'node:assert/strict';
import { symlinkSync } from 'node:fs';
import { resolve } from 'node:path';
import { test } from 'node:test';
import { Random } from '../differential/random.js';
import { HOUR, serve, until } from '../server/arena.js';
import { standIn } from '../server/turnstile.js';
import { OPEN, stageForPeople, TO_AN_ENTERED_KING, Visitor } from '../server/visitor.js';
import { DRYDOCK } from '../support/drydock.js';
import { PHONE, place, press, visit } from './chromium.js';

const told = (page, text) => page.locator('.words', { hasText: text }).waitFor();
const position = (page) => page.locator('.board').getAttribute('data-position');
const placesOf = (page, style) => page.locator(`.board .${style}`).evaluateAll((all) => all.map(({ dataset }) => dataset.place));

/** Resolves to the game as the API has it, for a test to play the engine's side. */
async function start(page, arena) {
  await press(page, 'Start the game');
  await page.locator('.play-table').waitFor();
  const [id, token] = (await page.evaluate(() => localStorage.getItem('drydock.seat'))).split(' ');
  const visitor = Object.assign(new Visitor(), { arena, id, token });
  await visitor.read();
  return visitor;
}

async function stageWithSite(context, config) {
  const arena = await stageForPeople(context, config);
  symlinkSync(resolve(DRYDOCK, '../../share/drydock/web'), arena.site);
  return arena;
}

async function tap(page, move) {
  for (const name of [move.slice(0, 2), move.slice(2, 4)]) await place(page, name).click();
}

test('a person finishes a game of each kind against a real engine, with a reload in the middle, and shares it', async (context) => {
  const arena = await serve(context, { ...OPEN, personPowBits: 12, countryHeader: 'CF-IPCountry', trustedProxies: ['127.0.0.1'], moveTimeMs: 5 });
  const random = new Random(3);
  const any = (list) => list[random.below(list.length)];
  for (const [game, side, device] of [['chess', 'White', {}], ['shogi', 'Gote', PHONE]]) {
    const page = await visit(context, `${arena.url}/play?engine=sentinel-${game}`, { ...device, reducedMotion: 'reduce', extraHTTPHeaders: { 'CF-IPCountry': 'NZ' } });
    await page.getByLabel(side, { exact: true }).check();
    const visitor = await start(page, arena);
    const hasTurn = async (ply) => {
      await page.waitForFunction((least) => document.querySelector('.viewer')?.dataset.ply >= least &&
        document.querySelector('.play-table').dataset.state !== 'waiting', ply);
      return (await page.locator('.play-table').getAttribute('data-state')) === 'turn';
    };
    for (let turn = 0, ply = 0; await hasTurn(ply); turn++) {
      ply = Number(await page.locator('.viewer').getAttribute('data-ply')) + 1;
      if (turn === 2) {
        const before = await position(page);
        await page.reload();
        assert.equal(await position(page), before);
      }
      const from = place(page, any(await placesOf(page, 'liftable')));
      if (device.hasTouch) await from.tap();
      else await from.hover().then(() => page.mouse.down());
      const to = place(page, any(await placesOf(page, 'target')));
      if (device.hasTouch) await to.tap();
      else await to.hover({ force: true }).then(() => page.mouse.up());
      if (await page.getByRole('dialog').count()) await page.getByRole('dialog').getByRole('button').first().click();
    }
    const { result, frames, engine } = await visitor.read();
    context.diagnostic(`${game}: ${result.reason} after ${frames.length - 1} plies`);
    assert.deepEqual([engine, await position(page)], [`sentinel-${game}`, frames.at(-1).position]);
    assert.match(result.reason, /^(checkmate|stalemate|repetition|perpetual_check|max_moves|fifty_moves)$/);
    if (result.counted) await page.getByRole('row', { name: /New Zealand Yours/i }).waitFor();
    assert.ok(page.requests.every((request) => !request.url().endsWith('.wasm') && !request.url().includes(visitor.token)));
    assert.ok(await page.evaluate(() => document.documentElement.scrollWidth <= innerWidth));

    await press(page, 'Share this game');
    await page.locator(`#shared a[href="/g/${visitor.id}"]`, { hasText: 'A person' }).click();
    await page.waitForURL(`/g/${visitor.id}`);
    assert.equal(await position(page), frames.at(-1).position);

    // On its side, and after the next game has taken the seat.
    await page.goto('/play');
    await press(page, 'New game');
    await page.setViewportSize({ width: 667, height: 375 });
    await page.goto(`/g/${visitor.id}`);
    assert.ok((await page.locator('.board').boundingBox()).height <= 375);
    await press(page, 'Stop sharing');
    await page.getByText('private again').waitFor();
    assert.equal((await visitor.read()).shared, false);
  }
});

test('hints, promotion, looking back and resigning', async (context) => {
  const arena = await stageWithSite(context);
  const page = await visit(context, `${arena.url}/play?engine=<b>x`, { failures: /409/ });
  await page.getByText('<b>x cannot play now').waitFor();
  const visitor = await start(page, arena);
  assert.equal(visitor.state.engine, 'squire-chess');
  await place(page, 'g1').click();
  assert.deepEqual(await placesOf(page, 'target'), ['f3', 'h3']);

  // As in another tab.
  await visitor.play('a2a4 b7b5 a4b5 a7a6 b5a6 h7h6 a6a7 h6h5');
  await place(page, 'f3').click();
  await page.locator('.viewer[data-ply="8"]').waitFor();
  await page.keyboard.press('Home');
  assert.deepEqual(await placesOf(page, 'liftable'), []);
  await press(page, 'Back to the game');
  await tap(page, 'a7b8');
  await press(page, 'Promote to knight');
  await told(page, 'Thinking');
  assert.equal((await visitor.hear('a8b8')).moves[8].move, 'a7b8n');
  await told(page, 'Your move');

  await page.goto('/play?engine=Sentinel-Shogi');
  await page.getByText('You have a game in progress').waitFor();
  for (const name of ['Resign', 'No', 'Resign']) await press(page, name);
  await page.getByRole('button', { name: 'Yes' }).dblclick({ delay: 200 });
  await told(page, /squire-chess won by resignation.*counts/);
  for (const name of ['Share this game', 'Stop sharing']) await press(page, name);
  await page.getByRole('button', { name: 'Share this game' }).waitFor();
  assert.equal((await visitor.read()).shared, false);
  await press(page, 'New game');
  await page.reload();
  await page.getByRole('button', { name: 'Start the game' }).waitFor();
});

test('drops, the choice to promote, and declaring an entering king', async (context) => {
  const arena = await stageWithSite(context);
  const page = await visit(context, `${arena.url}/play?game=shogi`, PHONE);
  const visitor = await start(page, arena);
  const moves = TO_AN_ENTERED_KING.split(' ');
  for (let ply = 0; ply < 8; ply += 2) {
    await page.locator(`[data-state=turn] .viewer[data-ply="${ply}"]`).waitFor();
    await tap(page, moves[ply]);
    if (moves[ply].endsWith('+')) await press(page, 'Promote to horse');
    await until(() => visitor.turn());
    await visitor.hear(moves[ply + 1]);
  }
  assert.deepEqual(visitor.state.moves.map(({ move }) => move), moves.slice(0, 8));
  await visitor.play(moves.slice(8).join(' '));
  await page.reload();
  await press(page, 'Declare a win');
  await told(page, 'You won by declaration');
});

test('the page says when it is queued, turned away, cut off or too late, and loses no move', async (context) => {
  const arena = await stageWithSite(context, { visitorQueue: 2 });
  const page = await visit(context, `${arena.url}/play`, { failures: /503|409|ERR_FAILED/ });
  const visitor = await start(page, arena);
  const others = [await Visitor.start(arena, { side: 'white' }), await Visitor.start(arena, { side: 'white' })];
  await tap(page, 'e2e4');
  await told(page, /Too many people.*Trying again in 3 seconds/);
  await others[0].hear('d2d4');
  await told(page, /In the queue.*next/);
  await others[1].hear('d2d4');
  await visitor.hear('e7e5');
  await told(page, 'Your move');

  // The move arrives, and its reply does not.
  await page.route('**/moves', (route) => route.fetch().then(() => route.abort()), { times: 1 });
  await tap(page, 'g1f3');
  await told(page, /did not answer.*safe/);
  await told(page, 'Thinking');
  assert.equal((await visitor.hear('b8c6')).moves.length, 4);
  await told(page, 'Your move');

  await arena.wait(2 * HOUR);
  await tap(page, 'f1c4');
  await told(page, /void.*too long/);
  await arena.admin('pause', '--reason', '<i>Repairs');
  for (const name of ['New game', 'Start the game']) await press(page, name);
  await page.getByText('The arena is paused', { exact: true }).waitFor();
  await page.getByRole('alert').getByText('paused (<i>Repairs)').waitFor();
});

test('with keys, the page shows Turnstile\'s widget, and says when it does not load', async (context) => {
  const turnstile = await standIn(context);
  const arena = await stageWithSite(context, turnstile.config);
  const page = await visit(context, `${arena.url}/play`, { origins: [turnstile.config.turnstileUrl], failures: /ERR_FAILED/ });
  await page.route('**/api.js*', (route) => route.abort(), { times: 1 });
  await press(page, 'Start the game');
  await page.getByText('Turnstile did not load').waitFor();
  for (const name of ['Start the game', 'Cancel', 'Start the game', 'I am a person']) await press(page, name);
  await told(page, 'Your move');
  assert.deepEqual(turnstile.requests.map(({ response }) => response.split(' ', 2)), [['site-key', 'play']]);
});
