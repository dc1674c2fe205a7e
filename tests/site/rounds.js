// /rounds and /rounds/<id>, with models that answer only when the test lets them.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { gameOf, roundOf, startRound } from '../rounds/support.js';
import { until } from '../server/arena.js';
import { assertTidy, download, NARROW, press, visit } from './chromium.js';
import { settled } from './population.js';
import { assertText, MARKUP, plantMarkup } from './text.js';

const percent = (share) =>
  share < 0.005 && share > 0 ? '<1%' : share < 1 && share >= 0.995 ? '>99%' : `${Math.round(100 * share)}%`;
const lines = (candidates) => candidates.map(({ notation, probability }) => `${notation} ${percent(probability)}`);
const candidatesIn = async (within) =>
  (await within.locator('.candidates li').allTextContents()).map((text) => text.replace(/ +/g, ' '));

export async function rounds(suite, arena, server) {
  let round;
  const answerAll = () => server.calls.splice(0).forEach((call) => call.answer());

  await suite.test('a round is started, waits in line, is watched, and enters the standings', async (context) => {
    const page = await visit(context, `${arena.url}/rounds`, NARROW);
    for (const words of [
      'No rounds yet',
      'No games are counted yet',
      'You have 4 games left today. It will start at once.',
    ])
      await page.getByText(words).waitFor();
    const setup = await arena.get('/api/rounds/setup');
    await page.locator('.digest').first().waitFor();
    assert.deepEqual(await page.locator('.digest').allTextContents(), [setup.request.sha256, setup.openings.sha256]);

    const earlier = await startRound(arena, 2);
    await page.reload();
    await page.getByText('2 of 4 boards are in use, so it will wait in line').waitFor();
    await page.getByLabel('Model').first().selectOption({ label: 'other' });
    assert.deepEqual(await page.getByLabel('Games').locator('option').allTextContents(), ['2', '4']);
    await press(page, 'Start the round');
    await page.getByText('It is next.').waitFor();
    round = await roundOf(arena, { id: page.url().split('/').at(-1) });
    assert.deepEqual([round.players.map(({ name }) => name), round.size], [['other', 'one'], 4]);
    await page.getByRole('link', { name: 'Rounds' }).first().click();
    await page.getByRole('link', { name: 'Watch your round' }).click();

    // The two rounds take turns, so once the first is over the second is held after a few moves.
    server.behave = async (call) => {
      if ((await roundOf(arena, earlier)).state === 'finished') return;
      server.calls.splice(server.calls.indexOf(call), 1);
      call.answer();
    };
    answerAll();
    await page.locator('#game-4').waitFor();
    server.behave = () => {};
    const going = await until(async () => {
      answerAll();
      return (await roundOf(arena, round)).games.find(({ decisions, result }) => decisions.every(Boolean) && !result);
    });
    const tile = page.locator(`#game-${going.number}`);
    await tile.scrollIntoViewIfNeeded();
    await until(async () => {
      const { frame, decisions } = (await roundOf(arena, round)).games[going.number - 1];
      const shown = [await tile.locator('.board').getAttribute('data-position'), await candidatesIn(tile)];
      const wanted = [frame.position, decisions.flatMap(({ candidates }) => lines(candidates))];
      return JSON.stringify(shown) === JSON.stringify(wanted);
    });
    await assertTidy(page);

    await tile.press('Enter');
    await page.getByText('It appears when the game is over.').waitFor();
    server.behave = (call) => call.answer();
    answerAll();
    const file = await download(page, 'Download PGN');
    const game = await gameOf(arena, round, going.number);
    assert.deepEqual([readFileSync(file, 'utf8'), await page.locator('.pgn').textContent()], [game.pgn, game.pgn]);
    const ply = game.opening.plies + 1;
    await page.keyboard.press('Home');
    for (let step = 0; step < ply; step++) await page.keyboard.press('ArrowRight');
    await page.waitForURL(`**/rounds/${round.id}?game=${going.number}#${ply}`);
    await page.reload();
    await page.getByText('chose it, with these probabilities').waitFor();
    assert.deepEqual(await candidatesIn(page), lines(game.moves[ply - 1].candidates));
    await assertTidy(page);

    await page.getByRole('link', { name: 'All boards' }).click();
    await page.getByRole('link', { name: 'Download PGN' }).waitFor();
    const { wins, draws, losses } = (await roundOf(arena, round)).tally;
    const shown = await page.locator('.running b').allTextContents();
    assert.deepEqual(
      shown.map((text) => Number(text.replace('½', '.5'))),
      [wins + draws / 2, losses + draws / 2],
    );

    await page.goto('/rounds');
    await page.getByText('Today’s games are used up').waitFor();
    await settled(page);
    const [{ asWhite, score, elo, eloLow, eloHigh }] = (await arena.get('/api/rounds/standings')).pairs;
    const cells = await page.locator('#standings tbody td').allTextContents();
    const figures = cells[3]
      .replaceAll('−', '-')
      .replaceAll('∞', 'Infinity')
      .split(/ to | /)
      .map(Number);
    assert.deepEqual(
      [cells[0], cells[2]],
      [`${asWhite.wins}–${asWhite.draws}–${asWhite.losses}`, `${percent(score)}6 games`],
    );
    assert.deepEqual(
      figures,
      [elo, eloLow ?? -Infinity, eloHigh ?? Infinity].map((gap) => Math.round(gap) + 0),
    );
    assert.equal(await page.locator('.round-list a').count(), 2);
    await assertTidy(page);
  });

  await suite.test('a pause and a missing round are told, and markup in any name stays text', async (context) => {
    await arena.admin('pause', '--reason', MARKUP);
    const page = await visit(context, `${arena.url}/rounds`, { failures: /404/ });
    await page.getByText('New rounds are paused').waitFor();
    await assertText(page, '#starter');
    await arena.admin('resume');
    for (const path of ['/rounds/', `/rounds/${round.id}?game=`]) {
      await page.goto(path + encodeURIComponent(MARKUP));
      await assertText(page, '.state.empty');
    }
    await plantMarkup(page);
    for (const [path, where] of [
      ['', '#standings'],
      [`/${round.id}`, '.tiles'],
      [`/${round.id}?game=1`, '.pgn'],
    ]) {
      await page.goto(`/rounds${path}`);
      await settled(page);
      await assertText(page, where);
    }
    await page.unrouteAll({ behavior: 'ignoreErrors' });
  });
}
