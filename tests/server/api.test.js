// The arena over real HTTP, on a clock that the tests set.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { stage } from './arena.js';
import '../operating/reserve.js';
import '../rounds/calls.js';
import '../rounds/openings.js';
import '../rounds/playing.js';
import '../rounds/sharing.js';
import './authors.js';
import { codesSeen } from './client.js';
import './forum.js';
import './forum-commands.js';
import './forum-limits.js';
import './forum-moderation.js';
import './forum-text.js';
import './games.js';
import './people.js';
import './person-check.js';
import './reads.js';
import './records.js';
import './registration.js';
import './site.js';
import './sponsors.js';
import './turns.js';
import './upgrade.js';

test('the tests have provoked every error code', async (context) => {
  const { document } = await (await stage(context)).definition();
  const codes = document.components.schemas.ErrorCode.anyOf[0].enum;
  // No admitted module is known that the rewriting fails on.
  assert.deepEqual(codes.filter((code) => !codesSeen.has(code)), ['compile_failed']);
});
