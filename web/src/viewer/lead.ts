// Who leads, as a share of a scale, and as a bar for spectators.
import type { GameKind } from '../api/types.ts';
import { h } from '../ui/dom.ts';
import { SIDE_NAMES } from '../ui/format.ts';
import { evaluationText, leadOf, moverOf, signed, type ViewedGame } from './game.ts';

/** The lead, in pawns, that is drawn halfway to the edge. Shogi's swing further. */
export const HALFWAY = { chess: 3, shogi: 8 };

/** From 0 to 1, for the first mover. An arctangent keeps small leads apart, and a mate on the scale. */
export const shareOf = (game: GameKind, pawns: number) => 0.5 + Math.atan(pawns / HALFWAY[game]) / Math.PI;

/** By the last mover's evaluation, or by material when it gave none. */
export function leadBar(viewed: ViewedGame, ply: number): HTMLElement {
  const [evaluation, mover] = [viewed.moves[ply - 1]?.evaluation, moverOf(viewed, ply)];
  const pawns = evaluation ? leadOf(evaluation, mover) : (viewed.frames[ply]?.material ?? 0) / 100;
  const [measure, text] = evaluation ? ['Evaluation', evaluationText(evaluation, mover)] : ['Material', signed(pawns, 0)];
  const bar = h('span', { class: 'lead-bar', 'aria-hidden': 'true' });
  bar.style.setProperty('--share', `${100 * shareOf(viewed.game, pawns)}%`);
  return h('p', { class: 'lead small muted' }, bar, `${measure} ${text} for ${SIDE_NAMES[viewed.game].black}`);
}
