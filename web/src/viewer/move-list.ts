// The moves of a game, two to a row, of which one is current.
import { clamp } from '../chart/scale.ts';
import { h, setAttributes } from '../ui/dom.ts';
import { evaluationText, moveNumber, moverOf, moveText, type ViewedGame } from './game.ts';

export class MoveList {
  readonly element = h('div', { class: 'moves', role: 'group', 'aria-label': 'Moves' });
  readonly #buttons: HTMLElement[] = [];
  readonly #onPick: (ply: number) => void;
  #current?: HTMLElement;

  constructor(onPick: (ply: number) => void) {
    this.#onPick = onPick;
    // It has no height to scroll in until it is on the page.
    new ResizeObserver(() => this.#reveal()).observe(this.element);
  }

  /** Keeps the buttons of moves that have not changed, and so the focus. */
  draw(viewed: ViewedGame): void {
    const partsOf = (ply: number) => {
      const evaluation = viewed.moves[ply - 1]?.evaluation;
      return [moveText(viewed, ply), evaluation ? evaluationText(evaluation, moverOf(viewed, ply)) : ''] as const;
    };
    const changed = this.#buttons.findIndex((button, index) => {
      const [move, evaluation] = partsOf(index + 1);
      return button.textContent !== move.textContent + evaluation;
    });
    if (changed >= 0) for (const button of this.#buttons.splice(changed)) button.remove();
    for (let ply = this.#buttons.length + 1; ply < viewed.frames.length; ply++) {
      const [move, evaluation] = partsOf(ply);
      this.#buttons.push(
        this.element.appendChild(
          h(
            'button',
            {
              type: 'button',
              class: moverOf(viewed, ply),
              tabindex: -1,
              'data-number': moveNumber(viewed, ply),
              onclick: () => this.#onPick(ply),
            },
            move,
            h('small', {}, evaluation),
          ),
        ),
      );
    }
  }

  point(ply: number): void {
    const hadFocus = this.element.contains(document.activeElement);
    if (this.#current) setAttributes(this.#current, { 'aria-current': null, tabindex: -1 });
    this.#current = this.#buttons[Math.max(0, ply - 1)];
    if (this.#current) setAttributes(this.#current, { 'aria-current': ply > 0 && 'step', tabindex: 0 });
    if (hadFocus) this.#current?.focus({ preventScroll: true });
    this.#reveal();
  }

  // scrollIntoView would move the page too.
  #reveal(): void {
    if (!this.#current) return;
    const { offsetTop, offsetHeight } = this.#current;
    const { scrollTop, clientHeight } = this.element;
    const around = Math.min(2 * offsetHeight, (clientHeight - offsetHeight) / 2);
    this.element.scrollTop = clamp(scrollTop, [offsetTop + offsetHeight + around - clientHeight, offsetTop - around]);
  }
}
