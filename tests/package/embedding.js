// examples/embed, built against the installation as someone else's program would be.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { join } from 'node:path';
import { test } from 'node:test';
import { run } from '../support/drydock.js';
import { engine } from '../support/engines.js';
import { save, scratchPath } from '../support/scratch.js';
import { apart, CMAKE, outputOf, PREFIX } from './installation.js';

test('the example counts a turn as `drydock run` does, and tells failures', async () => {
  const folder = scratchPath('count');
  execFileSync(CMAKE, ['-S', join(PREFIX, 'share/doc/drydock/examples/embed'), '-B', folder, '-G', 'Unix Makefiles',
    `-DCMAKE_PREFIX_PATH=${PREFIX}`, `-DCMAKE_CXX_COMPILER=${process.env.CXX ?? 'c++'}`, '-DCMAKE_CXX_FLAGS=-Wall -Wextra -Werror']);
  execFileSync(CMAKE, ['--build', folder]);
  // That compiler's C++ library is hidden with the checkout, and the installation has a copy.
  const env = { LD_LIBRARY_PATH: join(PREFIX, 'libexec/drydock/toolchain/lib') };
  const count = (...args) => apart([join(folder, 'count'), ...args], { env });

  const starter = join(PREFIX, 'share/drydock/engines/starter-chess.wasm');
  const inputs = ['uci', 'position startpos\ngo movetime 5'];
  const { turns } = await run(starter, inputs);
  assert.match(turns[2].output, /bestmove/);
  assert.equal(await outputOf(count(starter, ...inputs)), turns.slice(1).map((turn) => `${turn.output}${turn.instructions} instructions\n`).join(''));

  for (const [path, complaint] of [[save('junk'), /\[rejected_/], [engine('unreachable'), /The engine .*unreachable/], [scratchPath('none'), /Cannot read/]]) {
    const program = count(path);
    assert.equal(await program.ended, 1);
    assert.match(program.log, complaint);
  }
});
