// UCI and USI as the benchmark uses them: finding the game, timing searches and choosing a depth.
import { type Ask, converse } from './conversation.ts';
import type { Game } from './positions.ts';
import { type Command, secondsSince } from './tools.ts';

const PROTOCOLS = { chess: 'uci', shogi: 'usi' };
const HANDSHAKE_MS = 10_000;
const MAX_DEPTH = 64;

export interface Search {
  move: string;
  nodes: number;
  seconds: number;
  /** As `performance.now()` gives it. */
  endedAt: number;
}

export interface Work {
  game: Game;
  positions: string[];
  depth: number;
}

export const total = (searches: Search[], field: 'nodes' | 'seconds') =>
  searches.reduce((sum, search) => sum + search[field], 0);

/** An engine that answers both handshakes plays shogi only if `name` says so. */
export async function gameOf(name: string, command: Command): Promise<Game> {
  const games: Game[] = /shogi/i.test(name) ? ['shogi', 'chess'] : ['chess', 'shogi'];
  let failure = '';
  for (const game of games) {
    const hello = PROTOCOLS[game];
    // Both protocols have `isready`, so a refusal is heard without waiting.
    const greet = (ask: Ask) => ask([hello, 'isready'], /^readyok$/, HANDSHAKE_MS);
    try {
      if ((await converse(command, greet)).includes(`${hello}ok`)) return game;
    } catch (error) {
      failure = `: ${(error as Error).message}`;
    }
  }
  throw new Error(`it answers neither uci nor usi${failure}`);
}

async function timeSearch(ask: Ask, position: string, depth: number): Promise<Search> {
  await ask([position, 'isready'], /^readyok$/);
  const start = performance.now();
  const lines = await ask([`go depth ${depth}`], /^bestmove\b/);
  const seconds = secondsSince(start);
  const nodes = lines.map((line) => /^info (?!string).*?\bnodes (\d+)/.exec(line)?.[1])
    .findLast((count) => count !== undefined);
  if (nodes === undefined) throw new Error(`"go depth ${depth}" printed no "info … nodes"`);
  const move = lines.at(-1)?.split(/\s+/)[1] ?? '';
  return { move, nodes: Number(nodes), seconds, endedAt: performance.now() };
}

/** Searches each position in turn in a new process, so that every run starts with empty tables. */
export function runSearches(command: Command, { game, positions, depth }: Work): Promise<Search[]> {
  return converse(command, async (ask) => {
    const hello = PROTOCOLS[game];
    await ask([hello], new RegExp(`^${hello}ok$`));
    await ask(['isready', `${hello}newgame`], /^readyok$/);
    const searches = [];
    for (const position of positions) searches.push(await timeSearch(ask, position, depth));
    return searches;
  });
}

/** The depth at which all the positions together take nearest to `seconds`, as a ratio. */
export async function depthFor(seconds: number, command: Command, work: Omit<Work, 'depth'>) {
  let shallower = 0;
  for (let depth = 1; depth < MAX_DEPTH; depth++) {
    const taken = total(await runSearches(command, { ...work, depth }), 'seconds');
    if (taken >= seconds) return taken / seconds > seconds / shallower ? depth - 1 : depth;
    shallower = taken;
  }
  throw new Error(`no depth takes ${seconds} s; does it understand "go depth"?`);
}
