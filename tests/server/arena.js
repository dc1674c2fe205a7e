// Arenas for tests: the real command, and one whose clock and games a test decides.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, resolve } from 'node:path';
import { createInterface } from 'node:readline';
import { setTimeout } from 'node:timers/promises';
import { DRYDOCK, drydockJson } from '../support/drydock.js';
import { save, scratchPath } from '../support/scratch.js';
import { Client } from './client.js';

export const [SECOND, MINUTE, HOUR, DAY] = [1000, 60_000, 3_600_000, 86_400_000];
/** Noon, UTC. */
export const START = Date.parse('2030-03-01T12:00:00Z');

export const UNPACED = { gameIntervalSeconds: 0, gamesPerHour: null, engineGamesPerDay: null, pairGamesPerDay: null };

class Running extends Client {
  #lines;
  log = '';

  start(program, args) {
    this.child = spawn(program, args);
    this.child.stderr.on('data', (text) => (this.log += text));
    this.#lines = createInterface(this.child.stdout)[Symbol.asyncIterator]();
  }

  async nextLine() {
    const { value } = await this.#lines.next();
    assert.ok(value, this.log);
    return JSON.parse(value);
  }

  /** Resolves to its exit status. */
  async stop(signal = 'SIGKILL') {
    if (this.child.kill(signal)) await once(this.child, 'exit');
    return this.child.exitCode;
  }

  admin(...args) {
    return drydockJson(['admin', '--data', this.data, ...args]);
  }
}

// Reference engines are then compiled only when a test needs them, and games keep pace with other tests.
const QUIET = { visitorGamesPerDay: 0, backgroundNice: 0 };

/** `drydock serve --preset private`, with quick builds and short moves. */
export async function serve(context, config = {}, data = scratchPath('arena')) {
  const arena = Object.assign(new Running(), { data });
  const file = save(JSON.stringify({ optimise: false, moveTimeMs: 2, ...QUIET, ...config }), 'config.json');
  arena.start(DRYDOCK, ['serve', '--data', data, '--port', 0, '--preset', 'private', '--config', file, '--json']);
  context.after(() => arena.stop());
  const opened = await arena.nextLine();
  assert.ok(opened.url, JSON.stringify(opened));
  return Object.assign(arena, { url: opened.url });
}

class Staged extends Running {
  data = scratchPath('arena');
  site = `${this.data}.site`;
  time = START;
  /** The games that have started and not finished. */
  jobs = [];
  /** The moves against people that an engine is thinking about. */
  turns = [];

  async open(config = this.config, isReal = false) {
    this.config = config;
    this.start(resolve(DRYDOCK, '../../tests/arena_host'), [this.data, JSON.stringify(config), this.time, ...isReal ? ['real'] : []]);
    await this.tell({});
    return this;
  }

  async tell(command = {}) {
    this.child.stdin.write(`${JSON.stringify(command)}\n`);
    const { port, jobs, turns } = await this.nextLine();
    Object.assign(this, { url: `http://127.0.0.1:${port}`, jobs, turns });
    return jobs;
  }

  putOnSite(name, text = name) {
    mkdirSync(dirname(resolve(this.site, name)), { recursive: true });
    writeFileSync(resolve(this.site, name), text);
  }

  wait(span) {
    return this.tell({ time: (this.time += span) });
  }

  async admin(...args) {
    const answer = await super.admin(...args);
    await this.tell();
    return answer;
  }

  /** `winner` is an engine's name, or null for a draw. */
  finish(job, winner, more = {}) {
    const side = ['black', 'white'].find((one) => job[one] === winner);
    return this.tell({ finish: job.id, winner: side, reason: side ? 'checkmate' : 'repetition', ...more });
  }

  async jobOf(name) {
    return (await this.tell()).find((job) => job.black === name || job.white === name);
  }

  /** Plays up to `count` games, whose winners `judge` names, and returns them. */
  async play(count, judge) {
    const played = [];
    for (await this.tell(); played.length < count && this.jobs.length > 0;) {
      played.push(this.jobs[0]);
      await this.finish(this.jobs[0], ...[judge(this.jobs[0], played.length)].flat());
    }
    return played;
  }

  /** Registers an engine and wins its gate. Official games in the way are drawn. */
  async enter(name, options) {
    const registration = await this.register(name, options);
    while ((await this.status(name)).gate.state === 'pending') {
      const played = await this.play(1, ({ black, white }) =>
        [black, white].includes(name) && /squire/.test(black + white) ? name : null);
      assert.equal(played.length, 1, `${name} is stuck at the gate`);
    }
    return registration;
  }
}

/** The contract's limits, but for an easy proof and no look-alikes, unless `config` says otherwise. */
export async function stage(context, config = {}, isReal = false) {
  const arena = new Staged();
  context.after(() => arena.stop());
  return arena.open({
    workers: 1, connections: 32, powBits: 4, lookAlikeSeconds: 0, trustedProxies: ['127.0.0.0/8'], ...QUIET, ...config,
  }, isReal);
}

export async function until(look) {
  for (let tries = 0; tries < 3000; tries++, await setTimeout(50)) {
    const found = await look();
    if (found) return found;
  }
  assert.fail(`it never came about: ${look}`);
}
