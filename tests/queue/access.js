// Logins, TLS, and brokers that will not do.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { test } from 'node:test';
import { drydock } from '../support/drydock.js';
import { save, scratchPath } from '../support/scratch.js';
import { localGames, Yard } from './yard.js';

const SECRET = 'open:sesame';

/** One that is its own authority. */
function certificate(name) {
  const [file, key] = [scratchPath('certificate.pem'), scratchPath('key.pem')];
  execFileSync('openssl', ['req', '-x509', '-newkey', 'ed25519', '-nodes', '-subj', '/CN=drydock', '-addext', `subjectAltName=${name}`,
    '-out', file, '-keyout', key], { stdio: 'ignore' });
  return { file, key };
}

async function refusal(...words) {
  const { stdout, stderr } = await drydock(['worker', ...words, '--json']);
  assert.doesNotMatch(stdout + stderr, /sesame/);
  const { code, message } = JSON.parse(stdout).error;
  return `${code}: ${message}`;
}

test('a password and certificates let a match and its worker in, and nobody else', async (context) => {
  const [broker, client] = [certificate('IP:127.0.0.1'), certificate('DNS:client')];
  const yard = await Yard.open(context, {
    flags: ['--user', 'ada', '--pass', SECRET, '--tlscert', broker.file, '--tlskey', broker.key, '--tlsverify', '--tlscacert', client.file],
  });
  const url = ['--queue', `tls://127.0.0.1:${yard.broker.port}`];
  const login = ['--queue-login', save(`\ufeffada:${SECRET}\r\n\r\n`)];
  const [trust, identity] = [['--queue-ca', broker.file], ['--queue-cert', client.file, '--queue-key', client.key]];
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
  assert.match(await refusal(...yard.access, '--name', 'a.b'), /^usage.*"a\.b"/);

  await yard.broker.stop();
  assert.match(await refusal('--queue', url), /^queue_unreachable/);
  yard.flags = ['-js=false'];
  await yard.startBroker();
  assert.match(await refusal('--queue', url), /no JetStream/);
});
