// arena.mjs as an author uses it, beside `drydock`.
import assert from 'node:assert/strict';
import { copyFileSync, existsSync, mkdirSync, readFileSync, statSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { test } from 'node:test';
import { serve } from '../server/arena.js';
import { drydock, drydockJson } from '../support/drydock.js';
import { bundled, engine, READ, scripted } from '../support/engines.js';
import { save, scratchPath } from '../support/scratch.js';
import { ARENA_TOOL, tool, toolJson } from './tool.js';

const STARTER = bundled('starter-chess');
const resigner = scripted(['uciok\n', 'readyok\n', 'bestmove 0000\n']);

async function sameAsDrydock(args, options) {
  const expected = await drydockJson(args, options);
  assert.deepEqual(await toolJson(args, options), expected);
  return expected;
}

function newFolder() {
  const folder = scratchPath('an author’s #1 folder');
  mkdirSync(folder);
  return folder;
}

test('it is one file, which plays alone in any folder and asks no server', async () => {
  const cwd = newFolder();
  copyFileSync(ARENA_TOOL, join(cwd, 'arena.mjs'));
  const args = ['play', 'starter', '--game', 'shogi', '--movetime', 1, '--seed', 5, '--server', 'unused'];
  const { status, stdout, stderr } = await tool(args, { cwd, path: 'arena.mjs' });
  assert.deepEqual([status, stderr], [0, '']);
  assert.match(
    stdout,
    /^starter-shogi \(Sente\) v starter-shogi \(Gote\)\nshogi, 1 ms a move, --seed 5\n\n {3}1 ▲[^]*ms a move, with a docking fee/,
  );
  assert.deepEqual(readFileSync(ARENA_TOOL, 'utf8').match(/^import .* from "(?!node:).*/gm), null);
});

test('check gives the report, the trials and the refusals of drydock', async () => {
  assert.ok((await sameAsDrydock(['check', STARTER, '--file', `eval/nn.bin=${save('weights', 'a=b')}`])).ok);
  assert.equal((await sameAsDrydock(['check', 'starter', '--game', 'chess', '--movetime', 1])).trials.length, 4);
  assert.equal((await sameAsDrydock(['check', resigner, '--game', 'chess'])).error.code, 'engine_failed');
  assert.equal((await sameAsDrydock(['check', save('(module)')])).error.code, 'rejected_invalid');
  const debugSection = Buffer.concat([Buffer.from([0, 0x80, 0x80, 0xc0, 0x02]), Buffer.alloc(5 << 20)]);
  assert.match(
    (await sameAsDrydock(['check', save(Buffer.concat([readFileSync(STARTER), debugSection]))])).error.message,
    /debug/,
  );
  const { status, stdout, stderr } = await tool(['check', save('')]);
  assert.deepEqual([status, stdout], [1, '']);
  assert.match(stderr, /^arena\.mjs: Not a WebAssembly module: the file is empty\. .* \[rejected_invalid\]\n$/);
});

test('play saves the same files, and gives the same transcript', async () => {
  for (const [game, extensions] of [
    ['chess', ['json', 'PGN']],
    ['shogi', ['kifu', 'csa']],
  ]) {
    const filesOf = async (run) => {
      const paths = extensions.map((extension) => scratchPath(`game.${extension}`));
      await run([
        'play',
        'starter',
        '--game',
        game,
        '--seed',
        3,
        '--movetime',
        1,
        ...paths.flatMap((path) => ['--record', path]),
      ]);
      return paths.map((path) => readFileSync(path, 'utf8'));
    };
    assert.deepEqual(await filesOf(toolJson), await filesOf(drydockJson));
  }
  const { transcript } = await sameAsDrydock([
    'play',
    'starter',
    '--opponent',
    resigner,
    '--seed',
    1,
    '--movetime',
    1,
    '--trace',
  ]);
  assert.ok(transcript.at(-1).calls.length > 0);
});

test('run reads lines as people save them, and shows no control character', async () => {
  const input = '\ufeffuci\r\n\r\nisready\r\nposition startpos\r\ngo movetime 1';
  assert.equal(
    (await sameAsDrydock(['run', STARTER, '--movetime', 1, '--second', '--seed', 9], { input })).turns.length,
    4,
  );
  assert.equal((await toolJson(['run', STARTER], { input: Buffer.from(input, 'utf16le') })).error.code, 'bad_input');
  assert.match(
    (await tool(['run', scripted(['\x1b[2Jhi\n'], 'unreachable')], { input: 'go' })).stdout,
    /> go\n \[2Jhi\nThe engine reached an unreachable/,
  );
});

test('memory that the device cannot give makes the game void, and the record says so', async () => {
  const greedy = scripted(['uciok\n'], `${READ} (drop (memory.grow (i32.const 400)))`);
  for (const path of [greedy, engine('', { pages: 400 })]) {
    const record = scratchPath('void.json');
    const { error } = await toolJson(['play', path, '--game', 'chess', '--record', record], {
      flags: ['--wasm-max-mem-pages=200'],
    });
    assert.deepEqual([error.code, JSON.parse(readFileSync(record)).result.reason], ['sandbox_failed', 'void']);
    assert.match(error.message, /^The game is void.*could not give the engine its memory$/);
  }
});

test('wrong usage and missing files fail as they do in drydock', async () => {
  for (const args of [
    [],
    ['fly'],
    ['check'],
    ['check', STARTER, 'more'],
    ['check', STARTER, '--fast'],
    ['check', STARTER, '--file', 'nn.bin'],
    ['check', scratchPath('missing.wasm')],
    ['check', newFolder()],
    ['play', STARTER, '--seed', '-1'],
    ['play', STARTER, '--seed', 2 ** 53],
    ['play', STARTER, '--movetime', 0],
    ['play', STARTER, '--game', 'go'],
    ['play', STARTER, '--game', 'chess', '--record', 'game.kif'],
    ['play', STARTER, '--game', 'chess', '--record', join(scratchPath('nowhere'), 'game.pgn')],
    ['pow'],
    ['pow', '--server', 'arena.example.org'],
    ['sign', STARTER, '--game', 'chess'],
  ]) {
    const expected = await drydock([...args, '--json']);
    const { error } = await toolJson(args);
    assert.equal(error.code, JSON.parse(expected.stdout).error.code, args.join(' '));
    assert.ok(error.message && error.hint && error.docs);
  }
  for (const pow of ['', ' ']) {
    const { error } = await toolJson(['sign', STARTER, '--game', 'chess', '--name', 'any', '--pow', pow], {
      cwd: newFolder(),
    });
    assert.deepEqual([error.code, error.message], ['usage', '--pow is empty']);
  }
  assert.match((await tool(['--help'])).stdout, /check .*\n {2}play .*\n {2}run .*\n {2}pow .*\n {2}sign /);
  assert.match((await tool(['sign', '-h'])).stdout, /--parent NAME/);
});

test('pow and sign enter an engine, with a key that drydock shares', async (context) => {
  const arena = await serve(context, { powBits: 12 });
  const cwd = newFolder();
  assert.deepEqual(
    Buffer.from(await (await fetch(`${arena.url}/tools/arena.mjs`)).arrayBuffer()),
    readFileSync(ARENA_TOOL),
  );
  const pow = (await tool(['pow', '--server', `${arena.url}/`])).stdout.trim();
  assert.doesNotMatch((await toolJson(['pow', '--server', arena.url, '--challenge-only'])).value, /:/);

  const game = ['play', 'starter', '--game', 'chess', '--seed', 1];
  assert.match((await tool([...game, '--server', arena.url])).stdout, /^chess, 2 ms a move/m);

  const files = ['nn.bin', 'nn', 'a/b'];
  const signing = [
    'sign',
    STARTER,
    '--game',
    'chess',
    '--name',
    'first-try',
    '--pow',
    pow,
    ...files.flatMap((path) => ['--file', `${path}=${save(path, 'data')}`]),
  ];
  assert.equal((await toolJson([...signing, '--parent', 'older'], { cwd })).error.code, 'system_error');
  assert.ok(!existsSync(join(cwd, 'author.key')));
  const { value } = await toolJson(signing, { cwd });
  assert.equal(statSync(join(cwd, 'author.key')).mode & 0o777, 0o600);

  const body = new FormData();
  body.append('wasm', new Blob([readFileSync(STARTER)]));
  for (const path of files) body.append(path, new Blob([path]));
  const reply = await fetch(`${arena.url}/api/engines?game=chess&name=first-try&author=ada`, {
    method: 'POST',
    body,
    headers: { 'X-Arena-Pow': pow, 'X-Arena-Author': value },
  });
  assert.equal(reply.status, 201, await reply.text());

  const key = readFileSync(join(cwd, 'author.key'), 'utf8');
  await sameAsDrydock([...signing, '--parent', 'older', '--key', save(`\ufeff${key.replaceAll('\n', '\r\n')}`, 'key')]);
  for (const broken of [
    '',
    '{}',
    Buffer.from(key, 'utf16le'),
    JSON.stringify({ ...JSON.parse(key), x: 'A'.repeat(43) }),
  ])
    assert.equal((await toolJson([...signing, '--key', save(broken, 'key')])).error.code, 'bad_key');
});

test('pow tells a refusal, a stranger and silence apart', async () => {
  let answer;
  const server = createServer((_, reply) => reply.writeHead(answer[0], { 'Retry-After': 7 }).end(answer[1]));
  await new Promise((listening) => server.listen(0, '127.0.0.1', listening));
  const args = ['pow', '--server', `http://127.0.0.1:${server.address().port}`];
  try {
    for (answer of [
      [429, '{"error":{"code":"rate_limited","message":"Slow\\u001bdown","hint":"Wait."}}'],
      [404, '<html>'],
      [200, '{"challenge":"c","bits":99}'],
    ])
      await sameAsDrydock(args);
  } finally {
    server.close();
  }
  assert.equal((await toolJson(args)).error.code, 'unreachable');
  const { status, stderr } = await tool(['run', 'starter', ...args.slice(1)]);
  assert.match(`${status} ${stderr}`, /^0 Cannot reach .* A move has the usual 100 ms\.\n$/);
});
