// Shows a game: the board, its moves and graphs, and ways to step through them.
import type { Side } from '../api/types.ts';
import type { Board } from '../board/board.ts';
import { clamp } from '../chart/scale.ts';
import { type Child, fill, h, setAttributes } from '../ui/dom.ts';
import { count, cyc, number } from '../ui/format.ts';
import { icon, type IconName } from '../ui/parts.ts';
import { evaluationText, moveNumber, moverOf, moveText, resultText, scoreText, type ViewedGame } from './game.ts';
import { Graphs } from './graphs.ts';
import { MoveList } from './move-list.ts';
import { Stage } from './stage.ts';
import './viewer.css';

export type { ViewedGame };

const AUTOPLAY_MS = 700;

export interface ViewerOptions {
  /** The side at the bottom. */
  near?: Side;
  /** The frame to open at; by default the last. */
  ply?: number;
  /** False leaves out the graphs. */
  graphs?: boolean;
  /** More about the move that led to a frame, to go under its caption. */
  explain?: (ply: number) => Child;
  /** Called whenever a frame has been shown, which ends any offer of moves on the board. */
  onShow?: (ply: number, isLast: boolean) => void;
}

/** A caller may go on adding to its own frames. */
const snapshotOf = (viewed: ViewedGame) => ({ ...viewed, frames: [...viewed.frames] });

export class Viewer {
  readonly element: HTMLElement;
  readonly #stage: Stage;
  readonly #moves = new MoveList((ply) => this.goTo(ply));
  readonly #graphs?: Graphs;
  readonly #caption = h('div', { class: 'caption', 'aria-live': 'polite', 'aria-atomic': 'true' });
  readonly #explanation = h('div');
  readonly #explain: ViewerOptions['explain'];
  readonly #outcome = h('p', { class: 'outcome', role: 'status' });
  readonly #playButton = this.#control('play', 'Play', 'Space', () => this.#setPlaying(!this.#timer));
  readonly #onShow: ViewerOptions['onShow'];
  #viewed: ViewedGame;
  #ply = 0;
  #timer?: number;

  /** Its keys work while it is on the page. `onShow` is not called for the frame that it opens at. */
  constructor(viewed: ViewedGame, { near, ply = Infinity, graphs = true, explain, onShow }: ViewerOptions = {}) {
    this.#viewed = snapshotOf(viewed);
    this.#explain = explain;
    this.#stage = new Stage(viewed.game, near);
    if (graphs) this.#graphs = new Graphs((picked) => this.goTo(picked));
    const controls = h(
      'div',
      { class: 'controls', role: 'group', 'aria-label': 'Stepping' },
      this.#control('first', 'First position', 'Home', () => this.goTo(0)),
      this.#control('previous', 'Previous move', 'ArrowLeft', () => this.goTo(this.#ply - 1)),
      this.#playButton,
      this.#control('next', 'Next move', 'ArrowRight', () => this.goTo(this.#ply + 1)),
      this.#control('last', 'Last position', 'End', () => this.goTo(Infinity)),
      this.#control('flip', 'Flip the board', 'F', () => this.flip()),
    );
    this.element = h(
      'div',
      { class: `viewer ${viewed.game}` },
      h(
        'div',
        {},
        this.#stage.element,
        h(
          'div',
          { class: 'score-sheet panel' },
          controls,
          h('div', {}, this.#caption, this.#explanation),
          this.#moves.element,
          this.#outcome,
        ),
        this.#graphs?.element,
      ),
    );
    document.addEventListener('keydown', (event) => this.#press(event, controls));
    this.#draw();
    this.#show(ply);
    this.#onShow = onShow;
  }

  get board(): Board {
    return this.#stage.board;
  }

  get ply(): number {
    return this.#ply;
  }

  /** Takes a later state of the same game. It follows the new moves if it was at the last. */
  update(viewed: ViewedGame): void {
    const wasAtEnd = this.#ply >= this.#last;
    this.#viewed = snapshotOf(viewed);
    this.#draw();
    this.#show(wasAtEnd ? Infinity : this.#ply);
  }

  goTo(ply: number): void {
    this.#setPlaying(false);
    this.#show(ply);
  }

  flip(): void {
    this.board.flip();
    this.#stage.show(this.#viewed, this.#ply);
  }

  get #last(): number {
    return this.#viewed.frames.length - 1;
  }

  #control(picture: IconName, label: string, key: string, onclick: () => void) {
    const title = `${label} (${key.replace('Arrow', '')})`;
    return h(
      'button',
      { type: 'button', class: 'button', title, 'aria-label': label, 'aria-keyshortcuts': key, onclick },
      icon(picture),
    );
  }

  #press(event: KeyboardEvent, controls: HTMLElement): void {
    if (!this.element.isConnected || event.defaultPrevented || event.altKey || event.ctrlKey || event.metaKey) return;
    const key = event.key === ' ' ? 'space' : event.key.toLowerCase();
    const takers = `input, select, textarea, pre, [role=dialog]${key === 'space' ? ', button, summary' : ''}`;
    if (event.target instanceof Element && event.target.closest(takers)) return;
    const control = [...controls.querySelectorAll('button')].find(
      (one) => one.getAttribute('aria-keyshortcuts')?.toLowerCase() === key,
    );
    if (!control) return;
    event.preventDefault();
    control.click();
  }

  #setPlaying(isPlaying: boolean): void {
    if (isPlaying === Boolean(this.#timer)) return;
    clearInterval(this.#timer);
    const step = () => {
      this.#show(this.#ply + 1);
      if (this.#ply === this.#last || !this.element.isConnected) this.#setPlaying(false);
    };
    this.#timer = isPlaying ? window.setInterval(step, AUTOPLAY_MS) : undefined;
    if (isPlaying && this.#ply === this.#last) this.#show(0);
    const label = isPlaying ? 'Pause' : 'Play';
    fill(
      setAttributes(this.#playButton, { 'aria-label': label, title: `${label} (Space)` }),
      icon(isPlaying ? 'pause' : 'play'),
    );
  }

  #draw(): void {
    const { result } = this.#viewed;
    this.#moves.draw(this.#viewed);
    this.#graphs?.draw(this.#viewed);
    fill(this.#outcome, result && [h('b', {}, scoreText(result)), ' ', resultText(this.#viewed, result)]);
  }

  #show(wanted: number): void {
    const ply = (this.#ply = clamp(wanted, [0, this.#last]));
    this.#stage.show(this.#viewed, ply);
    this.#moves.point(ply);
    this.#graphs?.point(ply);
    const [title, details] = captionOf(this.#viewed, ply);
    if (this.#caption.textContent !== `${title.textContent} ${details}`)
      fill(this.#caption, title, ' ', h('span', {}, details));
    fill(this.#explanation, this.#explain?.(ply));
    this.element.dataset.ply = String(ply);
    this.#onShow?.(ply, ply === this.#last);
  }
}

function captionOf(viewed: ViewedGame, ply: number): [title: HTMLElement, details: string] {
  if (ply === 0) return [h('strong', {}, 'Starting position'), ''];
  const { evaluation, depth, nodes, charged, docking } = viewed.moves[ply - 1] ?? {};
  const details = [
    evaluation && evaluationText(evaluation, moverOf(viewed, ply)),
    depth && `depth ${number(depth)}`,
    nodes && count(nodes, 'node'),
    charged && `${cyc(charged)}${docking ? `, of which ${cyc(docking)} fee` : ''}`,
  ];
  return [h('strong', {}, moveNumber(viewed, ply), ' ', moveText(viewed, ply)), details.filter(Boolean).join(' · ')];
}
