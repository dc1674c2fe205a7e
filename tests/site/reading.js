// The leaderboard, the lists and the profiles show what the API says.
import assert from 'node:assert/strict';
import { gzipSync } from 'node:zlib';
import { times } from '../differential/random.js';
import { assertTidy, PHONE, visit } from './chromium.js';
import { everyPage, settled } from './population.js';

const MOST_BYTES = 150_000;

export async function reading(suite, arena) {
  const board = await arena.get('/api/leaderboard');
  const freighter = board.overall.find(({ name }) => name === 'freighter');

  await suite.test('the leaderboard draws each margin to scale, and is light', async (context) => {
    const page = await visit(context, arena.url);
    await settled(page);
    await page.evaluate(() => document.fonts.ready);
    const row = page.getByRole('row', { name: 'freighter' }).filter({ hasText: 'low-orbit' });
    const { rank, rate, error95, wins, draws, losses } = freighter;
    assert.match(
      await row.innerText(),
      new RegExp(
        `^${rank}\\s+freighter\\s+VERIFIED\\s+by low-orbit · model/1.0\\s+${Math.round(rate)} ±${Math.round(error95)}[^]*${wins}–${draws}–${losses}\\s+[\\d.]+ CYC`,
      ),
    );
    assert.match(
      await page.locator('#standings tr', { hasText: 'squire-chess' }).first().innerText(),
      /REFERENCE\s+Keeps the gate/,
    );
    await page.getByText('The arena is paused').waitFor();

    const marks = await page.locator('thead .margin text').allTextContents();
    const [least, most] = [Number(marks[0]), Number(marks.at(-1))];
    for (const [end, value] of [
      ['x1', rate - error95],
      ['x2', rate + error95],
    ]) {
      const drawn = least + (parseFloat(await row.locator('.reach').getAttribute(end)) / 100) * (most - least);
      assert.ok(Math.abs(drawn - Math.min(most, Math.max(least, value))) < 0.1, `${drawn} for ${value}`);
    }

    const addresses = new Set(page.requests.map((request) => request.url()));
    let total = 0;
    for (const address of addresses) total += gzipSync(await (await fetch(address)).bytes()).length;
    context.diagnostic(`the leaderboard is ${total} bytes gzipped, in ${addresses.size} requests with its data`);
    assert.ok(total < MOST_BYTES && [...addresses].some((address) => address.endsWith('.woff2')));
  });

  // Fifty rated engines would take minutes of games.
  await suite.test('a long leaderboard has provisional rows, separate groups and a full list', async (context) => {
    const rows = [
      ...times(60, (index) => ({ ...freighter, name: `ship-${index}`, rank: index + 1, rate: 2000 - index })),
      { ...freighter, name: 'stray', rank: null, provisional: true, group: 1, rate: 1000, error95: 700 },
    ];
    const prepare = (page) =>
      page.route('**/api/leaderboard**', (route) =>
        route.fulfill({
          json: {
            ...board,
            counts: { overall: 61 },
            overall: route.request().url().includes('/full') ? rows : rows.slice(0, 50),
          },
        }),
      );
    const page = await visit(context, arena.url, { prepare });
    await page.getByRole('link', { name: 'Show all 61 engines' }).click();
    assert.match(
      await page.getByRole('table', { name: 'Separate group 1' }).locator('tbody').innerText(),
      /^–\s+stray[^]*1000\? ±700/,
    );
    assert.equal(await page.getByRole('table', { name: 'Leaderboard' }).locator('tbody tr').count(), 60);
    assert.equal(await page.getByRole('link', { name: 'Show all' }).count(), 0);
  });

  await suite.test(
    'links lead from the leaderboard to an author, an engine, its games and the fallen',
    async (context) => {
      const page = await visit(context, arena.url);
      await page.getByRole('link', { name: 'low-orbit' }).click();
      await page.getByRole('img', { name: 'Rating by day' }).waitFor();
      assert.deepEqual(await page.locator('tbody .name').allTextContents(), ['freighter', 'wreck']);

      await page.getByRole('link', { name: 'freighter' }).click();
      await page.getByText('As a table').click();
      assert.match(
        await page.getByRole('row', { name: 'Now' }).innerText(),
        new RegExp(`freighter\\s+${Math.round(freighter.rate)} `),
      );
      assert.match(await page.locator('.figures').innerText(), new RegExp(`#${freighter.rank}\\s`));

      // Pages of four, so that these few games make several.
      await page.route('**/api/games?*', (route) =>
        route.continue({
          url: route
            .request()
            .url()
            .replace(/limit=\d+/, 'limit=4'),
        }),
      );
      await page.getByRole('link', { name: 'All its games' }).click();
      const listed = () =>
        page.locator('#games li a').evaluateAll((links) => links.map((link) => link.pathname.slice(3)));
      const idsOf = async (query) =>
        (await arena.get(`/api/games?engine=freighter&${query}`)).games.map(({ id }) => id);
      await page.getByRole('button', { name: 'Older games' }).click();
      await page.locator('#games li:nth-child(5) a:focus').waitFor();
      assert.deepEqual(await listed(), await idsOf('limit=8'));
      await page.goto('/games?engine=freighter&outcome=loss');
      await settled(page);
      assert.deepEqual(await listed(), await idsOf('limit=4&outcome=loss'));

      await page.goto('/');
      await page.getByRole('link', { name: 'The fallen Engines fallen 1' }).click();
      assert.match(await page.locator('.plaques').innerText(), /NO\. 1\s+wreck by low-orbit\s+Fell at the gate/);
      await page.getByRole('link', { name: 'wreck' }).click();
      await page.getByRole('heading', { name: 'The gate Not passed' }).waitFor();
    },
  );

  await suite.test('every page fits a phone, and has one heading and a name for each control', async (context) => {
    const page = await visit(context, arena.url, { ...PHONE, colorScheme: 'dark' });
    for (const path of [...(await everyPage(arena)), '/spec/', '/spec/ja/', '/starter/chess/']) {
      await page.goto(path);
      await settled(page);
      await assertTidy(page);
    }
  });
}
