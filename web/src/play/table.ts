// A person's game: the board, what is happening, and what they can do about it.
import { ApiError } from '../api/client.ts';
import type { Side } from '../api/types.ts';
import { type Child, fill, h } from '../ui/dom.ts';
import { duration } from '../ui/format.ts';
import { button, enginePath, gamePath } from '../ui/parts.ts';
import { Viewer, type ViewedGame } from '../viewer/viewer.ts';
import { DECLARATION, type Seat, type Visit } from './seat.ts';
import { ABOUT_TO_RESIGN, type Words, wordsFor } from './words.ts';

const LONGEST_PAUSE_SECONDS = 8;

type Mode = 'usual' | 'sending' | 'confirming' | 'lost';

export interface TableEvents {
  /** The scoreboard or the shared games have changed. */
  onPublished(): void;
  onLeave(engine: string): void;
}

function viewOf({ game, side, engine, moves, frames, result }: Visit): ViewedGame {
  const player = (one: Side) => (one === side ? { name: 'You' } : { name: engine, href: enginePath(engine) });
  return {
    game,
    frames,
    players: { black: player('black'), white: player('white') },
    // The engine's opinions would give the game away.
    moves: result ? moves : moves.map(({ move }) => ({ move })),
    result: result?.voidCause ? null : result,
  };
}

const mayPass = ({ status }: ApiError) => status === 0 || status === 200 || status === 429 || status >= 500;

export class Table {
  readonly element: HTMLElement;
  readonly #seat: Seat;
  readonly #events: TableEvents;
  readonly #viewer: Viewer;
  readonly #words = h('div', { class: 'words', role: 'status', tabindex: -1 });
  readonly #actions = h('div', { class: 'cluster' });
  #visit: Visit;
  #mode: Mode = 'usual';
  #trouble?: Words;
  /** Counts what the person has asked for, so that the reply to an earlier request is dropped. */
  #requests = 0;

  constructor(seat: Seat, visit: Visit, events: TableEvents) {
    this.#seat = seat;
    this.#visit = visit;
    this.#events = events;
    this.#viewer = new Viewer(viewOf(visit), { near: visit.side, onShow: () => this.#draw() });
    this.element = h('div', { class: 'stack tight play-table' },
      h('h1', { class: 'unseen' }, `Your game against ${visit.engine}`),
      h('div', { class: 'banner panel' }, this.#words, this.#actions),
      this.#viewer.element);
    // The second click of a double one would land on whichever button has taken the first one's place.
    this.#actions.addEventListener('click', (event) => event.detail > 1 && event.stopPropagation(), { capture: true });
    this.#draw();
    if (visit.waiting) void this.#follow(seat.waitForEngine);
  }

  focus(): void {
    this.#words.focus({ preventScroll: true });
  }

  #send(request: () => Promise<Visit>): void {
    this.#setMode('sending');
    void this.#follow(request);
  }

  /** Sends a request until it gets through, and then follows the game up to the person's turn. */
  async #follow(first: () => Promise<Visit>): Promise<void> {
    const own = ++this.#requests;
    for (let request = first, pause = 1; own === this.#requests; ) {
      const reply = await request().catch((error: unknown) => error as ApiError);
      if (own !== this.#requests) return;
      if (!(reply instanceof Error)) {
        this.#take(reply);
        if (!reply.waiting) return;
        [request, pause] = [this.#seat.waitForEngine, 1];
      } else if (reply.status === 409) {
        // The game has moved on, in another tab or by itself.
        request = this.#seat.read;
      } else if (mayPass(reply)) {
        const seconds = reply.retryAfter ?? pause;
        const detail = `Your game is safe. Trying again in ${duration(seconds)}.`;
        this.#trouble = { tone: 'waiting', title: reply.message, detail };
        this.#draw();
        await new Promise((wake) => setTimeout(wake, 1000 * seconds));
        pause = Math.min(2 * pause, LONGEST_PAUSE_SECONDS);
      } else {
        this.#trouble = { tone: 'over', title: 'This game cannot go on', detail: `${reply.message}.` };
        return this.#setMode('lost');
      }
    }
  }

  #take(visit: Visit): void {
    const before = this.#visit;
    this.#visit = visit;
    this.#trouble = undefined;
    if (this.#mode === 'sending' || visit.result) this.#mode = 'usual';
    this.#viewer.update(viewOf(visit));
    if (visit.shared !== before.shared || (visit.result?.counted && !before.result)) this.#events.onPublished();
  }

  #setMode(mode: Mode): void {
    this.#mode = mode;
    this.#draw();
  }

  #play(move: string): void {
    const ply = this.#visit.moves.length;
    this.#send(() => this.#seat.move(ply, move));
  }

  #draw(): void {
    const { legalMoves, moves, result } = this.#visit;
    const isAtLastMove = this.#viewer.ply === moves.length;
    const boardMoves = legalMoves.filter((move) => move !== DECLARATION);
    if (isAtLastMove && this.#mode === 'usual') this.#viewer.board.offer(boardMoves, (move) => this.#play(move));
    else this.#viewer.board.withdraw();

    const { tone, title, detail } = this.#trouble ??
      (this.#mode === 'confirming' ? ABOUT_TO_RESIGN : wordsFor(this.#visit, isAtLastMove));
    this.element.dataset.state = this.#mode === 'sending' && !result ? 'waiting' : tone;
    this.element.classList.toggle('going-on', !result);
    // Drawing the same again would have it read out again, or take the focus from a button.
    if (this.#words.textContent !== `${title} ${detail}`)
      fill(this.#words, h('strong', {}, title), ' ', h('span', {}, detail));
    const actions = h('div', {}, this.#actionsFor(isAtLastMove));
    if (actions.textContent === this.#actions.textContent) return;
    if (this.#actions.contains(document.activeElement)) this.focus();
    fill(this.#actions, [...actions.children]);
  }

  #actionsFor(isAtLastMove: boolean): Child {
    const { id, engine, result, shared, legalMoves } = this.#visit;
    const newGame = button('New game', () => this.#events.onLeave(engine), 'primary');
    if (this.#mode === 'lost' || result?.voidCause) return newGame;
    const page = h('a', { class: 'button', href: gamePath(id) }, 'Its page');
    if (shared) return [page, button('Stop sharing', () => this.#send(this.#seat.unshare)), newGame];
    if (result) return [button('Share this game', () => this.#send(this.#seat.share)), newGame];
    if (this.#mode === 'confirming')
      return [button('Yes', () => this.#send(this.#seat.resign), 'danger'), button('No', () => this.#setMode('usual'))];
    if (!isAtLastMove) return button('Back to the game', () => this.#viewer.goTo(Infinity), 'primary');
    if (legalMoves.includes(DECLARATION)) return button('Declare a win', () => this.#play(DECLARATION), 'primary');
    return button('Resign', () => this.#setMode('confirming'));
  }
}
