// The licences of all that an installation holds and Drydock did not write.
import { existsSync, mkdirSync, readdirSync, readFileSync, realpathSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { basename, dirname, join, relative } from 'node:path';

/** Packages that leave no file of their own, since they are compiled into our programs. */
const COMPILED_IN = ['cli11', 'cpp-httplib', 'eigen', 'llvmdev', 'nlohmann_json', 'wabt'];
/** The bundled engines and the browser's core hold the WASI libraries. GCC's have only their exception to the GPL. */
const SYSTEM_NOTICES = {
  'wasi-libc.txt': '/usr/share/doc/wasi-libc/copyright',
  'libc++.txt': '/usr/share/doc/libc++-22-dev-wasm32/copyright',
  'GPL-3.txt': '/usr/share/common-licenses/GPL-3',
};

interface Package {
  name: string;
  version: string;
  build: string;
  license: string;
  files: string[];
  extracted_package_dir?: string;
}

function packagesOf(toolchain: string, files: string[]) {
  const home = realpathSync(toolchain);
  const shipped = new Set(files.map((file) => relative(home, realpathSync(join(home, file)))));
  const records = join(home, 'conda-meta');
  return readdirSync(records)
    .filter((name) => name.endsWith('.json'))
    .map((name) => JSON.parse(readFileSync(join(records, name), 'utf8')) as Package)
    .filter(({ name, files }) => COMPILED_IN.includes(name) || files.some((file) => shipped.has(file)));
}

/** Copies a file or a folder, if it is there. Unlike `cpSync`, it keeps no permissions. */
function copy(from: string, to: string) {
  if (!existsSync(from)) return;
  mkdirSync(dirname(to), { recursive: true });
  if (statSync(from).isFile()) writeFileSync(to, readFileSync(from));
  else for (const name of readdirSync(from)) copy(join(from, name), join(to, name));
}

/** Fills `folder` for the packages that `files` of the toolchain come from. */
export function copyLicences(toolchain: string, files: string[], folder: string) {
  rmSync(folder, { recursive: true, force: true });
  mkdirSync(folder, { recursive: true });
  const packages = packagesOf(toolchain, files);
  for (const { name, files, extracted_package_dir: unpacked = '' } of packages) {
    // conda leaves most licences in its cache of packages.
    if (existsSync(unpacked)) copy(join(unpacked, 'info/licenses'), join(folder, name));
    else console.warn(`The licence of ${name} has left conda's cache. Before passing this on, remove .toolchain and build again.`);
    for (const file of files) if (file.startsWith('share/licenses/')) copy(join(toolchain, file), join(folder, name, basename(file)));
  }
  for (const [name, path] of Object.entries(SYSTEM_NOTICES)) copy(path, join(folder, name));
  const rows = packages.map(({ name, version, build, license }) => `| ${name} | ${version} | ${build} | ${license} |\n`);
  writeFileSync(join(folder, 'README.md'), `# Licences

Drydock comes with parts of these packages of conda-forge, whose recipes name their sources.

| Package | Version | Build | Licence |
|---|---|---|---|
${rows.join('')}`);
}
