// The site in Chromium, against `drydock serve`. One arena serves the engines' pages but for the game in
// progress, and each part leaves it as the next expects.
import { test } from 'node:test';
import { serve } from '../server/arena.js';
import './community.js';
import { documents } from './documents.js';
import { joining } from './joining.js';
import { populate } from './population.js';
import { reading } from './reading.js';
import { emptyStates, failedStates } from './states.js';
import { hostileText } from './text.js';
import { watching, watchingLive } from './watching.js';

test('the site', async (context) => {
  const arena = await serve(context, { moveTimeMs: 1, powBits: 18, verifiedAfterDays: 0, workers: 1 });
  await emptyStates(context, arena);
  await documents(context, arena);
  await populate(arena);
  for (const part of [reading, watching, hostileText, failedStates, joining]) await part(context, arena);
});

test('a game is watched while it is played', watchingLive);
