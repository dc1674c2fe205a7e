// One game against the starter, from the handshake to the debrief.
import type { Dock, PlayedGame } from '../../../browser/src/dock.ts';
import type { Engine, GameSettings, Progress } from '../../../browser/src/types.ts';
import type { Frame, GameKind, Side } from '../api/types.ts';
import { type Child, fill, h, prefersStillness } from '../ui/dom.ts';
import { count, GAME_NAMES, number } from '../ui/format.ts';
import { badge, button, notice } from '../ui/parts.ts';
import { loading } from '../ui/states.ts';
import { type ViewedGame, Viewer } from '../viewer/viewer.ts';
import { debrief, findingsOf } from './debrief.ts';
import { problem } from './verdict.ts';

export interface Plan extends Omit<GameSettings, 'game'> {
  engine: Engine;
  /** Null leaves it to the handshake. */
  game: GameKind | null;
  side: Side;
}

const forShell = (word: string) => (/^[\w./=-]+$/.test(word) ? word : `'${word.replaceAll("'", "'\\''")}'`);

const commandFor = ({ engine, seed, movetime, side }: Plan, game: GameKind) =>
  [
    'node',
    'arena.mjs',
    'play',
    `${engine.name}.wasm`,
    ...engine.files.flatMap(({ path }) => ['--file', `${path}=${path}`]),
    '--game',
    game,
    '--seed',
    String(seed),
    '--movetime',
    String(movetime),
    ...(side === 'white' ? ['--second'] : []),
  ].map(forShell);

export class Flight {
  readonly #plan: Plan;
  readonly #stopper = new AbortController();
  readonly #title = h('div', { role: 'status' });
  readonly #stop = button('Stop', () => this.stop(), 'danger');
  readonly #findings = h('div', { class: 'stack tight debrief' });
  readonly #board = h('div');
  readonly #debrief = h('div', { class: 'stack debrief' });
  readonly #frames: Frame[] = [];
  #viewed?: ViewedGame;
  #viewer?: Viewer;
  #drawing = 0;

  constructor(place: HTMLElement, plan: Plan) {
    this.#plan = plan;
    fill(
      place,
      h('div', { class: 'spread flight-status' }, this.#title, this.#stop),
      this.#findings,
      this.#board,
      this.#debrief,
    ).hidden = false;
    fill(this.#board, loading(plan.game ? 'Starting both engines' : 'Asking which game it plays'));
    this.#announce('Getting ready');
    place.focus({ preventScroll: true });
  }

  stop(): void {
    this.#stopper.abort();
  }

  async fly(dock: Dock): Promise<void> {
    const [{ engine, seed, movetime, side }, { signal }] = [this.#plan, this.#stopper];
    try {
      // An engine that answers neither handshake gets chess, where the record says what it did.
      const game = this.#plan.game ?? (await dock.detectGame(engine, { signal })) ?? 'chess';
      const starter = await dock.starter(game);
      const played = await dock.play({ game, seed, movetime, side }, engine, starter, {
        signal,
        onProgress: (progress) => this.#follow(progress),
      });
      this.#land(played);
      fill(this.#debrief, debrief(played, side, commandFor(this.#plan, game), dock.terms.instructionsPerMs));
    } catch (error) {
      if (!this.#viewed) fill(this.#board);
      if (signal.aborted) {
        this.#announce(
          'Stopped',
          `After ${count(this.#viewed?.moves.length ?? 0, 'ply', 'plies')}. An unfinished game has no record.`,
        );
      } else {
        this.#announce('No game');
        fill(this.#findings, problem('The game could not be played', error));
      }
    }
    if (document.activeElement === this.#stop) this.#board.parentElement?.focus({ preventScroll: true });
    this.#stop.remove();
  }

  #announce(title: Child, detail?: string): void {
    fill(this.#title, h('h2', { class: 'cluster' }, title), detail && h('p', { class: 'muted' }, detail));
  }

  #follow({ record: { game, players, moves, seed, movetime, result }, frame }: Progress): void {
    if (!frame) return this.#announce('Looking into how it ended', result.explanation);
    this.#frames.push(frame);
    this.#viewed = { game, players, moves, frames: this.#frames };
    if (!this.#viewer) {
      this.#announce([GAME_NAMES[game], badge('Playing', 'live')], `${number(movetime)} ms a move, with seed ${seed}.`);
      this.#viewer = new Viewer(this.#viewed, { near: this.#plan.side });
      fill(this.#board, this.#viewer.element).parentElement?.scrollIntoView({
        behavior: prefersStillness() ? 'auto' : 'smooth',
      });
    }
    // Short moves come faster than a screen can show them.
    cancelAnimationFrame(this.#drawing);
    this.#drawing = requestAnimationFrame(() => this.#viewer?.update(this.#viewed!));
  }

  #land(played: PlayedGame): void {
    const [{ result }, { side }] = [played.record, this.#plan];
    this.#viewer?.update((this.#viewed = { ...this.#viewed!, result }));
    if (played.failure) {
      this.#announce('Void');
      fill(this.#findings, notice('bad', result.explanation, played.failure.hint));
      return;
    }
    this.#announce(
      result.winner === null ? 'A draw' : result.winner === side ? 'Your engine won' : 'Your engine lost',
      result.explanation,
    );
    fill(this.#findings, findingsOf(played));
  }
}
