// The form in which a thread is started, a reply written or a post edited.
import type { AuthorKey } from '../author/key.ts';
import { Progress } from '../pow/progress.ts';
import { type Attributes, type Child, fill, h, setAttributes } from '../ui/dom.ts';
import { number } from '../ui/format.ts';
import { form } from '../ui/forms.ts';
import { field } from '../ui/parts.ts';
import { empty } from '../ui/states.ts';
import type { ForumHead, Message, Posted, Send } from './api.ts';
import type { Draft, Fields } from './drafts.ts';
import { blocksOf, lengthOf, postText } from './text.ts';
import { watchWriter } from './writer.ts';

export interface Composition {
  draft: Draft;
  limits: ForumHead['limits'];
  /** The button's. */
  label: string;
  /** The fields to offer, with what they hold when there is no draft. A post that has `engine` can point at things. */
  start: Fields;
  categories?: Record<string, string>;
  send: Send;
  onPosted: (posted: Posted) => void;
  /** More buttons. */
  beside?: Child;
}

const POINTERS: Record<string, [label: string, Attributes]> = {
  engine: ['Engine', { placeholder: 'Its name' }],
  game: ['Game', { placeholder: 'Its id, or its page’s address' }],
  wasmSha256: ['SHA-256 of a module', { pattern: '\\s*[0-9a-fA-F]{64}\\s*', title: '64 hexadecimal digits' }],
};
export const NO_POINTERS: Fields = Object.fromEntries(Object.keys(POINTERS).map((name) => [name, '']));

/** People paste the address of an engine's or a game's page. */
const pointerIn = (text: string) =>
  text
    .trim()
    .replace(/[?#].*/, '')
    .split('/')
    .at(-1)!
    .toLowerCase();

/** A word processor's, which the arena would refuse and the author cannot see. */
const SOFT_BREAKS = /[\v\u2028\u2029]/g;

function messageOf(fields: Fields): Message {
  const tidy = (name: string, text: string) =>
    name in POINTERS ? pointerIn(text) : name === 'body' ? text.replace(SOFT_BREAKS, '\n') : text.trim();
  const given = Object.entries(fields).flatMap(([name, text]) => (tidy(name, text) ? [[name, tidy(name, text)]] : []));
  return { body: '', ...(Object.fromEntries(given) as Fields) };
}

/** Its key for writing is whichever the page has when it is sent. */
export class Composer {
  readonly element = h('div', { class: 'composer' });
  readonly #controls: Record<string, HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement> = {};
  readonly #consent = h('input', { type: 'checkbox', required: true });
  readonly #counter = h('span', { class: 'counter' });
  readonly #preview = h('div', { class: 'preview' });
  readonly #news = h('div');
  readonly #composition: Composition;
  #key?: AuthorKey;

  constructor(composition: Composition) {
    this.#composition = composition;
    const { draft, start, label, beside } = composition;
    const fields = { ...start, ...draft.read() };
    const writing = form(
      'stack tight',
      () => this.#send(),
      this.#fields(fields),
      this.#preview,
      h('label', { class: 'consent' }, this.#consent, 'This is not trolling, advertising or solicitation.'),
      h('div', { class: 'cluster' }, h('button', { class: 'button primary' }, label), beside),
      this.#news,
    );
    writing.addEventListener('input', () => this.#keep());
    this.#set(fields);
    const keyless = empty('Only authors write', [
      'Import your ',
      h('a', { href: '#author-key' }, 'author key'),
      ', or enter an engine to get one.',
    ]);
    fill(this.element, writing, keyless);
    watchWriter((writer) => {
      this.#key = writer?.key;
      [writing.hidden, keyless.hidden] = [!writer, Boolean(writer)];
    });
  }

  get isChanged(): boolean {
    return Object.entries(this.#values).some(
      ([name, text]) => name !== 'category' && text !== this.#composition.start[name],
    );
  }

  focus(): void {
    (this.#key ? (this.#controls.title ?? this.#controls.body) : this.element.querySelector('a'))?.focus();
  }

  get #values(): Fields {
    return Object.fromEntries(Object.entries(this.#controls).map(([name, { value }]) => [name, value]));
  }

  #fields(fields: Fields): Child {
    const [{ start, categories }, controls] = [this.#composition, this.#controls];
    const options = Object.entries({ '': 'Choose one', ...categories }).map(([value, name]) =>
      h('option', { value }, name),
    );
    return [
      'title' in start &&
        h(
          'div',
          { class: 'heading' },
          field('Title', (controls.title = h('input', { required: true, dir: 'auto', autocomplete: 'off' }))),
          categories && field('Category', (controls.category = h('select', { required: true }, options))),
        ),
      field('Message', (controls.body = h('textarea', { required: true, rows: 7, dir: 'auto' })), [
        h('span', {}, 'Put code between two lines of ', h('code', {}, '```'), '.'),
        this.#counter,
      ]),
      'engine' in start &&
        h(
          'details',
          { class: 'small', open: Object.keys(POINTERS).some((name) => fields[name]) },
          h('summary', {}, 'Point at an engine, a game or a module'),
          h(
            'div',
            { class: 'fields' },
            Object.entries(POINTERS).map(([name, [label, attributes]]) =>
              field(
                label,
                (controls[name] = h('input', { ...attributes, autocapitalize: 'none', spellcheck: 'false' })),
              ),
            ),
          ),
        ),
    ];
  }

  #set(fields: Fields): void {
    for (const [name, control] of Object.entries(this.#controls)) control.value = fields[name] ?? '';
    this.#measure();
  }

  #keep(): void {
    if (this.isChanged) this.#composition.draft.save(this.#values);
    else this.#composition.draft.discard();
    this.#measure();
  }

  // `maxlength` would count in UTF-16, and cut short what is pasted.
  #measure(): void {
    const { titleCharacters, bodyCharacters, bodyLines } = this.#composition.limits;
    const { title = '', body = '' } = this.#values;
    const over = (used: number, most: number, unit: string) =>
      used > most ? `It has ${number(used)} ${unit}, and may have ${number(most)}.` : '';
    const excess =
      over(lengthOf(body), bodyCharacters, 'characters') || over(body.trimEnd().split('\n').length, bodyLines, 'lines');
    this.#controls.title?.setCustomValidity(over(lengthOf(title.trim()), titleCharacters, 'characters'));
    this.#controls.body?.setCustomValidity(excess);
    fill(
      setAttributes(this.#counter, { 'data-over': excess !== '' }),
      excess || `${number(lengthOf(body))} of ${number(bodyCharacters)}`,
    );
    // Text with no code in it will look as it does in the box.
    fill(
      this.#preview,
      blocksOf(body).some(({ isCode }) => isCode) && [h('p', { class: 'eyebrow' }, 'Preview'), postText(body)],
    );
  }

  #send(): Promise<void> {
    const { send, draft, start, onPosted } = this.#composition;
    return Progress.of(this.#news, 'Posting', 'It was not posted, and your draft is kept', async (progress) => {
      // What was typed during the proof would be neither sent nor kept.
      const lock = (readonly: boolean) =>
        Object.values(this.#controls).forEach((control) => setAttributes(control, { readonly }));
      lock(true);
      const posted = await send(messageOf(this.#values), this.#key!, progress).finally(() => lock(false));
      draft.discard();
      this.#set(start);
      this.#consent.checked = false;
      onPosted(posted);
    });
  }
}
