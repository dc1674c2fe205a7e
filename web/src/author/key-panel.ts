// Makes, imports, downloads and forgets the author key, and renames its author.
import type { Whoami } from '../api/types.ts';
import { verifiedMark } from '../profiles/marks.ts';
import { type Child, fill, h, saveFile } from '../ui/dom.ts';
import { fileButton } from '../ui/forms.ts';
import { authorLink, button, facts, field, icon, notice } from '../ui/parts.ts';
import { refusal } from '../ui/states.ts';
import { recentWhoami, rename, storedKey, storeKey, whoami } from './account.ts';
import { AuthorKey } from './key.ts';
import './key-panel.css';

export interface Identity {
  key: AuthorKey;
  /** Null until the key has registered an engine, or if the arena could not say. */
  author: Whoami | null;
}

export interface KeyPanelOptions {
  /** What a key is good for on this page. */
  purpose: Child;
  /** What can be done here without one. */
  withoutHttps: string;
  /** Given where engines are registered. Elsewhere a new key would be of no use, and authors are not renamed. */
  nameInput?: (name: string) => HTMLInputElement;
  onChange: (identity: Identity | null) => void;
}

const MOST_KEY_BYTES = 10_000;
const LOSING_IT =
  'This browser will forget its present key. Without a downloaded copy, you cannot act as that author again. Go on?';

export class KeyPanel {
  readonly #body: HTMLElement;
  readonly #news: HTMLElement;
  readonly #options: KeyPanelOptions;
  #identity: Identity | null = null;

  constructor(body: HTMLElement, news: HTMLElement, options: KeyPanelOptions) {
    this.#body = body;
    this.#news = news;
    this.#options = options;
  }

  /** Shows the stored key, with its author as the arena knows it now. */
  refresh(): void {
    if (!isSecureContext) {
      fill(
        this.#body,
        notice(
          'warning',
          'Author keys need HTTPS',
          'This page came over plain HTTP, where browsers withhold their cryptography. Open it over HTTPS or on localhost, or sign in a terminal.',
          this.#options.withoutHttps,
        ),
      );
      return;
    }
    this.#show(this.#identity);
    this.#attempt('Could not use the stored key', async () => {
      const key = await storedKey();
      if (key) await this.#lookUp(key);
    });
  }

  #attempt(failure: string, act: () => Promise<Child | void>): void {
    fill(this.#news);
    act().then(
      (news) => fill(this.#news, news ?? null),
      (error: unknown) => {
        const isOld = error instanceof DOMException && error.name === 'NotSupportedError';
        fill(
          this.#news,
          refusal(failure, isOld ? new Error('This browser has no Ed25519. Update it, or sign with arena.mjs') : error),
        );
      },
    );
  }

  async #lookUp(key: AuthorKey): Promise<void> {
    const known = { key, author: this.#identity?.key.publicKey === key.publicKey ? this.#identity.author : null };
    this.#show(known);
    const author = await (this.#options.nameInput ? whoami : recentWhoami)(key);
    if (this.#identity === known && author) this.#show({ key, author });
  }

  #make(): void {
    this.#attempt('Could not make a key', async () => {
      const key = await AuthorKey.generate();
      storeKey(key);
      this.#show({ key, author: null });
      return notice(
        'warning',
        'Download it now',
        'Only this browser has the key, and clearing its data would lose it.',
      );
    });
  }

  #import(file: File): void {
    this.#attempt('Could not import that key', async () => {
      const key = await AuthorKey.fromFile(await file.slice(0, MOST_KEY_BYTES).text());
      if (this.#identity && this.#identity.key.publicKey !== key.publicKey && !confirm(LOSING_IT)) return;
      storeKey(key);
      this.#attempt('The key is imported, but its author is unknown', () => this.#lookUp(key));
    });
  }

  #forget(): void {
    if (!confirm(LOSING_IT)) return;
    storeKey(null);
    fill(this.#news);
    this.#show(null);
  }

  #renaming(key: AuthorKey, author: Whoami, input: HTMLInputElement): HTMLElement {
    const onsubmit = (event: Event) => {
      event.preventDefault();
      this.#attempt('The author was not renamed', async () => {
        await rename(key, author.name, input.value);
        this.#show({ key, author: { ...author, name: input.value } });
        return notice('good', `You are now ${input.value}`);
      });
    };
    return h(
      'details',
      { class: 'small' },
      h('summary', {}, 'Rename the author'),
      h(
        'form',
        { class: 'stack tight', onsubmit },
        field('New name', input, 'Your old name stays yours. There is a long wait between renames.'),
        h('button', { class: 'button' }, 'Rename'),
      ),
    );
  }

  #show(identity: Identity | null): void {
    this.#identity = identity;
    const { purpose, nameInput } = this.#options;
    const hadFocus = this.#body.contains(document.activeElement);
    const importing = fileButton('Import', (file) => this.#import(file));
    if (identity) {
      const { key, author } = identity;
      fill(
        this.#body,
        facts([
          [
            'Author',
            author
              ? [authorLink(author.name), ' ', author.verified && verifiedMark()]
              : 'Named when you first register',
          ],
          ['Public key', h('code', {}, key.publicKey)],
        ]),
        h(
          'div',
          { class: 'cluster' },
          button([icon('download'), 'Download'], () => saveFile('author.key', key.file), 'small'),
          importing,
          button('Forget', () => this.#forget(), 'small danger'),
        ),
        author && nameInput && this.#renaming(key, author, nameInput('to')),
      );
    } else {
      fill(
        this.#body,
        h('p', { class: 'muted small' }, purpose, ' Its private part never leaves this browser.'),
        h('div', { class: 'cluster' }, nameInput && button('Make a key', () => this.#make(), 'small'), importing),
      );
    }
    if (hadFocus) this.#body.querySelector('button')?.focus();
    this.#options.onChange(identity);
  }
}
