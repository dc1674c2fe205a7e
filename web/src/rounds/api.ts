// The replies about rounds. Here `white` is the colour of the pieces, and a `Seat` is one of the two players.
import { get, path } from '../api/client.ts';
import type { Frame, Move, Tally } from '../api/types.ts';

export interface Player {
  kind: 'model' | 'engine';
  name: string;
}
export type Players = [Player, Player];
export type Seat = 0 | 1;

export interface Lobby {
  /** False when the arena has no model. */
  open: boolean;
  pause: string | null;
  players: (Player & { rate: number | null })[];
  gamesRunning: number;
  gamesAtOnce: number;
  roundsWaiting: number;
  mostGames: number;
  gamesLeft: number | null;
  yourRound: string | null;
}

/** From the side of the first player. */
export interface Score extends Tally {
  asWhite: Tally;
  asBlack: Tally;
  score: number | null;
  /** Null at a score of 0 or 1. */
  elo: number | null;
  /** Null is no bound on that side. */
  eloLow: number | null;
  eloHigh: number | null;
}
export interface Pair extends Score {
  players: Players;
}

export interface Setup {
  request: { version: string; sha256: string; question: string };
  openings: { source: 'lichess' | 'pgn-extract'; count: number; seed: number; sha256: string; counter: number } | null;
  maxPlies: number;
  retries: number;
  engineMoveTimeMs: number;
  keepDays: number;
}

export interface RoundSummary {
  id: string;
  state: 'waiting' | 'playing' | 'finished' | 'stopped';
  /** While it waits, the rounds before it in line. */
  ahead: number | null;
  players: Players;
  size: number;
  gamesStopped: number;
  tally: Score;
  createdAt: string;
  endedAt: string | null;
}
export interface Rounds {
  rounds: RoundSummary[];
  next: string | null;
}
export interface Round extends RoundSummary {
  games: RoundBoard[];
}

/** The move that a model chose comes first. */
export type Candidates = { notation: string; probability: number }[];
export type StopCause = 'model_failed' | 'engine_left' | 'arena_failed' | 'restart';

export interface RoundBoard {
  number: number;
  white: Seat;
  opening: { eco: string; name: string; plies: number; addedPlies: number };
  plies: number;
  frame: Frame;
  /** Each player's latest. */
  decisions: ({ ply: number; candidates: Candidates } | null)[];
  /** For the move that is awaited. */
  failedCalls: number;
  result: { winner: Seat | null; reason: string; stopCause: StopCause | null } | null;
}

export interface RoundGame extends RoundBoard {
  players: Players;
  request: string;
  counted: boolean;
  moves: (Move & { by: 'opening' | 'forced' | 'model' | 'engine'; candidates: Candidates })[];
  frames: Frame[];
  pgn: string | null;
}

export const isUnderWay = ({ state }: RoundSummary) => state === 'waiting' || state === 'playing';

export const roundPath = (id: string) => path`/rounds/${id}`;
export const boardPath = (id: string, number: number) => path`/rounds/${id}?game=${number}`;

export const readLobby = () => get<Lobby>('/api/rounds/lobby');
export const readRound = (id: string) => get<Round>(path`/api/rounds/${id}`);
export const readGame = (id: string, number: string) => get<RoundGame>(path`/api/rounds/${id}/games/${number}`);
