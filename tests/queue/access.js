// Logins, TLS, and brokers that will not do.
import assert from 'node:assert/strict';
import { writeFileSync } from 'node:fs';
import { test } from 'node:test';
import { selfSigned } from '../support/certificates.js';
import { drydock } from '../support/drydock.js';
import { save } from '../support/scratch.js';
import { localGames, Yard } from './yard.js';

const SECRET = 'open:sesame';

async function refusal(...words) {
  const { stdout, stderr } = await drydock(['worker', ...words, '--json']);
  assert.doesNotMatch(stdout + stderr, /sesame/);
  const { code, message } = JSON.parse(stdout).error;
  return `${code}: ${message}`;
}

test('a password and certificates let a match and its worker in, and nobody else', async (context) => {
  const [broker, client] = [selfSigned('IP:127.0.0.1'), selfSigned('DNS:client')];
  const yard = await Yard.open(context, {
    flags: ['--user', 'ada', '--pass', SECRET, '--tlscert', broker.file, '--tlskey', broker.keyFile, '--tlsverify', '--tlscacert', client.file],
  });
  const url = ['--queue', `tls://127.0.0.1:${yard.broker.port}`];
  const login = ['--queue-login', save(`\ufeffada:${SECRET}\r\n\r\n`)];
  const [trust, identity] = [['--queue-ca', broker.file], ['--queue-cert', client.file, '--queue-key', client.keyFile]];
  yard.access = [...url, ...login, ...trust, ...identity];
  const [worker, match] = [await yard.worker('one'), yard.match(1)];
  assert.equal(await match.journal(), await localGames(1));
  assert.doesNotMatch(worker.log + match.log, /sesame/);

  assert.match(await refusal(...url, ...trust, ...identity, '--queue-login', save('ada:sesame')), /^queue_refused.*Authorization/);
  assert.match(await refusal(...url, ...login, ...identity), /^queue_refused.*certificate/);
  assert.match(await refusal(...url, ...login, ...trust), /^queue_/);
  assert.match(await refusal('--queue', `tls://localhost:${yard.broker.port}`, ...login, ...trust, ...identity), /^queue_refused.*mismatch/);
  assert.match(await refusal(...url, '--queue-ca', save('nothing')), /^bad_certificate/);
});

test('a token lets a worker in, and each wrong address is named', async (context) => {
  const yard = await Yard.open(context, { flags: ['--auth', 'sesame'] });
  const { url, port } = yard.broker;
  yard.access.push('--queue-login', save('sesame\n'));
  await yard.worker('one');
  assert.match(await refusal('--queue', url), /^queue_refused/);
  assert.match(await refusal('--queue', `tls://127.0.0.1:${port}`), /^queue_refused.*[Ss]ecure/);
  assert.match(await refusal('--queue', `nats://ada:sesame@127.0.0.1:${port}`), /^usage.*`ps`/);
  assert.match(await refusal('--queue', url, '--queue-login', 'ada:sesame'), /^bad_login/);
  assert.match(await refusal('--queue', ''), /^usage.*--queue.*empty/);
  assert.match(await refusal('--queue', url, '--queue-login', ''), /^usage.*--queue-login.*empty/);
  assert.match(await refusal(...yard.access, '--name', 'a.b'), /^usage.*"a\.b"/);

  await yard.broker.stop();
  assert.match(await refusal('--queue', url), /^queue_unreachable/);
  yard.flags = ['-js=false'];
  await yard.startBroker();
  assert.match(await refusal('--queue', url), /no JetStream/);
});

const users = (password, allowed = '>') => `authorization { users = [
  { user: boss, password: ${password} }
  { user: one, password: sesame, permissions: { publish: ["$JS.>", "_INBOX.>", ${allowed.split(' ').map((subject) => `"${subject}"`)}] } }
] }`;
const loginOf = (yard, login) => ['--queue', yard.broker.url, '--queue-login', save(login)];

test('a worker whose login is for another name does not start', async (context) => {
  const yard = await Yard.open(context, { flags: ['-c', save(users('sesame', 'drydock.workers.one'), 'broker.conf')] });
  yard.access = loginOf(yard, 'one:sesame');
  assert.match(await refusal(...yard.access, '--name', 'two'), /^queue_refused.*drydock\.workers\.two/);
  await yard.worker('one');
});

test('an arena whose login stops working says so and exits', { timeout: 120_000 }, async (context) => {
  const file = save(users('sesame'), 'broker.conf');
  const yard = await Yard.open(context, { flags: ['-c', file] });
  yard.access = loginOf(yard, 'boss:sesame');
  const arena = await yard.arena();
  writeFileSync(file, users('changed'));
  yard.broker.child.kill('SIGHUP');
  assert.equal(await arena.ended, 1);
  assert.match(arena.log, /error The broker has ended the connection/);
});
