// Puts one program and its scripts before each of the things that must agree with the oracle.
import assert from 'node:assert/strict';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { DRYDOCK, run, succeed } from '../support/drydock.js';
import { save, scratchPath } from '../support/scratch.js';
import { assemble } from '../support/wat.js';
import { codePartOf, playOnV8 } from './host.js';
import { differences, oracleFor } from './oracle.js';

const SHOWN_DIFFERENCES = 12;

export class Trial {
  #text;
  #path;

  /** `makeScripts` may consult the oracle that it is given. */
  constructor(name, text, makeScripts) {
    this.name = name;
    this.#text = text;
    this.engine = assemble(text);
    this.#path = save(this.engine);
    const oracle = oracleFor(this.engine);
    this.scripts = makeScripts(oracle).map((script) => ({ ...script, expected: oracle(script) }));
  }

  /** Through `drydock run`. */
  async runNatively(level) {
    const command = (engine, { movetime }) =>
      `DRYDOCK_CPU_LEVEL=${level} ${DRYDOCK} run ${engine} --json --movetime ${movetime}`;
    await this.#compare(command,
      ({ lines, movetime }) => run(this.#path, lines, { movetime, level }));
  }

  /** Through `drydock instrument`, and then on V8. */
  async runInstrumented() {
    const output = scratchPath('instrumented.wasm');
    await succeed(['instrument', this.#path, '-o', output]);
    const module = new WebAssembly.Module(readFileSync(output));
    await this.#compare((engine) => `the output of ${DRYDOCK} instrument ${engine}`, (script) => {
      const { turns, end, fuel } = playOnV8(module, codePartOf(this.engine), script);
      return { turns, end: end !== 'trap' ? end : fuel < 0 ? 'timeout' : 'crash' };
    });
  }

  async #compare(command, play) {
    for (const [index, script] of this.scripts.entries()) {
      const found = await Promise.try(play, script)
        .then((actual) => differences(script.expected, actual), (error) => [error.message]);
      if (found.length === 0) continue;
      const { engine, input } = this.#keep(index);
      assert.fail([`${this.name} differs from the oracle in ${command(engine, script)} < ${input}`,
        ...found.slice(0, SHOWN_DIFFERENCES)].join('\n  '));
    }
  }

  // Outside the scratch folder, which goes when the tests end.
  #keep(index) {
    const folder = join(tmpdir(), 'drydock-failures', this.name.replaceAll(' ', '-'));
    const { lines, expected } = this.scripts[index];
    mkdirSync(folder, { recursive: true });
    function write(name, content) {
      writeFileSync(join(folder, name), content);
      return join(folder, name);
    }
    write('engine.wat', this.#text);
    write(`expected-${index}.json`, JSON.stringify(expected, null, 2));
    const input = write(`input-${index}.txt`, `${lines.join('\n')}\n`);
    return { engine: write('engine.wasm', this.engine), input };
  }
}
