// Reads the suite's .wast scripts into commands, and gathers the commands of each module.
import { execFileSync } from 'node:child_process';
import { globSync, mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode } from '../support/module.js';
import { scratchPath } from '../support/scratch.js';
import { FEATURES } from '../support/wat.js';

/** Commands whose module is valid, whatever else is wrong with it. */
export const VALID = ['module', 'assert_uninstantiable', 'assert_unlinkable'];

function readScript(suite, name) {
  const folder = scratchPath('script');
  const json = join(folder, 'script.json');
  mkdirSync(folder);
  execFileSync('wast2json', [...FEATURES, join(suite, name), '-o', json]);
  const commands = JSON.parse(readFileSync(json)).commands.map((command) => ({
    ...command,
    where: `${name}:${command.line}`,
    path: command.filename && join(folder, command.filename),
  }));
  return { name, commands };
}

/** Each `{name, commands}`. A command is wast2json's, with `where` and its module's `path`. */
export const readScripts = (suite) =>
  globSync('**/*.wast', { cwd: suite }).sort().map((name) => readScript(suite, name));

/**
 * Each `{script, command, module, actions, linked}`: a module that the script instantiates, and
 * the commands that act on it. `linked` holds those that came after another module imported from
 * it, and so may see that module's doing.
 */
export function instancesOf({ name: script, commands }) {
  const instances = [];
  const named = new Map();
  const registered = new Map();
  const shared = new Set();
  for (const command of commands) {
    if (command.type === 'register') registered.set(command.as, named.get(command.name));
    if (command.action) {
      const instance = named.get(command.action.module);
      (shared.has(instance) ? instance.linked : instance.actions).push(command);
    }
    if (command.type === 'module' || command.type === 'assert_uninstantiable') {
      const module = decode(readFileSync(command.path));
      const instance = { script, command, module, actions: [], linked: [] };
      instances.push(instance);
      for (const { from } of module.imports) shared.add(registered.get(from));
      // A command that names no module means the latest.
      if (command.type === 'module') named.set(command.name, instance).set(undefined, instance);
    }
  }
  return instances;
}
