// The arena's games in brief: as a row of a list, and as a small board.
import { isOver, type RecordedGame } from '../api/games.ts';
import type { FinishedGame, LiveGame, Side } from '../api/types.ts';
import { classes, fill, h, setAttributes } from '../ui/dom.ts';
import { count, GAME_NAMES } from '../ui/format.ts';
import { badge, enginePath, gamePath, timeAgo, type Tone } from '../ui/parts.ts';
import { moveNumber, moveText, reasonText, resultText, scoreText, type ViewedGame } from '../viewer/game.ts';
import { leadBar } from '../viewer/lead.ts';
import { Stage } from '../viewer/stage.ts';
import './games.css';

export const PERSON = 'A person';

export function toViewed(source: LiveGame | RecordedGame): ViewedGame {
  const player = (side: Side) =>
    side === source.person ? { name: PERSON } : { name: source[side], href: enginePath(source[side]) };
  const { game, moves, frames } = source;
  return {
    game,
    moves,
    frames,
    players: { black: player('black'), white: player('white') },
    result: isOver(source) ? source : null,
  };
}

const TONES: Record<string, Tone> = { win: 'good', loss: 'bad' };

export type Listed = Pick<
  FinishedGame,
  'id' | 'game' | 'black' | 'white' | 'winner' | 'reason' | 'plies' | 'endedAt' | 'result'
>;

export function gameRow(game: Listed): HTMLElement {
  const name = (side: Side) =>
    h('span', { class: classes('side', side, game.winner === side && 'winner') }, game[side]);
  return h(
    'li',
    {},
    h(
      'a',
      { href: gamePath(game.id) },
      name('black'),
      ' ',
      h('span', { class: 'score' }, scoreText(game)),
      ' ',
      name('white'),
      ' ',
      h(
        'span',
        { class: 'details' },
        game.result && badge(game.result, TONES[game.result]),
        ' ',
        h(
          'span',
          {},
          h('span', { class: 'kind' }, `${GAME_NAMES[game.game]}, `),
          `${reasonText(game.reason).replace(/^(an?|the) /, '')}, ${count(game.plies, 'ply', 'plies')}`,
        ),
        ' ',
        timeAgo(game.endedAt),
      ),
    ),
  );
}

export const gameList = (games: Listed[] = []) => h('ul', { class: 'game-list bleed' }, games.map(gameRow));

/** A small board that follows one game after another. */
export class Monitor {
  readonly #board = h('div');
  readonly #lead = h('div');
  readonly #news = h('span', { class: 'muted' });
  readonly #link = h('a');
  readonly element = h(
    'div',
    { class: 'monitor stack tight' },
    this.#board,
    this.#lead,
    h('p', { class: 'spread small' }, this.#news, this.#link),
  );
  #stage?: Stage;
  #id?: string;

  show(game: LiveGame | RecordedGame): void {
    if (!this.#stage || game.id !== this.#id) fill(this.#board, (this.#stage = new Stage(game.game)).element);
    this.#id = game.id;
    const [viewed, ply] = [toViewed(game), game.frames.length - 1];
    this.#stage.show(viewed, ply);
    fill(this.#lead, leadBar(viewed, ply));
    const lastMove = ply === 0 ? 'Waiting for the first move' : [moveNumber(viewed, ply), ' ', moveText(viewed, ply)];
    fill(
      this.#news,
      viewed.result ? resultText(viewed, viewed.result) : [game.kind === 'gate' && 'At the gate · ', lastMove],
    );
    fill(
      setAttributes(this.#link, { href: gamePath(game.id) }),
      viewed.result ? 'Replay this game' : 'Watch this game',
    );
  }
}
