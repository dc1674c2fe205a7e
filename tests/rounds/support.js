// The example's decision model behind a server that a test can break, and a visitor who starts rounds.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { answer } from '../../examples/decision/server.ts';
import { stage, until } from '../server/arena.js';
import { newAddress } from '../server/client.js';
import { personProof } from '../server/visitor.js';
import { scratchPath } from '../support/scratch.js';

export const KEY = 'sk-never.to_be-shown';

class Call {
  at = performance.now();

  constructor(request, body, response) {
    Object.assign(this, { path: request.url, headers: request.headers, body, request: JSON.parse(body), response });
    this.options = this.request.questions.move.criteria;
    this.moves = /Moves so far: (.*)/.exec(this.request.state)[1].split(' ').filter((word) => !/^(\d|none)/.test(word));
  }

  send(status, body, headers) {
    this.response.writeHead(status, headers).end(typeof body === 'string' ? body : JSON.stringify(body));
  }

  /** As the example does. */
  answer = () => this.send(...answer(this.path, this.request));
  choose = (choice, probabilities = { [choice]: 1 }) => this.send(200, { answers: { move: { type: 'choice', choice, probabilities } } });
}

/** `model.behave` gets each call, and may be changed at any time. */
export async function modelServer(context, behave = (call) => call.answer(), certificate) {
  const model = { calls: [], behave };
  const listen = async (request, response) => {
    const body = await text(request).catch(() => null);
    if (body === null) return;
    model.calls.push(new Call(request, body, response));
    model.behave(model.calls.at(-1));
  };
  const server = (certificate ? createSecureServer(certificate, listen) : createServer(listen)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  context.after(() => server.close().closeAllConnections());
  model.origin = `http${certificate ? 's' : ''}://127.0.0.1:${server.address().port}`;
  return Object.assign(model, { url: `${model.origin}/v1/systemone` });
}

export const hang = () => {};

/** A folder in the Lichess list's form. Each line is its own name. */
export function listOf(...lines) {
  const folder = scratchPath('openings');
  mkdirSync(folder);
  writeFileSync(join(folder, 'a.tsv'), ['eco\tname\tpgn', ...lines.map((line) => `A00\t${line}\t${line}`)].join('\n'));
  return folder;
}
export const FIRST_MOVES = listOf(...'a3 a4 b3 b4 c3 c4 d3 d4 e3 e4 f3 f4 g3 g4 h3 h4 Na3 Nc3 Nf3 Nh3'.split(' '));
/** White mates at once, whoever plays it. */
export const SCHOLARS = 'e4 e5 Bc4 Nc6 Qh5 Nf6';

export const model = (name) => ({ kind: 'model', name });
export const engine = (name) => ({ kind: 'engine', name });

/** Has the models `one` and `other`, as its two providers would, unless `config` has others. */
export async function stageForRounds(context, behave, config = {}, isReal = false) {
  const server = await modelServer(context, behave);
  const { one, other, ...rest } = config;
  const arena = await stage(context, {
    personPowBits: 4, roundRetryMs: 1, roundOpenings: FIRST_MOVES,
    roundModels: [{ name: 'one', url: server.url, ...one }, { name: 'other', url: `${server.origin}/v1/evaluate`, ...other }],
    ...rest,
  }, isReal);
  return [arena, server];
}

/** It keeps its cookie, as a browser does. */
export class Browser {
  constructor(arena, from = newAddress()) {
    Object.assign(this, { arena, from });
  }

  async call(method, path, body) {
    const reply = await this.arena.call(method, path, { from: this.from, headers: { Cookie: `theme=dark; ${this.cookie}` }, body: JSON.stringify(body) });
    this.cookie = reply.headers.get('Set-Cookie')?.split(';')[0] ?? this.cookie;
    return reply;
  }

  lobby = () => this.call('GET', '/api/rounds/lobby');

  async ask(games = 2, players = [model('one'), model('other')], proof) {
    return this.call('POST', '/api/rounds', { players, games, proof: proof ?? await personProof(this.arena) });
  }

  async start(...args) {
    const round = await this.ask(...args);
    assert.equal(round.http, 201, JSON.stringify(round));
    return round;
  }
}

export const startRound = (arena, ...args) => new Browser(arena).start(...args);
export const roundOf = (arena, { id }) => arena.get(`/api/rounds/${id}`);
export const gameOf = (arena, { id }, number) => arena.get(`/api/rounds/${id}/games/${number}`);

export function roundWhen(arena, round, holds) {
  return until(async () => {
    const now = await roundOf(arena, round);
    return holds(now) && now;
  });
}
export const finished = (arena, round) => roundWhen(arena, round, ({ state }) => state === 'finished');
