// Rounds, the forum and sponsors in Chromium, on one arena with two models and two authors.
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { hang, listOf, modelServer, SCHOLARS } from '../rounds/support.js';
import { serve, until } from '../server/arena.js';
import { Key } from '../server/client.js';
import { save } from '../support/scratch.js';
import { forum } from './forum.js';
import { chessPlayer, easeTheGate } from './population.js';
import { rounds } from './rounds.js';
import { sponsors } from './sponsors.js';

/** Its engine is rated, and has a licence. `prepare` puts its key in a browser. */
async function newAuthor(arena, name, engine, firstMove) {
  const key = new Key();
  const [wasm, texts] = [readFileSync(chessPlayer(firstMove)), { contact: `${name}@example.org` }];
  await arena.register(engine, { wasm, key, author: name, license: 'MIT', texts });
  await until(async () => (await arena.status(engine)).rating.rate !== null);
  return {
    key: save(key.jwk, 'author.key'),
    prepare: (page) => page.addInitScript((text) => localStorage.setItem('drydock.authorKey', text), key.jwk),
  };
}

test('rounds, the forum and sponsors', async (context) => {
  const server = await modelServer(context, hang);
  const arena = await serve(context, {
    workers: 1,
    pairGamesPerDay: 3,
    powBits: 4,
    personPowBits: 4,
    reportsToHide: 1,
    roundModels: ['one', 'other'].map((name) => ({ name, url: server.url })),
    roundOpenings: listOf(SCHOLARS, 'd4', 'c4'),
    roundGamesAtOnce: 4,
    browserRoundGamesPerDay: 4,
  });
  await rounds(context, arena, server);
  await easeTheGate(arena);
  // The real one would have to be compiled.
  await arena.admin('reference', 'sentinel-chess', chessPlayer('a1a1'));
  const authors = {
    ada: await newAuthor(arena, 'ada', 'skiff', 'e2e4'),
    bo: await newAuthor(arena, 'bo', 'dinghy', 'd2d4'),
  };
  for (const part of [forum, sponsors]) await part(context, arena, authors);
});
