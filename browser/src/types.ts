// What goes into the core and what comes out. docs/commands.md and docs/records.md have the fields.
import type { BySide, Frame, GameKind, Move, Result, Side } from '../../web/src/api/types.ts';

export type { GameKind, Side };

export type Bytes = Uint8Array<ArrayBuffer>;

export interface Engine {
  name: string;
  wasm: Bytes;
  files: { path: string; bytes: Bytes }[];
}

export interface Problem {
  code: string;
  message: string;
  hint: string;
}

/** A refusal, or a failure that is not the engine's. Programs branch on `code`. */
export class Failure extends Error implements Problem {
  readonly code: string;
  readonly hint: string;

  constructor({ code, message, hint }: Problem) {
    super(message);
    this.code = code;
    this.hint = hint;
  }
}

/** The contract's numbers. Times are in milliseconds. */
export interface Terms {
  maxSeed: number;
  movetime: number;
  maxMovetime: number;
  setupTime: number;
  maxModuleBytes: number;
  maxFileBytes: number;
  maxFiles: number;
  instructionsPerMs: number;
}

export interface Admission {
  limits: Record<string, { used: number; limit: number }>;
  docking: { memoryBytes: number; codeBytes: number; share: number; unitsPerMove: number };
  unsupportedImports: string[];
  warnings: string[];
}

export interface CheckReport extends Admission {
  ok: true;
  rawSha256: string;
  files: { path: string; bytes: number; sha256: string }[];
}

export interface GameSettings {
  game: GameKind;
  seed: number;
  movetime: number;
}

export interface GamePlan extends GameSettings {
  /** Of the author's engine. */
  side: Side;
  /** Whether the report has that engine's turns, and each turn its WASI calls. */
  transcript?: boolean;
  trace?: boolean;
}

export interface Usage {
  instructions: number;
  charged: number;
  memoryBytes: number;
  docking: number;
}

export interface GameRecord extends GameSettings {
  players: BySide<{ name: string; sha256: string }>;
  moves: Move[];
  usage: BySide<Usage>;
  result: Result & { explanation: string };
}

/** A game at its start or after a move; or, with only the record, at its end. */
export interface Progress {
  record: GameRecord;
  frame?: Frame;
  /** For a terminal: the last move's evaluation, depth and time, and the board. */
  summary?: string;
  diagram?: string;
}

/** For people. docs/diagnosis.md has the findings, of which the cause of a loss comes first. */
export interface Diagnosis {
  side: Side;
  isAtFault?: boolean;
  findings: (Problem & { details: string[] })[];
  /** Lines about what it pays its fee for. */
  memory: string[];
  /** The last 4 KiB. */
  stderr: string;
}

export interface Ending {
  /** The record in each format, by extension. */
  files: { json: string } & Record<string, string>;
  score: string;
  /** Why the game is void. Such a game has no diagnosis and no report. */
  failure: Problem | null;
  /** Of the author's engine, and then of its opponent if that was at fault. */
  diagnoses: Diagnosis[];
  /** The JSON of `drydock play`. */
  report?: string;
}

export interface Trials {
  trials: { ok: boolean; fault?: string; move?: string; charged?: number; beforeClock?: number | null }[];
  /** As `drydock check` prints it. */
  diagnosis: object;
  /** For people: one for each trial, and the diagnosis. */
  headings: { title: string; limit: number }[];
  view: Diagnosis;
}

export interface Script {
  seed: number;
  /** Whose random numbers the engine gets. */
  side: Side;
  /** The first is start-up, whose input is empty. */
  turns: { input: string; limit: number }[];
  trace?: boolean;
}

export interface Turn {
  input: string;
  /** Each byte is the Latin-1 character. */
  output: string;
  stderr: string;
  instructions: number | null;
  charged: number | null;
  memoryBytes: number;
  calls?: {
    function: string;
    arguments: number[];
    result: number | null;
    charged: number;
    count: number;
    skipped: number;
    path?: string;
  }[];
}

export interface Transcript {
  turns: Turn[];
  end: 'waiting' | 'timeout' | 'crash' | 'exit';
  cause?: string;
}
