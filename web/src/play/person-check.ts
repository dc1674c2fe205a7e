// Gets the proof that the arena asks of a person: a token of Turnstile's, or a little work.
import { get } from '../api/client.ts';
import type { Challenge } from '../api/types.ts';
import { solve } from '../pow/solve.ts';
import { fill, h } from '../ui/dom.ts';
import { button } from '../ui/parts.ts';
import { refusal } from '../ui/states.ts';

interface WidgetTask { kind: 'turnstile'; siteKey: string; script: string }
type Task = WidgetTask | (Challenge & { kind: 'pow' });

interface Turnstile {
  render(container: HTMLElement, options: Record<string, unknown>): string;
  remove(widget: string): void;
}
declare global {
  interface Window { turnstile?: Turnstile }
}

function loadTurnstile(src: string, signal: AbortSignal): Promise<Turnstile> {
  return new Promise((resolve, reject) => {
    if (window.turnstile) return resolve(window.turnstile);
    const settle = () => (window.turnstile ? resolve(window.turnstile)
      : reject(new Error('Cloudflare Turnstile did not load. Check your connection and any content blocker')));
    signal.addEventListener('abort', () => reject(signal.reason as Error));
    document.head.append(h('script', { src, onload: settle, onerror: settle }));
  });
}

async function passWidget({ siteKey, script }: WidgetTask, action: string, slot: HTMLElement, signal: AbortSignal) {
  const turnstile = await loadTurnstile(script, signal);
  let widget: string | undefined;
  try {
    return await new Promise<string>((resolve, reject) => {
      const fail = (cause: string) => reject(new Error(`Cloudflare Turnstile ${cause}`));
      signal.addEventListener('abort', () => reject(signal.reason as Error));
      widget = turnstile.render(slot, {
        sitekey: siteKey,
        action,
        callback: resolve,
        'timeout-callback': () => fail('ran out of time. Try again'),
        'unsupported-callback': () => fail('does not support this browser'),
        'error-callback': (code: string) => {
          fail(`failed with the code ${code}. Try again`);
          return true;
        },
      });
    });
  } finally {
    if (widget) turnstile.remove(widget);
  }
}

/** `action` names what the proof is for. `slot` shows the widget or the progress meanwhile. */
async function proveAPerson(action: string, slot: HTMLElement, signal: AbortSignal): Promise<string> {
  const task = await get<Task>('/api/human/check');
  signal.throwIfAborted();
  try {
    if (task.kind === 'turnstile') return await passWidget(task, action, slot, signal);
    const progress = slot.appendChild(h('progress', { 'aria-label': 'Proof of work' }));
    return await solve(task, { signal, onProgress: ({ chance }) => (progress.value = chance) });
  } finally {
    fill(slot);
  }
}

interface StartWords { action: string; label: string; starting: string; failure: string }

/** The end of a form that only a person may send: its button, the check as it goes, and any refusal. */
export class CheckedStart {
  readonly news = h('div');
  readonly button = h('button', { class: 'button primary' });
  readonly #slot = h('div', { class: 'person-check' });
  readonly #doing = h('span', { class: 'muted', role: 'status' });
  readonly #cancel = Object.assign(button('Cancel', () => this.#checking.abort()), { hidden: true });
  readonly elements = [this.news, this.#slot, h('div', { class: 'cluster' }, this.button, this.#cancel, this.#doing)];
  readonly #words: StartWords;
  #checking = new AbortController();

  constructor(words: StartWords) {
    this.#words = words;
    fill(this.button, words.label);
  }

  async run(start: (proof: string) => Promise<void>): Promise<void> {
    const [{ signal }, { action, starting, failure }] = [(this.#checking = new AbortController()), this.#words];
    try {
      fill(this.news);
      this.#report('Checking that you are a person…', true);
      const proof = await proveAPerson(action, this.#slot, signal);
      this.#report(starting);
      await start(proof);
    } catch (error) {
      if (!signal.aborted) fill(this.news, refusal(failure, error));
    } finally {
      this.#report('');
    }
  }

  #report(text: string, canCancel = false): void {
    fill(this.#doing, text);
    this.#cancel.hidden = !canCancel;
  }
}
