// One of a round's boards, with each model's last decision. It leads to its game.
import { type Child, fill, h } from '../ui/dom.ts';
import { count } from '../ui/format.ts';
import { reasonText } from '../viewer/game.ts';
import { Stage } from '../viewer/stage.ts';
import { boardPath, type Players, type Round, type RoundBoard } from './api.ts';
import { candidateList } from './bars.ts';
import { openingText, STOP_CAUSES, toViewed } from './words.ts';

/** Tiles are kept up to date from a little before they scroll into view. */
const NEARBY = '200px';
/** All of a large round in one frame would hold up scrolling and keys. */
const TILES_PER_FRAME = 3;

/** The drawing of each tile that is behind its game. */
const stale = new Map<Element, () => void>();
const near = new Set<Element>();
let isScheduled = false;

function catchUp(): void {
  if (isScheduled || ![...near].some((element) => stale.has(element))) return;
  isScheduled = true;
  requestAnimationFrame(() => {
    for (const [, draw] of [...stale].filter(([element]) => near.has(element)).slice(0, TILES_PER_FRAME)) draw();
    isScheduled = false;
    catchUp();
  });
}

const nearness = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) near[isIntersecting ? 'add' : 'delete'](target);
    catchUp();
  },
  { rootMargin: NEARBY },
);

function footOf({ result, decisions, failedCalls }: RoundBoard, players: Players): Child {
  const words = (title: string, detail: string) => [h('strong', {}, title), ' ', h('span', {}, detail)];
  if (result?.stopCause) return words('Not counted', STOP_CAUSES[result.stopCause]);
  if (result)
    return words(
      result.winner === null ? 'Drawn' : `${players[result.winner].name} won`,
      `by ${reasonText(result.reason)}`,
    );
  if (failedCalls > 0) return words('Asking again', `after ${count(failedCalls, 'failed call')}`);
  if (!decisions.some(Boolean)) return h('span', {}, 'Waiting for the first decision');
  return ([0, 1] as const).map((seat) => {
    const decision = decisions[seat];
    const decider = h('span', { class: 'decider' }, `${players[seat].name} chose`);
    return decision && [decider, ' ', candidateList(decision.candidates, seat)];
  });
}

export class Tile {
  readonly element: HTMLElement;
  readonly #stage = new Stage('chess');
  readonly #plies = h('span', { class: 'plies' });
  readonly #foot = h('div', { class: 'foot' });
  readonly #players: Players;
  #latest?: string;

  constructor({ id, players }: Round, board: RoundBoard) {
    const { number, white } = board;
    this.#players = players;
    this.#foot.style.setProperty('--deciders', `${Math.max(1, players.filter(({ kind }) => kind === 'model').length)}`);
    this.#stage.board.slides = false;
    // A screen reader gets the words of every board, and the squares of the one that is opened.
    this.#stage.board.element.ariaHidden = 'true';
    this.element = h(
      'a',
      { id: `game-${number}`, class: `tile white-${white}`, href: boardPath(id, number) },
      h(
        'div',
        { class: 'top' },
        h('b', {}, number),
        ' ',
        h('span', { class: 'opening', title: openingText(board) }, board.opening.name),
        ' ',
        this.#plies,
      ),
      this.#stage.element,
      this.#foot,
    );
    nearness.observe(this.element);
    this.show(board);
  }

  /** The first state and the last are drawn wherever the tile is, for those who search or listen to the page. */
  show(board: RoundBoard): void {
    const [state, isFirst] = [JSON.stringify(board), this.#latest === undefined];
    if (state === this.#latest) return;
    this.#latest = state;
    if (isFirst || board.result) return this.#draw(board);
    stale.set(this.element, () => this.#draw(board));
    catchUp();
  }

  #draw(board: RoundBoard): void {
    stale.delete(this.element);
    this.element.classList.toggle('over', board.result !== null);
    fill(this.#plies, `ply ${board.plies}`);
    fill(this.#foot, footOf(board, this.#players));
    this.#stage.show(toViewed(board, this.#players, [board.frame], [], false), 0);
  }
}
