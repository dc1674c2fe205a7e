// Work that begins with a proof: a bar, what is being done, and a way to give up.
import { get } from '../api/client.ts';
import type { Challenge } from '../api/types.ts';
import { fill, h, setAttributes } from '../ui/dom.ts';
import { number } from '../ui/format.ts';
import { button } from '../ui/parts.ts';
import { refusal } from '../ui/states.ts';
import { solve } from './solve.ts';

export const POW_HEADER = 'X-Arena-Pow';

export class Progress {
  readonly #giveUp = new AbortController();
  readonly #bar = h('progress');
  readonly #doing = h('span', { class: 'muted small' });
  readonly #cancel = button('Cancel', () => this.#giveUp.abort(), 'small');

  /** Shows `work` in `slot`, and leaves there why it failed, under the title `failure`. */
  static async of(slot: Element, label: string, failure: string, work: (progress: Progress) => Promise<void>) {
    const progress = new Progress();
    progress.#bar.ariaLabel = label;
    progress.report(label);
    const line = h('div', { class: 'spread' }, progress.#doing, progress.#cancel);
    fill(slot, h('div', { class: 'stack tight' }, progress.#bar, line));
    try {
      await work(progress);
      fill(slot);
    } catch (error) {
      const wasCancelled = progress.#giveUp.signal.aborted;
      fill(slot, wasCancelled ? h('p', { role: 'status' }, 'Cancelled. Nothing was sent.') : refusal(failure, error));
    }
  }

  /** Only a step with a `share` can be cancelled. Once a request is sent, giving up could lose its answer. */
  report(doing: string, share?: number): void {
    fill(this.#doing, doing);
    setAttributes(this.#bar, { value: share });
    this.#cancel.hidden = share === undefined;
  }

  /** Resolves to the value of X-Arena-Pow. */
  async prove(): Promise<string> {
    this.report('Working on the proof', 0);
    return solve(await get<Challenge>('/api/pow'), {
      signal: this.#giveUp.signal,
      onProgress: ({ hashes, chance }) =>
        this.report(`Working on the proof: ${number(hashes / 1e6, 1)} million hashes tried`, chance),
    });
  }
}
