// Every command and option, with its help. They are those of `drydock`.
import { parseArgs } from 'node:util';
import { Failure, type GameKind, type Side, type Terms } from '../src/types.ts';
import { inQuotes, printable } from './console.ts';

interface Option {
  /** How its value is written; a flag has none. */
  value?: string;
  help: string;
  repeats?: boolean;
}

const OPTIONS = {
  opponent: { value: 'WASM', help: 'The other engine; by default, starter' },
  game: { value: 'chess|shogi', help: 'The game' },
  seed: { value: 'N', help: 'Seeds random numbers: the same seed gives the same game' },
  movetime: { value: 'MS', help: 'Virtual time for a move; by default that of --server, or 100' },
  second: { help: 'Let the engine be the side that moves second' },
  file: { value: 'PATH=LOCAL', help: 'Let the engine read the file LOCAL as PATH; repeatable', repeats: true },
  'opponent-file': { value: 'PATH=LOCAL', help: 'The same for the opponent', repeats: true },
  record: {
    value: 'FILE',
    help: 'Save the game as .json, .pgn (chess), .kif or .csa (shogi); repeatable',
    repeats: true,
  },
  transcript: { help: "Show each of the engine's turns after the game" },
  trace: { help: 'Show each turn with its WASI calls' },
  server: { value: 'URL', help: "The arena's address. It is never sent the engine" },
  'challenge-only': { help: 'Skip the work, as a Verified author may' },
  name: { value: 'NAME', help: "The engine's name in the arena" },
  pow: { value: 'VALUE', help: "The registration's X-Arena-Pow" },
  key: { value: 'FILE', help: 'The author key; by default author.key, which sign makes if need be' },
  parent: { value: 'NAME', help: 'The version that it replaces' },
  author: { value: 'NAME', help: "The name of the key's author" },
  json: { help: 'Print one JSON value, for failures too' },
  help: { help: 'Print this' },
} satisfies Record<string, Option>;

type OptionName = keyof typeof OPTIONS;

const OPERANDS = {
  ENGINE: { missing: 'An engine is needed', help: 'A .wasm file, or starter' },
  CODE: { missing: 'A code is needed', help: "The one-time code from the sponsor's portal" },
};

interface Command {
  summary: string;
  operand?: keyof typeof OPERANDS;
  needs?: OptionName[];
  takes: OptionName[];
  note: string;
  example: string;
}

const COMMANDS = {
  check: {
    summary: 'Tell whether the arena takes an engine, and how near each limit it is',
    operand: 'ENGINE',
    takes: ['file', 'game', 'seed', 'movetime', 'server'],
    note: "It is the arena's own check, with no daily limit. With --game it also tries the engine, and explains what would make it lose.",
    example: 'check engine.wasm --file eval/nn.bin=nets/v7.bin',
  },
  play: {
    summary: "Play one game, with the arena's referee and clock",
    operand: 'ENGINE',
    takes: [
      'opponent',
      'game',
      'seed',
      'movetime',
      'second',
      'file',
      'opponent-file',
      'record',
      'transcript',
      'trace',
      'server',
    ],
    note: 'By default the game is the first whose handshake the engine answers, and the seed is drawn and shown.',
    example: 'play engine.wasm --seed 7 --record game.pgn',
  },
  run: {
    summary: 'Give an engine each line of standard input as a turn, and count its instructions',
    operand: 'ENGINE',
    takes: ['game', 'seed', 'movetime', 'second', 'file', 'trace', 'server'],
    note: 'It reads all of its input first. A position line goes with the line after it. The seed is 0 by default.',
    example: 'run engine.wasm < lines.txt',
  },
  pow: {
    summary: 'Print a solved X-Arena-Pow for one registration',
    needs: ['server'],
    takes: ['challenge-only'],
    note: 'It takes a few seconds, and is good for ten minutes.',
    example: 'pow --server https://arena.example.org',
  },
  sign: {
    summary: 'Print the X-Arena-Author of a registration',
    operand: 'ENGINE',
    needs: ['game', 'name', 'pow'],
    takes: ['file', 'key', 'parent', 'server'],
    note: 'Register with the same module, files, game, name, parent and X-Arena-Pow.',
    example: 'sign engine.wasm --game chess --name first-try --pow "$POW"',
  },
  'link-sponsor': {
    summary: "Link the key's author to the sponsor that issued a code",
    operand: 'CODE',
    needs: ['server'],
    takes: ['key'],
    note: 'The link is public, and lets the sponsor put its logo beside your engines. A code works once.',
    example: 'link-sponsor CODE --server https://arena.example.org',
  },
  'unlink-sponsor': {
    summary: "End an author's link to a sponsor",
    needs: ['author', 'server'],
    takes: ['key'],
    note: "It removes the sponsor's logos from the author's engines.",
    example: 'unlink-sponsor --author ada --server https://arena.example.org',
  },
} satisfies Record<string, Command>;

export type CommandName = keyof typeof COMMANDS;

const isCommand = (word: string): word is CommandName => Object.hasOwn(COMMANDS, word);

export const wrongUsage = (message: string, command?: CommandName) =>
  new Failure({ code: 'usage', message, hint: `See \`node arena.mjs ${command ? `${command} ` : ''}--help\`.` });

const optionsOf = ({ needs = [], takes }: Command) => [...needs, ...takes, 'json', 'help'] as OptionName[];
const spellingOf = (name: OptionName) => `--${name} ${(OPTIONS[name] as Option).value ?? ''}`.trimEnd();

export function helpFor(name?: CommandName): string {
  if (!name) {
    return [
      "Checks, plays and signs WebAssembly chess and shogi engines with the arena's own code.",
      '',
      'Usage: node arena.mjs COMMAND [OPTIONS]',
      '',
      ...Object.entries(COMMANDS).map(([command, { summary }]) => `  ${command.padEnd(16)}${summary}`),
      '',
      'The exit status is 0 when done (a lost game too), 1 when refused or failed, and 2 for wrong usage.',
      'Try `node arena.mjs play starter`, or `node arena.mjs COMMAND --help`.',
    ].join('\n');
  }
  const command: Command = COMMANDS[name];
  const rows = optionsOf(command).map((option) => [spellingOf(option), OPTIONS[option].help]);
  if (command.operand) rows.unshift([command.operand, OPERANDS[command.operand].help]);
  const usage = [name, ...(command.operand ? [command.operand] : []), ...(command.needs ?? []).map(spellingOf)];
  return [
    `${command.summary}.`,
    command.note,
    '',
    `Usage: node arena.mjs ${usage.join(' ')} [OPTIONS]`,
    '',
    ...rows.map(([spelling, help]) => `  ${spelling!.padEnd(28)}${help}`),
    '',
    `Example: node arena.mjs ${command.example}`,
  ].join('\n');
}

/** A command's words. Reading one that is wrong throws the `usage` failure. */
export class Arguments {
  readonly command: CommandName;
  /** The engine, or the code. */
  readonly operand: string;
  readonly #given = new Map<OptionName, string[]>();

  constructor([name = '', ...words]: string[]) {
    if (!isCommand(name))
      throw wrongUsage(/^(-|$)/.test(name) ? 'A command is needed' : `${inQuotes(name)} is not a command`);
    this.command = name;
    const command: Command = COMMANDS[name];
    const known = optionsOf(command);
    const options = Object.fromEntries(
      known.map((option) => [option, { type: 'value' in OPTIONS[option] ? 'string' : 'boolean' } as const]),
    );
    const { tokens, positionals } = parseArgs({
      args: words,
      options: { ...options, help: { type: 'boolean', short: 'h' } },
      strict: false,
      tokens: true,
    });
    for (const token of tokens) if (token.kind === 'option') this.#add(known, token.name as OptionName, token.value);
    this.operand = positionals[0] ?? '';
    if (this.has('help')) return;

    const extra = positionals[command.operand ? 1 : 0];
    if (extra !== undefined) throw this.#wrong(`${inQuotes(extra)} was not expected`);
    if (command.operand && positionals.length === 0) throw this.#wrong(OPERANDS[command.operand].missing);
    for (const option of command.needs ?? []) {
      if (!this.has(option)) throw this.#wrong(`--${option} is needed`);
      // As when it is a shell's variable, and the command that was to set that has failed.
      if (!this.text(option)?.trim()) throw this.#wrong(`--${option} is empty`);
    }
  }

  has(option: OptionName): boolean {
    return this.#given.has(option);
  }

  all(option: OptionName): string[] {
    return this.#given.get(option) ?? [];
  }

  text(option: OptionName): string | undefined {
    return this.all(option)[0];
  }

  game(): GameKind | undefined {
    const game = this.text('game')?.toLowerCase();
    if (game === undefined || game === 'chess' || game === 'shogi') return game;
    throw this.#wrong(`--game: ${inQuotes(game)} is not chess or shogi`);
  }

  side(): Side {
    return this.has('second') ? 'white' : 'black';
  }

  server(): string {
    const url = (this.text('server') ?? '').replace(/\/+$/, '');
    if (/^https?:\/\/[\w.:[\]-]+$/.test(url) && URL.canParse(url)) return url;
    throw new Failure({
      code: 'usage',
      message: `${inQuotes(url)} is not an arena's address`,
      hint: 'Write it like http://127.0.0.1:8080, with no path.',
    });
  }

  seed(terms: Terms): number | undefined {
    return this.#number('seed', 0, terms.maxSeed);
  }

  movetime(terms: Terms): number {
    return this.#number('movetime', 1, terms.maxMovetime) ?? terms.movetime;
  }

  files(option: 'file' | 'opponent-file'): { path: string; local: string }[] {
    return this.all(option).map((pair) => {
      const equals = pair.indexOf('=');
      if (equals < 0) throw this.#wrong(`--${option}: ${inQuotes(pair)} is not PATH=LOCAL`);
      return { path: pair.slice(0, equals), local: pair.slice(equals + 1) };
    });
  }

  #add(known: OptionName[], name: OptionName, value: string | undefined): void {
    if (!known.includes(name))
      throw this.#wrong(`${printable(name.length > 1 ? `--${name}` : `-${name}`)} is not an option of ${this.command}`);
    const option: Option = OPTIONS[name];
    if (option.value && (value === undefined || known.some((other) => value === `--${other}`)))
      throw this.#wrong(`--${name} needs ${option.value}`);
    if (!option.value && value !== undefined) throw this.#wrong(`--${name} takes no value`);
    if (option.value && !option.repeats && this.has(name)) throw this.#wrong(`--${name} is given twice`);
    this.#given.set(name, [...this.all(name), value ?? '']);
  }

  #number(option: OptionName, least: number, most: number): number | undefined {
    const text = this.text(option);
    if (text === undefined) return undefined;
    if (/^\d+$/.test(text) && Number(text) >= least && Number(text) <= most) return Number(text);
    throw this.#wrong(`--${option}: ${inQuotes(text)} is not a whole number from ${least} to ${most}`);
  }

  #wrong(message: string): Failure {
    return wrongUsage(message, this.command);
  }
}
