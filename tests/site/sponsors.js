// /sponsors, a sponsor on the pages of an author and an engine, and the commands of arena.mjs that link one.
import assert from 'node:assert/strict';
import { toolJson } from '../browser/tool.js';
import { DAY, until } from '../server/arena.js';
import { assertTidy, NARROW, press, visit } from './chromium.js';
import { assertText, MARKUP } from './text.js';

const dayAfter = (days) => new Date(Date.now() + days * DAY).toISOString().slice(0, 10);

export async function sponsors(suite, arena, { ada, bo }) {
  await suite.test('a sponsor signs in, links two authors and sets a logo, and each side unlinks', async (context) => {
    const { token } = await arena.admin('sponsor', 'add', MARKUP, '--from', dayAfter(-1), '--to', dayAfter(2));
    const sponsorOf = async (name) => (await arena.get(`/api/authors/${name}`)).sponsor?.name;
    const asBo = (...words) => toolJson([...words, '--server', arena.url, '--key', bo.key]);
    const page = await visit(context, `${arena.url}/sponsors`, {
      ...NARROW,
      prepare: ada.prepare,
      failures: /400|401/,
    });
    page.on('dialog', (dialog) => dialog.accept());
    for (const [attempt, outcome] of [
      ['wrong', 'You are not signed in'],
      [` ${token} `, 'No author is linked'],
    ]) {
      await page.getByLabel('Your token').fill(attempt);
      await press(page, 'Sign in');
      await page.getByText(outcome).waitFor();
    }
    await assertText(page, 'h1');
    await page.getByRole('cell', { name: 'bo@example.org' }).waitFor();
    assert.ok(!(await page.evaluate(() => JSON.stringify({ ...localStorage }))).includes(token));

    await press(page, 'Link ada');
    await page.getByText('ada is linked').waitFor();
    for (const side of ['author', 'sponsor']) {
      await page.reload();
      await press(page, 'Issue a code');
      const code = await page.locator('#code').textContent();
      assert.equal((await asBo('link-sponsor', code)).sponsor.name, MARKUP);
      assert.equal((await asBo('link-sponsor', code)).error.code, 'bad_sponsor_code');
      await assertTidy(page);
      if (side === 'author') await asBo('unlink-sponsor', '--author', 'bo');
      else await page.reload().then(() => press(page, 'Unlink bo'));
      await until(async () => !(await sponsorOf('bo')));
    }
    assert.equal((await asBo('unlink-sponsor', '--author', 'bo')).error.code, 'not_linked');

    const picture = await page.screenshot({ clip: { x: 0, y: 0, width: 360, height: 90 } });
    await page.getByRole('link', { name: 'Set a logo: skiff' }).click();
    const choose = (mimeType) =>
      page.locator('#sponsor input[type=file]').setInputFiles({ name: 'logo', mimeType, buffer: picture });
    await choose('image/webp');
    await page.getByRole('alert').getByText('Choose a still WebP').waitFor();
    await choose('image/png');
    const sizeOfLogo = () =>
      page
        .getByAltText(`Sponsored by ${MARKUP}`)
        .evaluate((logo) => logo.decode().then(() => [logo.naturalWidth, logo.naturalHeight]));
    assert.deepEqual(await sizeOfLogo(), [288, 72]);
    for (const path of ['/e/skiff', '/']) {
      await page.goto(path);
      assert.deepEqual(await sizeOfLogo(), [288, 72]);
      await assertTidy(page);
    }

    await page.goto('/a/ada');
    await assertText(page, '#sponsor');
    await press(page, 'Unlink');
    await page.getByText('ada has no sponsor now.').waitFor();
    assert.equal((await arena.get('/api/engines/skiff/profile')).logo, null);

    await arena.admin('sponsor', 'replace-token', MARKUP);
    await page.goto('/sponsors');
    await page.getByText('You were signed out').waitFor();
  });
}
