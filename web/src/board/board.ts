// A chess or shogi board. It shows frames and, when it is offered the legal moves, takes one.
import type { Frame, GameKind, Side } from '../api/types.ts';
import { find, setAttributes } from '../ui/dom.ts';
import { opponentOf } from '../ui/format.ts';
import './board.css';
import { Drawing } from './drawing.ts';
import { listen } from './gestures.ts';
import { type Position, readMove, readPosition } from './position.ts';
import { promotionDialog } from './promotion.ts';

export class Board {
  /** As wide as its parent. */
  readonly element: HTMLElement;
  /** Whether a moved piece is seen to travel. That paints the board again at every frame. */
  slides = true;
  readonly #game: GameKind;
  readonly #drawing: Drawing;
  #near: Side;
  #frame?: Frame;
  #position: Position;
  #offer?: { moves: string[]; onMove: (move: string) => void };
  #lifted: HTMLElement | null = null;
  /** The one square that Tab stops at, once a move has been offered. */
  #cursor?: HTMLElement;
  #dialog?: HTMLElement;
  #draggedMove?: string;

  /** `near` is the side at the bottom. */
  constructor(game: GameKind, near: Side = 'black') {
    this.#game = game;
    this.#near = near;
    this.#position = readPosition(game, '');
    this.#drawing = new Drawing(game);
    this.#drawing.face(near);
    this.element = this.#drawing.element;
    listen(this.element, {
      canLift: (place) => this.#movesFrom(place).length > 0,
      isLifted: (place) => place === this.#lifted,
      choose: (place, wasDragged) => this.#choose(place, wasDragged),
    });
    this.#drawing.grid.addEventListener('focusin', ({ target }) => {
      this.#cursor = target as HTMLElement;
      this.#mark();
    });
  }

  get near(): Side {
    return this.#near;
  }

  set near(side: Side) {
    this.#drawing.face((this.#near = side));
  }

  flip(): void {
    this.near = opponentOf(this.#near);
  }

  /** Draws a frame. A new position ends any offer. */
  show(frame: Frame): void {
    if (frame.position === this.#frame?.position && frame.move === this.#frame.move) return;
    const before = this.#position;
    this.#frame = frame;
    this.#position = readPosition(this.#game, frame.position);
    this.#drawing.draw(this.#position, frame);
    if (this.slides && frame.move && frame.move !== this.#draggedMove && before.pieces.size > 0) {
      const mover = opponentOf(this.#position.turn);
      if (before.pieces.get(readMove(frame.move).to)?.side !== mover) this.#drawing.slide(frame.move, mover);
    }
    this.#draggedMove = undefined;
    this.withdraw();
  }

  /** Lets the player make one of `moves`, in UCI or USI. The board changes only with the next `show`. */
  offer(moves: string[], onMove: (move: string) => void): void {
    this.#offer = { moves, onMove };
    // On a piece that can move, or else where one can be dropped.
    const onBoard = moves.find((move) => !move.includes('*'));
    if (moves[0]) this.#cursor ??= this.#placeAt(onBoard ? readMove(onBoard).from : readMove(moves[0]).to);
    this.#choose(null);
  }

  withdraw(): void {
    this.#offer = undefined;
    this.#choose(null);
  }

  #placeAt(name: string): HTMLElement | undefined {
    return this.#drawing.at(name, this.#position.turn);
  }

  #movesFrom(place: HTMLElement | null): string[] {
    const name = place?.dataset.place;
    if (!name || !this.#offer || place !== this.#placeAt(name)) return [];
    return this.#offer.moves.filter((move) => readMove(move).from === name);
  }

  #choose(place: HTMLElement | null, wasDragged = false): void {
    if (this.#dialog?.contains(document.activeElement)) this.#cursor?.focus({ preventScroll: true });
    this.#dialog?.remove();
    const [first, ...others] = this.#movesFrom(this.#lifted).filter(
      (move) => readMove(move).to === place?.dataset.place,
    );
    if (first && others.length > 0) return this.#askPromotion(first, others);
    if (first) return this.#play(first, wasDragged);
    this.#lifted = this.#movesFrom(place).length > 0 ? place : null;
    this.#mark();
  }

  #askPromotion(first: string, others: string[]): void {
    const piece = this.#position.pieces.get(readMove(first).from)!;
    const dialog = promotionDialog(this.#game, piece, [first, ...others], (move) =>
      move ? this.#play(move, false) : this.#choose(null),
    );
    this.#dialog = this.element.appendChild(dialog);
    find('button', dialog).focus({ preventScroll: true });
  }

  #play(move: string, wasDragged: boolean): void {
    const onMove = this.#offer?.onMove;
    this.#draggedMove = wasDragged ? move : undefined;
    this.withdraw();
    onMove?.(move);
  }

  #mark(): void {
    if (!this.#cursor) return;
    const targets = new Set(this.#movesFrom(this.#lifted).map((move) => readMove(move).to));
    for (const place of this.element.querySelectorAll<HTMLElement>('[data-place]')) {
      const [canLift, isTarget] = [this.#movesFrom(place).length > 0, targets.has(place.dataset.place!)];
      const isSquare = place.role === 'gridcell';
      place.classList.toggle('liftable', canLift);
      place.classList.toggle('lifted', place === this.#lifted);
      place.classList.toggle('target', isTarget);
      setAttributes(place, {
        tabindex: (isSquare ? place === this.#cursor : canLift) ? 0 : -1,
        [isSquare ? 'aria-selected' : 'aria-pressed']: canLift && String(place === this.#lifted),
        'aria-description': isTarget && 'legal move',
      });
    }
  }
}
