// The log's two forms.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { stage, until } from '../server/arena.js';

async function logOf(context, form) {
  process.env.DRYDOCK_LOG = form;
  const opening = stage(context, { logRequests: true });
  delete process.env.DRYDOCK_LOG;
  const arena = await opening;
  await arena.register('ada');
  const job = await arena.jobOf('ada');
  await arena.finish(job, 'ada');
  await arena.call('GET', '/api/engines/%0aSECRET/status?SECRET');
  await until(() => /404.*\n/.test(arena.log));
  assert.doesNotMatch(arena.log, /SECRET|127\.0|2001:db8/);
  return [arena.log.trimEnd().split('\n'), job];
}

test('DRYDOCK_LOG=json gives an object a line, with fields for requests and games', async (context) => {
  const [lines, job] = await logOf(context, 'json');
  const entries = lines.map((line) => JSON.parse(line));
  for (const { time, level, message } of entries) assert.ok(new Date(time).toISOString() === time && level === 'info' && message);
  assert.partialDeepStrictEqual(entries.find(({ event }) => event === 'game'), { id: job.id, kind: 'gate', ending: 'checkmate' });
  assert.partialDeepStrictEqual(entries.at(-1), { event: 'request', method: 'GET', route: '/api/engines/{name}/status', status: 404 });
});

test('any other form is named, and the log is then plain', async (context) => {
  const [lines] = await logOf(context, 'x"\n{}\u001b[2J');
  for (const line of lines) assert.match(line, /^\d{4}-\d\d-\d\dT[\d:.]{12}Z (info|warning) [ -~]+$/);
  assert.match(lines[0], /warning DRYDOCK_LOG is .* plain or json$/);
});
