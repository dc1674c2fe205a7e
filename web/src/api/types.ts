// The parts of the API's replies that pages read. /openapi.json defines them in full.

export type GameKind = 'chess' | 'shogi';
/** `black` moves first, in chess too. */
export type Side = 'black' | 'white';
export type BySide<Value> = Record<Side, Value>;

export interface Failure {
  code: string;
  message: string;
  hint: string;
}
export interface Explained {
  code: string;
  message: string;
}

export interface Frame {
  /** A FEN or an SFEN. */
  position: string;
  /** The move that led here, in UCI or USI. */
  move: string | null;
  notation: string | null;
  check: boolean;
  /** The first mover's lead in centipawns. */
  material: number;
}

/** From the mover's side. */
export interface Evaluation {
  type: 'cp' | 'mate' | 'mated';
  value: number | null;
}

export interface Cost {
  instructions: number;
  charged: number;
  docking: number;
  timeMs: number;
  memoryBytes: number;
}

/** A person's move has no cost and no search. */
export interface Move extends Partial<Cost> {
  move: string;
  depth?: number | null;
  nodes?: number | null;
  evaluation?: Evaluation | null;
}

export interface Result {
  winner: Side | null;
  reason: string;
}

export interface Fixture extends BySide<string> {
  id: string;
  kind: string;
  game: GameKind;
  startedAt: string;
  /** Only in a game against a person: the side that they played. */
  person?: Side;
}

export interface LiveGame extends Fixture {
  moves: Move[];
  frames: Frame[];
}

export interface FinishedGame extends Fixture, Result {
  endedAt: string;
  plies: number;
  rated: boolean;
  /** Only in a list of one engine's games. */
  result?: 'win' | 'loss' | 'draw' | 'void';
  opponent?: string;
}

export interface GameList {
  games: FinishedGame[];
  next: string | null;
}

export interface GameRecord extends FinishedGame {
  seed: number;
  movetime: number;
  moves: Move[];
}

export interface Engine {
  name: string;
  game: GameKind;
  reference: boolean;
  active: boolean;
  agent: string | null;
  author: string | null;
  authorVerified: boolean;
  registeredAt: string;
}

export interface Tally {
  games: number;
  wins: number;
  draws: number;
  losses: number;
}
export interface Rate {
  rank: number | null;
  rate: number | null;
  error95: number | null;
}

export interface Efficiency {
  unitsPerMove: number | null;
  dockingUnitsPerMove: number | null;
  dockingShare: number | null;
  peakMiB: number | null;
}

export interface SponsorLink {
  name: string;
  /** Whether one of its signs is up. */
  live: boolean;
  since: string;
}

export interface Logo {
  url: string;
  width: number;
  height: number;
  sponsor: string;
}

export interface Row extends Engine, Rate, Tally, Efficiency {
  provisional: boolean;
  logo: Logo | null;
  /** 0 is the anchor's. */
  group: number;
  next: { name: string; diff: number; error95: number } | null;
}

export interface Leaderboard {
  game: GameKind;
  calibrating: boolean;
  anchor: { name: string; rate: number };
  counts: { overall: number };
  fallen: { total: number; first: string | null; perDay: number[] };
  gamesLost: number;
  overall: Row[];
}

export interface Fallen extends Engine {
  no: number;
  fellAt: string;
  reason: 'gate_failed' | 'abnormal_endings';
  record: Tally;
}

export interface Status {
  now: string;
  paused: boolean;
  reason: Explained | null;
  resumesAt: string | null;
  operatorContact: string | null;
  movetime: number;
  engines: number;
  gamesToday: number;
  playing: Fixture[];
  checks: { exhausted: boolean; lines?: number; topTenShare?: number };
}

export interface Rating extends Rate {
  provisional: Explained | null;
  unrated: Explained | null;
}
export interface Retirement {
  reason: string;
  message: string;
  at: string;
  replacedBy: string | null;
}

export interface Gate {
  state: 'pending' | 'passed' | 'failed' | 'exempt';
  baseline: string;
  maxGames: number;
  reason: Explained | null;
  results: FinishedGame[];
}

export interface EngineStatus {
  gate: Gate;
  abnormalEndings: number;
  official: { suspended: boolean; gamesLast24h: number; limit: number | null };
}

export interface Profile extends Engine {
  rawSha256: string;
  bytes: number;
  files: { bytes: number }[];
  license: string;
  rating: Rating;
  record: Tally;
  opponents: (Tally & { name: string })[];
  efficiency: Efficiency;
  recentGames: FinishedGame[];
  retired: Retirement | null;
  humanRecord: Tally;
  sponsor: SponsorLink | null;
  logo: Logo | null;
}

export interface RatingPoint {
  name: string;
  day: string;
  rate: number;
  error95: number | null;
  provisional: boolean;
}

export interface EngineHistory {
  versions: { name: string; registeredAt: string; active: boolean }[];
  points: RatingPoint[];
}

export interface AuthorsEngine extends Rate {
  name: string;
  game: GameKind;
  provisional: boolean;
  line: string | null;
  registeredAt: string;
  active: boolean;
}

export interface Author {
  name: string;
  createdAt: string;
  verified: boolean;
  verifiedPath: { code: 'no_gate_pass' | 'gate_too_recent'; from?: string } | null;
  sponsor: SponsorLink | null;
  engines: AuthorsEngine[];
}

export interface Challenge {
  challenge: string;
  bits: number;
}
export interface Check {
  rawSha256: string;
  files: { path: string; bytes: number }[];
  checksLeftToday: number | null;
}
export interface Registration extends Engine {
  token: string;
}
export interface Whoami {
  name: string;
  verified: boolean;
}
