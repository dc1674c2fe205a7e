// What an installation holds, and that none of it leads back to where it was built.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { existsSync, lstatSync, readdirSync, readFileSync, realpathSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { apart, BUILD, HIDDEN, LACKS_MOUNTS, outputOf, PREFIX } from './installation.js';

const TOOLCHAIN = join(PREFIX, 'libexec/drydock/toolchain');
const paths = readdirSync(PREFIX, { recursive: true }).map((name) => join(PREFIX, name));
const files = paths.filter((path) => lstatSync(path).isFile());
const binaries = files.filter((path) => /\/(bin\/[\w+]+|drydock-[\w.]+|lib[^/]+\.so[.\d]*)$/.test(path));

test('the checkout is out of reach of these tests', { skip: LACKS_MOUNTS }, async () => {
  assert.equal(await outputOf(apart(['find', ...HIDDEN.slice(0, 1), '-type', 'f'])), '');
  assert.equal(await apart(['test', '-e', join(HIDDEN.at(-1), 'bin/clang')]).ended, 1);
});

test('links and run paths stay inside, and anyone may read but not write', () => {
  for (const path of paths) {
    assert.ok(realpathSync(path).startsWith(`${PREFIX}/`), path);
    if (files.includes(path)) assert.equal(lstatSync(path).mode & 0o026, 0o004, path);
  }
  const listing = execFileSync(join(BUILD, 'libexec/drydock/toolchain/bin/llvm-readelf'), ['--dynamic', ...binaries], { encoding: 'utf8' });
  const folders = [...listing.matchAll(/\(R(?:UN)?PATH\).*\[(.*)\]/g)].flatMap(([, list]) => list.split(':'));
  assert.ok(folders.length > 20);
  assert.deepEqual(folders.filter((folder) => !folder.startsWith('$ORIGIN')), []);
});

test("no file of the bundled toolchain or of the CMake package names the build's folders", () => {
  const naming = files.filter((path) => path.startsWith(TOOLCHAIN) || path.endsWith('.cmake')).filter((path) => {
    const bytes = readFileSync(path);
    return HIDDEN.some((folder) => bytes.includes(`${folder}/`));
  });
  assert.deepEqual(naming, []);
});

test('it brings only the tools that it runs, and their licences', () => {
  assert.deepEqual(readdirSync(join(TOOLCHAIN, 'bin')).filter((name) => !name.endsWith('.cfg')), ['clang', 'clang++', 'ld.lld', 'llc', 'lld', 'opt', 'wasm-ld']);
  const licences = join(PREFIX, 'share/doc/drydock/licences');
  const index = readFileSync(join(licences, 'README.md'), 'utf8');
  for (const name of ['binaryen', 'libcurl', 'libllvm22', 'libseccomp', 'libstdcxx', 'lld', 'openssl', 'simde', 'wabt']) assert.ok(index.includes(`| ${name} |`), name);
  assert.doesNotMatch(index, /nodejs|cmake|gtest/);
  assert.ok(existsSync(join(licences, 'libstdcxx/RUNTIME.LIBRARY.EXCEPTION')));
});
