// A board between the names of its two players.
import type { GameKind, Side } from '../api/types.ts';
import { Board } from '../board/board.ts';
import { fill, h } from '../ui/dom.ts';
import { opponentOf, SIDE_NAMES } from '../ui/format.ts';
import { moverOf, type ViewedGame } from './game.ts';
import './stage.css';

export class Stage {
  readonly element: HTMLElement;
  readonly board: Board;
  readonly #above = h('div');
  readonly #below = h('div');

  constructor(game: GameKind, near?: Side) {
    this.board = new Board(game, near);
    this.element = h('div', { class: `stage ${game}` }, this.#above, this.board.element, this.#below);
  }

  show(viewed: ViewedGame, ply: number): void {
    const frame = viewed.frames[ply];
    if (frame) this.board.show(frame);
    this.#name(this.#below, viewed, ply, this.board.near);
    this.#name(this.#above, viewed, ply, opponentOf(this.board.near));
  }

  #name(plate: HTMLElement, viewed: ViewedGame, ply: number, side: Side): void {
    const { name, href } = viewed.players[side];
    const result = ply === viewed.frames.length - 1 && viewed.result;
    // Making the link again would take the focus from it.
    if (plate.dataset.player !== `${side} ${name}`) {
      plate.dataset.player = `${side} ${name}`;
      fill(
        plate,
        h(href ? 'a' : 'span', { class: 'name', href }, name),
        h('span', { class: 'muted small' }, SIDE_NAMES[viewed.game][side]),
        h('b'),
      );
    }
    plate.className = `plate ${side}`;
    plate.classList.toggle('to-move', !result && moverOf(viewed, ply + 1) === side);
    fill(
      plate.lastElementChild!,
      result && result.reason !== 'void' && (result.winner === null ? '½' : result.winner === side ? '1' : '0'),
    );
  }
}
