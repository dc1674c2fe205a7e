// node main.ts BUILD PREFIX
// The last step of installing: copies into PREFIX what its programs use of the build's toolchain.
import { mkdirSync, readdirSync, readFileSync, readlinkSync, realpathSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join, relative, resolve } from 'node:path';
import { copyLicences } from './licences.ts';
import { headersOfEngines, librariesOf } from './needs.ts';

const HELPERS = 'libexec/drydock';
/** Each program, with the other names that it is called by. */
const TOOLS = { clang: ['clang++'], lld: ['ld.lld', 'wasm-ld'], llc: [], opt: [] };
/** It names the headers' folders, relative to itself. */
const CLANG_CONFIG = 'bin/x86_64-conda-linux-gnu-clang.cfg';

const [build = '', prefix = ''] = process.argv.slice(2).map((path) => resolve(path));
const toolchain = join(build, HELPERS, 'toolchain');
const bundle = join(prefix, HELPERS, 'toolchain');

const tools = Object.keys(TOOLS).map((name) => `bin/${name}`);
const helpers = readdirSync(join(build, HELPERS)).filter((name) => name.startsWith('drydock-'));
const libraries = librariesOf(toolchain, [
  ...tools.map((tool) => join(toolchain, tool)),
  ...['bin/drydock', 'lib/libdrydock.so', ...helpers.map((name) => join(HELPERS, name))].map((file) => join(build, file)),
]);
const files = [...tools, ...libraries, CLANG_CONFIG, ...headersOfEngines(build, toolchain)];
const folders = [readlinkSync(toolchain), realpathSync(toolchain)];

/**
 * conda writes its folder into OpenSSL and others, which would load settings and plug-ins from
 * whoever has that folder on another machine. No one has /proc/0. A library that names another by
 * its whole path gets its neighbour instead.
 */
function withoutBuildPaths(bytes: Buffer) {
  for (const folder of folders) {
    const length = Buffer.byteLength(folder);
    for (let at = 0; (at = bytes.indexOf(folder, at)) >= 0; at += length) {
      const rest = bytes.toString('utf8', at + length + 1, bytes.indexOf(0, at));
      bytes.write((libraries.includes(rest) ? '$ORIGIN/..' : '/proc/0').padEnd(length, '/'), at);
    }
  }
  return bytes;
}

// Everyone may read an installation, whatever its installer's habits.
process.umask(0o022);
rmSync(bundle, { recursive: true, force: true });
const copies = new Map<string, string>();
for (const file of files) {
  const [original, copy] = [realpathSync(join(toolchain, file)), join(bundle, file)];
  mkdirSync(dirname(copy), { recursive: true });
  // A library under two names must still be loaded once.
  const twin = copies.get(original);
  if (twin) symlinkSync(relative(dirname(copy), twin), copy);
  else writeFileSync(copy, withoutBuildPaths(readFileSync(original)), { mode: tools.includes(file) ? 0o755 : 0o644 });
  copies.set(original, copy);
}
for (const [tool, aliases] of Object.entries(TOOLS)) {
  for (const alias of aliases) symlinkSync(tool, join(bundle, 'bin', alias));
}
copyLicences(toolchain, files, join(prefix, 'share/doc/drydock/licences'));
console.log(`Installed Drydock in ${prefix}. Its bin/drydock doctor checks a machine.`);
