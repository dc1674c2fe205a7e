// What an operator's tools see of an arena.
import assert from 'node:assert/strict';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { connect, createServer } from 'node:net';
import { until } from '../server/arena.js';
import { variantOf } from '../server/client.js';
import { bundled, scripted } from '../support/engines.js';

export async function freePort() {
  const server = createServer().listen(0, '127.0.0.1');
  await once(server, 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

const SAMPLE = /^([a-z_]+)(\{[a-z_]+="[^"\\\n]*"(?:,[a-z_]+="[^"\\\n]*")*\})? (\d+(?:\.\d+)?(?:e-?\d+)?)$/;

/** Each series' value by its name and labels. The text must keep to the format. */
export async function scrape(port) {
  const response = await fetch(`http://127.0.0.1:${port}/metrics`);
  assert.equal(response.headers.get('Content-Type'), 'text/plain; version=0.0.4; charset=utf-8');
  const [before, ...families] = (await response.text()).split(/^# HELP /m);
  assert.equal(before, '');
  const [values, names] = [{}, new Set()];
  for (const family of families) {
    const [help, typeLine, ...samples] = family.split('\n');
    const [, name, type] = /^# TYPE (\w+) (counter|gauge|histogram)$/.exec(typeLine);
    assert.ok(help.startsWith(`${name} `) && !names.has(name) && samples.pop() === '', family);
    assert.equal(name.endsWith('_total'), type === 'counter', name);
    names.add(name);
    for (const sample of samples) {
      const [, own, labels = '', value] = SAMPLE.exec(sample) ?? assert.fail(sample);
      assert.equal(type === 'histogram' ? own.replace(/_(bucket|sum|count)$/, '') : own, name);
      assert.ok(!(own + labels in values), sample);
      values[own + labels] = Number(value);
    }
  }
  return values;
}

/** A connection that has sent `text`. `heard` is what has come back, and `ended` resolves once it is closed. */
export async function dial(context, url, text) {
  const socket = connect(new URL(url).port, '127.0.0.1').on('error', () => {});
  context.after(() => socket.destroy());
  await once(socket, 'connect');
  socket.write(text);
  socket.on('data', (more) => (socket.heard += more));
  return Object.assign(socket, { heard: '', ended: new Promise((done) => socket.on('close', done)) });
}

/** It then sends a byte now and then, for ever. */
export async function trickle(context, url, text) {
  const socket = await dial(context, url, text);
  const timer = setInterval(() => socket.write('x'), 50);
  return socket.on('close', () => clearInterval(timer));
}

export const ENDLESS_GAMES = { moveTimeMs: 1, targetMargin: 1, gateGames: 1, workers: 1, connections: 16 };

/** Enters `player`, and resolves once it has played an official game. */
export async function startGames(arena) {
  await arena.admin('reference', 'squire-chess', scripted(['uciok\n', 'readyok\n', 'bestmove 0000\n']));
  await arena.register('player', { wasm: variantOf(readFileSync(bundled('sentinel-chess'))) });
  await until(async () => (await arena.get('/api/games')).games.length > 0);
}
