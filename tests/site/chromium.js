// Real Chromium for tests of the site. A test fails if one of its pages logs an error, throws,
// breaks its Content-Security-Policy or asks anything of another origin.
import assert from 'node:assert/strict';
import { after } from 'node:test';
import { chromium } from 'playwright-core';

/** A name for this machine that Chromium takes for another's, and so for no secure context. */
export const INSECURE_HOST = 'arena.test';
export const PHONE = { viewport: { width: 375, height: 740 }, hasTouch: true, isMobile: true };
export const NARROW = { viewport: { width: 360, height: 740 }, colorScheme: 'dark' };
const PATIENCE_MS = 120_000;

let launching;
const browser = () =>
  (launching ??= chromium.launch({
    executablePath: `${import.meta.dirname}/../support/chromium.sh`,
    // No other name resolves, so nothing can leave this machine.
    args: [
      `--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost`,
    ],
  }));
after(async () => (await launching)?.close());

/**
 * A new visitor's page at `url`, whose `goto` also takes paths. `page.requests` lists all that it
 * and its workers have asked for. Options are Playwright's for a context, and:
 * - `failures`: a pattern for the loads that are meant to fail, such as /404|409/
 * - `origins`: others that the page may use
 * - `prepare`: is given the page before it loads
 */
export async function visit(test, url, { failures, origins = [], prepare, ...options } = {}) {
  const { origin } = new URL(url);
  const context = await (
    await browser()
  ).newContext({ baseURL: origin, viewport: { width: 1280, height: 900 }, ...options });
  context.setDefaultTimeout(PATIENCE_MS);
  const [faults, requests] = [[], []];
  context.on('weberror', (error) => faults.push(`uncaught: ${error.error().stack}`));
  context.on('console', (message) => {
    const text = message.text();
    const isMeant = text.startsWith('Failed to load resource') && failures?.test(text);
    // Chromium's own remark on every page that comes over plain HTTP.
    if (origin.includes(INSECURE_HOST) && text.startsWith('The Cross-Origin-Opener-Policy header has been ignored'))
      return;
    if (message.type() === 'error' && !isMeant) faults.push(`logged: ${text} (${message.location().url})`);
  });
  context.on('request', (request) => {
    requests.push(request);
    if (![origin, ...origins].includes(new URL(request.url()).origin)) faults.push(`left the origin: ${request.url()}`);
  });
  await context.addInitScript(() =>
    addEventListener('securitypolicyviolation', (event) =>
      console.error(`${event.violatedDirective} refused ${event.blockedURI}`),
    ),
  );

  const page = Object.assign(await context.newPage(), { requests });
  test.after(async () => {
    await context.close();
    // The test's arena has stopped by now, perhaps in the middle of a request.
    assert.deepEqual(
      faults.filter((fault) => !/net::ERR_(CONNECTION_|EMPTY_RESPONSE)/.test(fault)),
      [],
    );
  });
  await prepare?.(page);
  await page.goto(url);
  return page;
}

/** A square such as `e4` or `7f`, or a piece such as `P*` in the hand at the bottom of the board. */
export const place = (page, name) =>
  page.locator(`${name.endsWith('*') ? '.table-top + .hand' : '.squares'} [data-place="${name}"]`);

/** Presses the link or button called `name`, and resolves to the path of the file that it saves. */
export async function download(page, name) {
  const control = page.getByRole('link', { name, exact: true }).or(page.getByRole('button', { name, exact: true }));
  const [saved] = await Promise.all([page.waitForEvent('download'), control.click()]);
  return saved.path();
}

export const press = (within, name) => within.getByRole('button', { name, exact: true }).click();

/** It is no wider than its window, and has one heading and a name for each control. */
export async function assertTidy(page) {
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), page.viewportSize().width, page.url());
  assert.equal(await page.locator('h1').count(), 1, page.url());
  // The documents have tables with no name, and are long.
  if (/spec|starter/.test(page.url())) return;
  const unnamed = /- (button|link|textbox|combobox|radio|img|grid|table)( \[.*\])?:?$/m;
  assert.doesNotMatch(await page.locator('body').ariaSnapshot(), unnamed, page.url());
}
