// What pages say when there is nothing to show, while they wait, and when the arena fails them.
import assert from 'node:assert/strict';
import { visit } from './chromium.js';
import { everyPage } from './population.js';

export async function emptyStates(suite, arena) {
  await suite.test('a new arena says what is missing, and leads on', async (context) => {
    const page = await visit(context, arena.url, { failures: /404/ });
    const states = [
      ['/', 'The top berth is free', '/starter/chess/'],
      ['/?game=shogi', 'No shogi engine has been rated yet', '/starter/shogi/'],
      ['/games', 'No games yet', '/join'],
      ['/fallen', 'No chess engine has fallen', '/try'],
      ['/e/nobody', 'No such engine', '/'],
      ['/a/nobody', 'No such author', '/'],
      ['/rounds', 'This arena plays no rounds', '/games'],
      ['/rounds/0123', 'No such round', '/rounds'],
      ['/g/0123', 'No such game', '/games'],
    ];
    for (const [path, words, onward] of states) {
      await page.goto(path);
      assert.equal(
        await page.locator('.state.empty', { hasText: words }).getByRole('link').getAttribute('href'),
        onward,
      );
    }
    assert.equal((await page.goto('/no/such/page')).status(), 404);
    assert.equal(await page.locator('h1').textContent(), 'Nothing is docked here');
  });
}

export async function failedStates(suite, arena) {
  await suite.test('a page says that it is loading, then why it failed, and can try again', async (context) => {
    const page = await visit(context, `${arena.url}/spec/`, { failures: /429|502|ERR_FAILED/ });
    const held = Promise.withResolvers();
    await page.route('**/api/**', async (route) => held.promise.then(() => route.abort()));
    await page.goto('/e/freighter');
    await page.getByRole('status').getByText('Loading the engine…').waitFor();
    held.resolve();
    await page.getByRole('alert').getByText('The arena did not answer. Check your connection').waitFor();

    const error = { code: 'rate_limited', message: 'Too many reads', hint: 'Try again after Retry-After seconds.' };
    const failures = [
      [{ status: 429, headers: { 'Retry-After': '42' }, json: { error } }, 'Too many reads. Try again in 42 seconds.'],
      [{ status: 502, body: '<h1>Bad Gateway</h1>' }, "The reply (HTTP 502) was not the arena's"],
    ];
    for (const [reply, words] of failures) {
      await page.route('**/api/**', (route) => route.fulfill(reply));
      await page.getByRole('button', { name: 'Try again' }).click();
      await page.getByRole('alert').getByText(words).waitFor();
    }
    for (const path of ['/rounds', '/rounds/0123', '/forum', '/forum/1', ...(await everyPage(arena))]) {
      await page.goto(path);
      await page.getByRole('alert').getByText('HTTP 502').first().waitFor();
    }

    await page.unrouteAll();
    await page.getByRole('button', { name: 'Try again' }).click();
    await page.getByRole('grid').waitFor();
  });
}
