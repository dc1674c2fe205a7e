// Measures the reference engines: how often an engine passes the gate, and a link between two.
import { basename, join } from 'node:path';
import { parseArgs } from 'node:util';
import { BUILD, complain, DRYDOCK, execute } from './tools.ts';

const HELP = `Plays engines against the reference engines, one game at a time.

  node bench/reference.ts gate CANDIDATE [OPTION]...
  node bench/reference.ts link ENGINE OPPONENT [OPTION]...

An engine is the name of a built one, such as sentinel-shogi, or the path of a .wasm file.

  --game GAME        chess or shogi [the one in the last engine's name]
  --count N          How many gates, or games of a link [100]
  --movetime MS      [100]
  --seed N           Of the first game; each game after it takes the next [1]
  --drydock PROGRAM  [build/bin/drydock]`;

type Side = 'black' | 'white';

interface GameRecord {
  moves: { charged: number }[];
  result: { winner: Side | null; reason: string };
}

const INSTRUCTIONS_PER_MS = 40e6;
const GATE_SIDES: Side[] = ['black', 'white', 'black'];

const pathOf = (engine: string) =>
  engine.endsWith('.wasm') ? engine : join(BUILD, `share/drydock/engines/${engine}.wasm`);

interface Settings {
  drydock: string;
  game: string;
  movetime: number;
  seed: number;
}

/** The games of one engine against another, counted for the first. */
class Match {
  wins = 0;
  draws = 0;
  losses = 0;
  readonly #engines: [string, string];
  readonly #settings: Settings;
  readonly #reasons = new Map<string, number>();
  readonly #charges: [number[], number[]] = [[], []];

  constructor(engine: string, opponent: string, settings: Settings) {
    this.#engines = [engine, opponent];
    this.#settings = settings;
  }

  get games() {
    return this.wins + this.draws + this.losses;
  }

  play(side: Side): 'wins' | 'draws' | 'losses' {
    const { drydock, game, movetime, seed } = this.#settings;
    const [engine, opponent] = this.#engines;
    const args = ['play', pathOf(engine), '--opponent', pathOf(opponent), '--game', game, '--json',
      '--seed', String(seed + this.games), '--movetime', String(movetime)];
    if (side === 'white') args.push('--second');
    const { moves, result } = JSON.parse(execute({ program: drydock, args }).output) as GameRecord;

    for (const [ply, { charged }] of moves.entries()) {
      this.#charges[(ply % 2 === 0) === (side === 'black') ? 0 : 1].push(charged);
    }
    this.#reasons.set(result.reason, (this.#reasons.get(result.reason) ?? 0) + 1);
    const decided = result.winner === side ? 'wins' : 'losses';
    const outcome = result.winner === null ? 'draws' : decided;
    this[outcome]++;
    return outcome;
  }

  summary(): string {
    const share = (charge: number) =>
      `${(100 * charge / INSTRUCTIONS_PER_MS / this.#settings.movetime).toFixed(2)}%`;
    const usage = (seat: 0 | 1) => {
      const charges = this.#charges[seat];
      const mean = charges.reduce((sum, charge) => sum + charge, 0) / charges.length;
      const most = charges.reduce((one, other) => Math.max(one, other), 0);
      return `${this.#engines[seat]} used ${share(mean)} of a move, and at most ${share(most)}`;
    };
    return [
      `wins, draws and losses: ${[this.wins, this.draws, this.losses].join(', ')}`,
      `endings: ${[...this.#reasons].map(row => row.join(' ')).join(', ')}`,
      usage(0),
      usage(1),
    ].join('\n');
  }
}

function passesGate(match: Match): boolean {
  const winsBefore = match.wins;
  return GATE_SIDES.every(side => match.play(side) !== 'losses') && match.wins > winsBefore;
}

function gates(match: Match, count: number): string {
  const passes = Array.from({ length: count }, () => passesGate(match)).filter(Boolean).length;
  return `passed ${String(passes)} of ${String(count)} gates`;
}

/** The Elo difference, with its 95% margin from the Fisher information. */
function link(match: Match, count: number): string {
  while (match.games < count) match.play(match.games % 2 === 0 ? 'black' : 'white');
  const score = (match.wins + match.draws / 2) / count;
  if (score === 0 || score === 1) return 'one engine won every game, so there is no estimate';
  const scale = 400 / Math.LN10;
  const margin = 1.96 * scale / Math.sqrt(count * score * (1 - score));
  return `${(scale * Math.log(score / (1 - score))).toFixed(0)} ±${margin.toFixed(0)} Elo`;
}

function main() {
  const text = (fallback: string) => ({ type: 'string', default: fallback }) as const;
  const { values, positionals: [command, ...engines] } = parseArgs({
    allowPositionals: true,
    options: {
      game: { type: 'string' },
      count: text('100'),
      movetime: text('100'),
      seed: text('1'),
      drydock: text(DRYDOCK),
      help: { type: 'boolean' },
    },
  });
  if (values.help) return HELP;
  const whole = (name: 'count' | 'movetime' | 'seed') => {
    if (!/^[1-9]\d*$/.test(values[name])) throw new Error(`--${name} takes a positive integer`);
    return Number(values[name]);
  };
  const isGate = command === 'gate' && engines.length === 1;
  if (!isGate && !(command === 'link' && engines.length === 2)) {
    throw new Error('give a command and its engines; see `node bench/reference.ts --help`');
  }
  const game = values.game ?? /chess|shogi/.exec(basename(engines.at(-1) ?? ''))?.[0];
  if (game === undefined) throw new Error('the name does not say which game: give --game');

  const [engine = '', opponent = `squire-${game}`] = engines;
  const match = new Match(engine, opponent,
    { drydock: values.drydock, game, movetime: whole('movetime'), seed: whole('seed') });
  const verdict = (isGate ? gates : link)(match, whole('count'));
  return `${engine} against ${opponent} at ${values.movetime} ms: ${verdict}\n${match.summary()}`;
}

try {
  console.log(main());
} catch (error) {
  complain(error);
}
