// One test's broker, workers, matches and arenas, which all end with it.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect } from 'node:net';
import { join } from 'node:path';
import { Client } from '../server/client.js';
import { CACHE, succeed } from '../support/drydock.js';
import { bundled } from '../support/engines.js';
import { save, scratchPath } from '../support/scratch.js';
import { DRYDOCK, Program, STAND_IN, startBroker } from './processes.ts';

export const SQUIRE = bundled('squire-chess');
export const journalOf = (out) => readFileSync(join(out, 'games.jsonl'), 'utf8');

const matchWords = (games, out, engines = [SQUIRE, SQUIRE]) =>
  ['match', ...engines, '--game', 'chess', '--movetime', 1, '--games', games, '--out', out];

let local;
/** The journal of the first games, of at most 8, when there is no queue. */
export async function localGames(count) {
  const out = scratchPath('local');
  local ??= succeed(matchWords(8, out)).then(() => journalOf(out).split(/(?<=\n)/));
  return (await local).slice(0, count).join('');
}

export class Yard {
  #programs = [];
  #store = scratchPath('store');

  static async open(context, { lease = 1000, flags = [] } = {}) {
    const yard = Object.assign(new Yard(), { lease, flags });
    context.after(() => Promise.all(yard.#programs.map((program) => program.stop())));
    await yard.startBroker();
    return yard;
  }

  async startBroker({ isWiped = false } = {}) {
    if (isWiped) this.#store = scratchPath('store');
    this.broker = await startBroker(this.#store, this.broker?.port, this.flags);
    this.#programs.push(this.broker);
    this.access ??= ['--queue', this.broker.url];
  }

  #start(program, args) {
    this.#programs.push(new Program(program, args, { DRYDOCK_CACHE: CACHE }));
    return this.#programs.at(-1);
  }

  #drydock(...args) {
    return this.#start(DRYDOCK, [...args, ...this.access, '--queue-lease', this.lease, '--json']);
  }

  async worker(name) {
    const worker = this.#drydock('worker', '--name', name, '--jobs', 1, '--quick');
    await worker.says(/"ok":true/);
    return worker;
  }

  /** stand_in.cpp has the modes. */
  async standIn(name, mode, jobs = 1) {
    const worker = this.#start(STAND_IN, [this.broker.url, name, this.lease, jobs, mode]);
    await worker.says(new RegExp(`^${name}$`, 'm'));
    return worker;
  }

  match(games, { audit = 0, out = scratchPath('match'), engines, more = [] } = {}) {
    const match = this.#drydock(...matchWords(games, out, engines), '--audit', audit, ...more);
    const answer = () => match.ended.then(() => JSON.parse(match.stdout));
    async function journal() {
      assert.ok((await answer()).ok, match.log);
      return journalOf(out);
    }
    return Object.assign(match, { out, answer, journal });
  }

  async arena({ audit = 0, data = scratchPath('arena'), ...config } = {}) {
    const file = save(JSON.stringify({ optimise: false, moveTimeMs: 1, visitorGamesPerDay: 0, backgroundNice: 0, ...config }), 'config.json');
    const arena = this.#drydock('serve', '--data', data, '--port', 0, '--preset', 'private', '--config', file, '--audit', audit);
    const [, url] = await arena.says(/"url":"(.*?)"/);
    return Object.assign(arena, { data, api: new Client(url) });
  }

  /** Publishes each `[subject, text]`, as any client of the broker could. */
  async publish(...messages) {
    const socket = connect(this.broker.port, '127.0.0.1');
    await once(socket, 'data');
    const lines = messages.map(([subject, text]) => `PUB ${subject} ${Buffer.byteLength(text)}\r\n${text}\r\n`);
    socket.write(`CONNECT {"verbose":false}\r\n${lines.join('')}PING\r\n`);
    await once(socket, 'data');
    socket.destroy();
  }
}
