// One of a round's boards, with its last decision. It leads to its game.
import { type Child, fill, h } from '../ui/dom.ts';
import { count } from '../ui/format.ts';
import { reasonText } from '../viewer/game.ts';
import { Stage } from '../viewer/stage.ts';
import { boardPath, type Players, type Round, type RoundBoard } from './api.ts';
import { candidateList } from './bars.ts';
import { openingText, STOP_CAUSES, toViewed } from './words.ts';

/** Boards are drawn a little before they scroll into view. */
const NEARBY = '300px';

const tiles = new WeakMap<Element, Tile>();
const nearness = new IntersectionObserver(
  (entries) => {
    for (const { target, isIntersecting } of entries) tiles.get(target)?.setNear(isIntersecting);
  },
  { rootMargin: NEARBY },
);

function footOf({ result, decision, failedCalls }: RoundBoard, players: Players): Child {
  const words = (title: string, detail: string) => [h('strong', {}, title), ' ', h('span', {}, detail)];
  if (result?.stopCause) return words('Not counted', STOP_CAUSES[result.stopCause]);
  if (result) return words(result.winner === null ? 'Drawn' : `${players[result.winner].name} won`, `by ${reasonText(result.reason)}`);
  if (failedCalls > 0) return words('Asking again', `after ${count(failedCalls, 'failed call')}`);
  if (!decision) return h('span', {}, 'Waiting for the first decision');
  return [h('span', { class: 'decider' }, `${players[decision.player].name} chose`), ' ', candidateList(decision.candidates, decision.player)];
}

export class Tile {
  readonly element: HTMLElement;
  readonly #stage = new Stage('chess');
  readonly #plies = h('span', { class: 'plies' });
  readonly #foot = h('div', { class: 'foot' });
  readonly #players: Players;
  #board: RoundBoard;
  #shown?: string;
  #isNear = false;

  constructor({ id, players }: Round, board: RoundBoard) {
    const { number, white } = (this.#board = board);
    this.#players = players;
    // A screen reader gets the words of every board, and the squares of the one that is opened.
    this.#stage.board.element.ariaHidden = 'true';
    this.element = h(
      'a',
      { id: `game-${number}`, class: `tile white-${white}`, href: boardPath(id, number) },
      h('div', { class: 'top' }, h('b', {}, number), ' ', h('span', { class: 'opening', title: openingText(board) }, board.opening.name), ' ', this.#plies),
      this.#stage.element,
      this.#foot,
    );
    tiles.set(this.element, this);
    nearness.observe(this.element);
    this.#drawBoard();
    this.show(board);
  }

  show(board: RoundBoard): void {
    const state = JSON.stringify((this.#board = board));
    if (state === this.#shown) return;
    this.#shown = state;
    this.element.classList.toggle('over', board.result !== null);
    fill(this.#plies, `ply ${board.plies}`);
    fill(this.#foot, footOf(board, this.#players));
    if (this.#isNear || board.result) this.#drawBoard();
  }

  setNear(isNear: boolean): void {
    this.#isNear = isNear;
    if (isNear) this.#drawBoard();
  }

  #drawBoard(): void {
    this.#stage.show(toViewed(this.#board, this.#players, [this.#board.frame], [], false), 0);
  }
}
