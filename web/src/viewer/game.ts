// A game as the viewer takes it, and how its moves and its ending are put in words.
import type { BySide, Evaluation, Frame, GameKind, Move, Result, Side } from '../api/types.ts';
import { readPosition } from '../board/position.ts';
import { h } from '../ui/dom.ts';
import { opponentOf, SIDE_NAMES } from '../ui/format.ts';

export interface ViewedGame {
  game: GameKind;
  /** A name links to `href`, if there is one. */
  players: BySide<{ name: string; href?: string }>;
  /** Move N leads to frame N + 1. */
  moves: Move[];
  frames: Frame[];
  /** Missing while the game goes on. */
  result?: Result | null;
}

/** The side that made the move which leads to frame `ply`. */
export function moverOf({ game, frames }: ViewedGame, ply: number): Side {
  const first = readPosition(game, frames[0]?.position.replace(/^\S+/, '') ?? '').turn;
  return ply % 2 === 1 ? first : opponentOf(first);
}

/** As chess and shogi players number a move: `12.`, `12…` or `23.`. */
export function moveNumber(viewed: ViewedGame, ply: number): string {
  const isFirst = moverOf(viewed, ply) === 'black';
  if (viewed.game === 'shogi') return `${ply}.`;
  return `${Math.ceil((ply + (moverOf(viewed, 1) === 'black' ? 0 : 1)) / 2)}${isFirst ? '.' : '…'}`;
}

/** A shogi move begins with its mover's mark, which stage.css keeps black or white on any background. */
export function moveText(viewed: ViewedGame, ply: number): HTMLElement {
  const [{ notation, move } = {}, mover, isShogi] = [viewed.frames[ply], moverOf(viewed, ply), viewed.game === 'shogi'];
  const mark = isShogi && h('span', { class: 'mover' }, mover === 'black' ? '▲' : '△');
  return h('span', { lang: isShogi && 'ja' }, mark, notation ?? move);
}

/** In pawns for the first mover, or infinite for a mate. */
export function leadOf({ type, value }: Evaluation, mover: Side): number {
  const forMover = type === 'cp' ? (value ?? 0) / 100 : type === 'mate' ? Infinity : -Infinity;
  return mover === 'black' ? forMover : -forMover;
}

export const signed = (value: number, decimals: number) =>
  `${value < 0 ? '−' : value > 0 ? '+' : ''}${Math.abs(value).toFixed(decimals)}`;

export function evaluationText(evaluation: Evaluation, mover: Side): string {
  const lead = leadOf(evaluation, mover);
  return evaluation.type === 'cp' ? signed(lead, 2) : `${lead < 0 ? '−' : '+'}M${evaluation.value ?? ''}`;
}

const REASONS: Record<string, string> = {
  checkmate: 'checkmate',
  stalemate: 'stalemate',
  insufficient_material: 'insufficient material',
  repetition: 'repetition',
  fifty_moves: 'the fifty-move rule',
  max_moves: 'the move limit',
  perpetual_check: 'perpetual check',
  declaration: 'declaration',
  illegal_declaration: 'an illegal declaration',
  illegal_move: 'an illegal move',
  resign: 'resignation',
  timeout: 'timeout',
  crash: 'a crash',
  no_handshake: 'a failed handshake',
  void: 'a fault of the arena',
};

export const reasonText = (reason: string) => REASONS[reason] ?? reason.replaceAll('_', ' ');

export function scoreText({ winner, reason }: Result): string {
  if (reason === 'void') return 'Void';
  return winner === null ? '½–½' : winner === 'black' ? '1–0' : '0–1';
}

export function resultText(
  { game, players }: Pick<ViewedGame, 'game' | 'players'>,
  { winner, reason }: Result,
): string {
  if (reason === 'void') return 'Void: the arena could not finish this game';
  if (winner === null) return `Drawn by ${reasonText(reason)}`;
  return `${players[winner].name} (${SIDE_NAMES[game][winner]}) won by ${reasonText(reason)}`;
}
