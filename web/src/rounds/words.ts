// Rounds, their scores and their games, as people read them.
import type { Frame, Move, Tally } from '../api/types.ts';
import { type Child, h } from '../ui/dom.ts';
import { count } from '../ui/format.ts';
import { badge, engineLink, enginePath } from '../ui/parts.ts';
import { signed, type ViewedGame } from '../viewer/game.ts';
import type { Player, Players, RoundBoard, RoundSummary, Score, Seat, StopCause } from './api.ts';

export const playerName = ({ kind, name }: Player) =>
  kind === 'engine' ? engineLink(name) : h('span', { class: 'name' }, name);

export const versus = ([one, other]: Players) => `${one.name} v ${other.name}`;

/** A player's points, with a half for a draw. */
export function points({ wins, draws, losses }: Tally, seat: Seat): string {
  const whole = (seat === 0 ? wins : losses) + Math.floor(draws / 2);
  return draws % 2 === 0 ? String(whole) : `${whole || ''}½`;
}

const eloText = (gap: number | null, unbounded: string) => (gap === null ? unbounded : signed(Math.round(gap), 0));

export const gapText = ({ elo, score }: Score) => (score === null ? '–' : eloText(elo, score > 0.5 ? '+∞' : '−∞'));

export const intervalText = ({ eloLow, eloHigh }: Score) => `${eloText(eloLow, '−∞')} to ${eloText(eloHigh, '+∞')}`;

export const lineText = (ahead: number) => (ahead === 0 ? 'It is next' : `${count(ahead, 'round')} will go first`);

export function stateMark({ state }: RoundSummary): Child {
  if (state === 'playing') return badge('Live', 'live');
  if (state === 'waiting') return badge('In line', 'warning');
  return state === 'stopped' && badge('Stopped', 'plain', 'None of it counts');
}

export const STOP_CAUSES: Record<StopCause, string> = {
  model_failed: 'The model gave no usable answer',
  engine_left: 'The engine left the arena',
  arena_failed: 'The arena could not go on',
  restart: 'The arena restarted',
};

export const openingText = ({ opening: { eco, name } }: RoundBoard) => `${eco} ${name}`;

/** In a viewed game `black` is whoever moves first. With `linked`, an engine's name leads to its page. */
export function toViewed(
  board: RoundBoard,
  players: Players,
  frames: Frame[],
  moves: Move[],
  linked: boolean,
): ViewedGame {
  const { white, result } = board;
  const player = ({ kind, name }: Player) => ({
    name,
    href: linked && kind === 'engine' ? enginePath(name) : undefined,
  });
  return {
    game: 'chess',
    frames,
    moves,
    players: { black: player(players[white]), white: player(players[white === 0 ? 1 : 0]) },
    result: result && {
      reason: result.reason,
      winner: result.winner === null ? null : result.winner === white ? 'black' : 'white',
    },
  };
}
