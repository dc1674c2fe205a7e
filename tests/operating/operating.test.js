// What an operator relies on: metrics, logs, a clean stop, a backup, and a disk that fills up.
import assert from 'node:assert/strict';
import { spawnSync } from 'node:child_process';
import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { scratchPath } from '../support/scratch.js';
import './backup.js';
import './logs.js';
import './metrics.js';
import './releases.js';
import './stopping.js';

test('a disk that is really full', (context) => {
  const disk = scratchPath('disk');
  mkdirSync(disk);
  const onDisk = (...command) => spawnSync(
    'unshare', ['--map-root-user', '--mount', 'sh', '-c', 'mount -t tmpfs -o size=48m none "$0" && exec "$@"', disk, ...command],
    { encoding: 'utf8', env: { ...process.env, NODE_TEST_CONTEXT: undefined }, timeout: 300_000 });
  if (onDisk('true').status !== 0) return context.skip('this user cannot mount a tmpfs in a namespace of its own');
  const { status, stdout, stderr } = onDisk(process.execPath, join(import.meta.dirname, 'full-disk.js'), disk);
  assert.equal(status, 0, stdout + stderr);
});
