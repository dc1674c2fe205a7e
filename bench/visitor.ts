// How long a visitor waits for an engine's move, from sending their own until they have the answer.

import { hash } from 'node:crypto';
import { setTimeout } from 'node:timers/promises';

interface Visit {
  id: string;
  token?: string;
  waiting: unknown;
  result: unknown;
  legalMoves: string[];
  moves: unknown[];
}

export async function call<Reply>(url: string, token = '', body?: object): Promise<Reply> {
  const headers = { Authorization: `Bearer ${token}` };
  const response = await fetch(url, { method: body ? 'POST' : 'GET', body: JSON.stringify(body), headers });
  if (!response.ok) throw new Error(await response.text());
  return (await response.json()) as Reply;
}

export async function personProof(origin: string): Promise<string> {
  const { challenge, bits } = await call<{ challenge: string; bits: number }>(`${origin}/api/human/check`);
  let counter = 0;
  while (Math.clz32(parseInt(hash('sha256', `${challenge}:${counter}`).slice(0, 8), 16)) < bits) counter++;
  return `${challenge}:${counter}`;
}

/** In milliseconds, least first. The visitor moves at random. */
export async function visitorWaits(origin: string, engine: string, count: number): Promise<number[]> {
  const api = `${origin}/api/human`;
  const waits: number[] = [];
  while (waits.length < count) {
    let visit = await call<Visit>(`${api}/games`, '', { engine, side: 'black', proof: await personProof(origin) });
    const [url, token] = [`${api}/games/${visit.id}`, visit.token];
    while (!visit.result && waits.length < count) {
      const move = visit.legalMoves[Math.floor(Math.random() * visit.legalMoves.length)];
      const start = performance.now();
      visit = await call<Visit>(`${url}/moves`, token, { ply: visit.moves.length, move });
      while (visit.waiting) visit = await call<Visit>(`${url}?wait=true`, token);
      waits.push(performance.now() - start);
    }
  }
  return waits.sort((a, b) => a - b);
}

export async function untilCompiled(origin: string, engine: string): Promise<void> {
  while ((await call<{ build: string }>(`${origin}/api/engines/${engine}/status`)).build !== 'compiled')
    await setTimeout(200);
}

export async function gamesPlayed(origin: string): Promise<number> {
  return (await call<{ gamesToday: number }>(`${origin}/api/status`)).gamesToday;
}
