// What has been written and not yet accepted. It outlasts a refusal, a reload and a closed tab.
import { type Child, h } from '../ui/dom.ts';
import { button, notice } from '../ui/parts.ts';
import { inStores, kept } from '../ui/stores.ts';

export type Fields = Record<string, string>;

export class Draft {
  readonly #key: string;

  /** `place` is such as `reply.7`. */
  constructor(place: string) {
    this.#key = `drydock.draft.${place}`;
  }

  read(): Fields | null {
    const text = kept(this.#key);
    return text === null ? null : Object.fromEntries(new URLSearchParams(text));
  }

  save(fields: Fields): void {
    inStores((store) => store.setItem(this.#key, String(new URLSearchParams(fields))));
  }

  discard(): void {
    inStores((store) => store.removeItem(this.#key));
  }

  /** For a place that takes no more writing. */
  stranded(): Child {
    const body = this.read()?.body;
    if (!body) return null;
    const discard = () => {
      this.discard();
      element.remove();
    };
    const element = notice(
      'info',
      'Your draft was not sent',
      'It can no longer go here, but you can copy it.',
      h('textarea', { readonly: true, rows: 5, dir: 'auto', 'aria-label': 'Your draft' }, body),
      button('Discard it', discard, 'small'),
    );
    return element;
  }
}
