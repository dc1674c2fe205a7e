// /forum and /forum/<id>: reading, and all that an author can do.
import assert from 'node:assert/strict';
import { assertTidy, NARROW, press, visit } from './chromium.js';
import { assertText, MARKUP } from './text.js';

const CODE = "main.rs:3: error: <T> has no member 'go'\n    engine.go();";
const BODY = `${MARKUP} 将棋 👩‍🚀\nمرحبا بالعالم!\n\`\`\`rust\n${CODE}\n\`\`\`\nWhy?`;

async function send(form, label, body) {
  if (body) await form.getByLabel('Message').fill(body);
  await form.getByLabel('not trolling').check();
  await press(form, label);
}

export async function forum(suite, arena, { ada, bo }) {
  await suite.test(
    'a thread is started, answered, edited, reported and deleted, and no draft is lost',
    async (context) => {
      const page = await visit(context, `${arena.url}/forum?category=bugs`, { ...NARROW, failures: /400|409/ });
      page.on('dialog', (dialog) => dialog.accept());
      await page.getByText('No threads yet').waitFor();
      assert.equal(await page.locator('meta[name=robots]').getAttribute('content'), 'noindex');
      await press(page, 'Start a thread');
      await page.getByText('Only authors write').waitFor();
      await page.locator('#key input[type=file]').setInputFiles(ada.key);
      await page.getByLabel('Title').fill(MARKUP);
      await page.getByLabel('Message').fill('🚀'.repeat(4001));
      await page.getByText('It has 4,001 characters, and may have 4,000.').waitFor();
      await page.getByText('Point at an engine').click();
      await page.getByLabel('Engine', { exact: true }).fill(`${arena.url}/e/skiff`);
      await send(page, 'Post the thread', 'See https://example.org/log');
      await page.getByRole('alert').getByText('Leave it out.').waitFor();
      await assertTidy(page);
      await page.reload();
      assert.equal(await page.getByLabel('Message').inputValue(), 'See https://example.org/log');
      assert.equal(await page.getByLabel('not trolling').isChecked(), false);
      await send(page, 'Post the thread', BODY);

      const first = page.locator('#post-1');
      await assertText(page, '#post-1');
      await assertText(page, 'h1');
      const address = new URL(page.url()).pathname;
      const read = () => arena.get(address.replace('/forum', '/api/forum/threads'));
      const { thread, posts } = await read();
      assert.deepEqual([thread.category, posts[0].untrusted.body, posts[0].untrusted.engine], ['bugs', BODY, 'skiff']);
      assert.equal(await first.locator('pre').textContent(), CODE);
      const [start, end, width] = await first
        .locator('.post-text p')
        .first()
        .evaluate((prose) => {
          const placeOf = (letter) => {
            const [range, at] = [new Range(), prose.textContent.indexOf(letter)];
            range.setStart(prose.firstChild, at);
            range.setEnd(prose.firstChild, at + 1);
            return range.getBoundingClientRect().right - prose.getBoundingClientRect().left;
          };
          return [placeOf('م'), placeOf('!'), prose.clientWidth];
        });
      assert.ok(end < start && start > width - 2, `Arabic runs from ${start} to ${end} of ${width}`);
      await assertTidy(page);

      for (const title of ['A better title', 'The best title']) {
        await press(first, 'Edit');
        await first.getByLabel('Title').fill(title);
        await send(first, 'Save the edit', `${title}, and less text`);
        await page.getByRole('heading', { name: title }).waitFor();
      }

      const other = await visit(context, `${arena.url}/forum`, { prepare: bo.prepare });
      await other.getByRole('link', { name: 'The best title' }).press('Enter');
      await send(other, 'Post the reply', 'Buy my engine');
      await other.locator('#post-2:focus').getByRole('button', { name: 'Delete' }).waitFor();
      assert.equal(await other.getByLabel('Message').inputValue(), '');
      await send(page, 'Post the reply', 'Never mind');
      await page.locator('#post-3:focus').waitFor();
      await press(page.locator('#post-2'), 'Report');
      await press(page, 'Send the report');
      await page.locator('#post-2').getByText('This post is hidden').waitFor();
      await press(page.locator('#post-3'), 'Delete');
      await page.locator('#post-3').getByText('This post was deleted.').waitFor();
      assert.deepEqual(
        (await read()).posts.map(({ state, edits }) => [state, edits]),
        [
          ['visible', 2],
          ['hidden', 0],
          ['deleted', 0],
        ],
      );

      await arena.admin('forum', 'lock', thread.id);
      await send(page, 'Post the reply', 'One more thing');
      await page.getByRole('alert').getByText('closed this thread').waitFor();
      await page.reload();
      assert.equal(await page.getByLabel('Your draft').inputValue(), 'One more thing');
    },
  );

  await suite.test('a reader with no key pages through threads, and is told of a missing one', async (context) => {
    await arena.admin(
      'forum',
      'post',
      '--category',
      'announcements',
      '--title',
      'Welcome',
      '--body',
      'Dock carefully.',
    );
    const inOnes = (page) =>
      page.route('**/api/forum/threads{,\\?*}', (route) => {
        const url = new URL(route.request().url());
        url.searchParams.set('limit', 1);
        return route.continue({ url: url.href });
      });
    const page = await visit(context, `${arena.url}/forum`, { prepare: inOnes, failures: /404/ });
    await press(page, 'Older threads');
    await page.locator('.threads .name:focus').waitFor();
    assert.deepEqual(await page.locator('.threads .name').allTextContents(), ['Welcome', 'The best title']);
    await page.getByRole('link', { name: 'Welcome' }).click();
    await page.locator('#post-1').getByText('Operator').waitFor();
    assert.equal(await page.locator('#post-1 button').count(), 0);
    await page.goto('/forum/999');
    await page.getByText('No such thread').waitFor();
  });
}
