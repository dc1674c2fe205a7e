// The elements of a board. Each square, and each place in a hand, has a `data-place`.
import type { BySide, Frame, GameKind, Side } from '../api/types.ts';
import { classes, fill, h, prefersStillness, setAttributes } from '../ui/dom.ts';
import { SIDE_NAMES } from '../ui/format.ts';
import { drawPiece, pieceName } from './pieces.ts';
import { GEOMETRY, handPlace, type Piece, type Position, readMove } from './position.ts';

const KANJI_RANKS = '一二三四五六七八九';
const SLIDE_MS = 160;

export class Drawing {
  readonly element: HTMLElement;
  readonly grid = h('div', { class: 'squares', role: 'grid', lang: 'en' });
  readonly #game: GameKind;
  readonly #squares = new Map<string, HTMLElement>();
  readonly #hands: BySide<HTMLElement>;
  readonly #files = h('div', { class: 'files', 'aria-hidden': 'true' });
  readonly #ranks = h('div', { class: 'ranks', 'aria-hidden': 'true' });

  constructor(game: GameKind) {
    this.#game = game;
    this.element = h('div', { class: `board ${game}` });
    const { files, ranks, hand } = GEOMETRY[game];
    ranks.forEach((rank, row) =>
      files.forEach((file, column) => {
        const style = classes('square', (row + column) % 2 === 1 && 'dark');
        this.#squares.set(file + rank, h('div', { class: style, role: 'gridcell', 'data-place': file + rank }));
      }),
    );
    const handOf = (side: Side) =>
      h(
        'div',
        { class: `hand ${side}`, role: 'group', 'aria-label': `${SIDE_NAMES[game][side]}'s hand` },
        hand.map((role) => h('div', { class: 'held', role: 'button', 'data-place': handPlace(role) })),
      );
    this.#hands = { black: handOf('black'), white: handOf('white') };
  }

  /** Lays the board out as `near` sees it. */
  face(near: Side): void {
    const inOrder = <Item>(items: Item[]) => (near === 'black' ? items : items.toReversed());
    const { files, ranks, hand } = GEOMETRY[this.#game];
    fill(
      this.grid,
      inOrder(ranks).map((rank) =>
        h(
          'div',
          { role: 'row' },
          inOrder(files).map((file) => this.#squares.get(file + rank)),
        ),
      ),
    );
    fill(
      this.#files,
      inOrder(files).map((file) => h('span', {}, file)),
    );
    fill(
      this.#ranks,
      inOrder(this.#game === 'shogi' ? [...KANJI_RANKS] : ranks).map((rank) => h('span', {}, rank)),
    );
    const [below, above] = hand.length > 0 ? inOrder([this.#hands.black, this.#hands.white]) : [];
    fill(this.element, above, h('div', { class: 'table-top' }, this.#files, this.grid, this.#ranks), below);
    this.element.dataset.near = near;
  }

  /** A square, or a place in the hand of `side`. */
  at(place: string, side: Side): HTMLElement | undefined {
    return (
      this.#squares.get(place) ??
      [...(this.#hands[side].children as HTMLCollectionOf<HTMLElement>)].find((held) => held.dataset.place === place)
    );
  }

  draw({ pieces, hands, turn }: Position, { move, check, position }: Frame): void {
    const { from, to } = readMove(move ?? '');
    for (const [place, square] of this.#squares) {
      const piece = pieces.get(place);
      const isChecked = check && piece?.role === 'K' && piece.side === turn;
      this.#put(square, piece);
      square.classList.toggle('moved', place === from || place === to);
      square.classList.toggle('checked', isChecked);
      square.ariaLabel = `${place}${piece ? `, ${pieceName(this.#game, piece)}` : ''}${isChecked ? ', in check' : ''}`;
    }
    for (const side of ['black', 'white'] as const) {
      for (const role of GEOMETRY[this.#game].hand) {
        const [held, copies = 0] = [this.at(handPlace(role), side)!, hands[side].get(role)];
        this.#put(held, { side, role });
        setAttributes(held, {
          'data-copies': copies,
          'aria-hidden': copies === 0 && 'true',
          'aria-label': `${pieceName(this.#game, { side, role })}, ${copies} in hand`,
        });
      }
    }
    this.grid.ariaLabel = `Board, ${SIDE_NAMES[this.#game][turn]} to move`;
    this.element.dataset.position = position;
  }

  /** Shows the piece that `mover` has just moved as coming from where it was. */
  slide(move: string, mover: Side): void {
    const { from, to } = readMove(move);
    const [start, end] = [this.at(from, mover), this.at(to, mover)];
    if (!start || !end || prefersStillness()) return;
    const [before, after] = [start.getBoundingClientRect(), end.getBoundingClientRect()];
    end.firstElementChild?.animate(
      { translate: [`${before.x - after.x}px ${before.y - after.y}px`, '0 0'], zIndex: [2, 2] },
      { duration: SLIDE_MS, easing: 'ease-out' },
    );
  }

  #put(place: HTMLElement, piece: Piece | undefined): void {
    const name = piece ? `${piece.side} ${piece.role}` : '';
    if (place.dataset.piece === name) return;
    place.dataset.piece = name;
    fill(place, piece && drawPiece(this.#game, piece));
  }
}
