// Makes, imports, downloads and forgets the author key, and renames its author.
import type { Whoami } from '../api/types.ts';
import { rename, storedKey, storeKey, whoami } from '../author/account.ts';
import { AuthorKey } from '../author/key.ts';
import { verifiedMark } from '../profiles/marks.ts';
import { type Child, fill, h, saveFile } from '../ui/dom.ts';
import { authorLink, button, facts, field, icon, notice } from '../ui/parts.ts';
import { refusal } from '../ui/states.ts';
import { nameInput } from './fields.ts';

export interface Identity {
  key: AuthorKey;
  /** Null until the key has registered an engine, or if the arena could not say. */
  author: Whoami | null;
}

const MOST_KEY_BYTES = 10_000;
const LOSING_IT =
  'This browser will forget its present key. Without a downloaded copy, you cannot act as that author again. Go on?';

export class KeyPanel {
  readonly #body: HTMLElement;
  readonly #news: HTMLElement;
  readonly #onChange: (identity: Identity | null) => void;
  #identity: Identity | null = null;

  constructor(body: HTMLElement, news: HTMLElement, onChange: (identity: Identity | null) => void) {
    this.#body = body;
    this.#news = news;
    this.#onChange = onChange;
  }

  /** Shows the stored key, with its author as the arena knows it now. */
  refresh(): void {
    if (!isSecureContext) {
      fill(
        this.#body,
        notice(
          'warning',
          'Author keys need HTTPS',
          'This page came over plain HTTP, where browsers withhold their cryptography. Open it over HTTPS or on localhost, or sign with arena.mjs.',
          'You can still check an engine here, and register it unsigned.',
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
          refusal(
            failure,
            isOld ? new Error('This browser has no Ed25519. Update it, or sign with arena.mjs') : error,
          ),
        );
      },
    );
  }

  async #lookUp(key: AuthorKey): Promise<void> {
    const known = { key, author: this.#identity?.key.publicKey === key.publicKey ? this.#identity.author : null };
    this.#show(known);
    const author = await whoami(key);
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

  #renaming(key: AuthorKey, author: Whoami): HTMLElement {
    const input = nameInput('to');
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
    const hadFocus = this.#body.contains(document.activeElement);
    const chooser = h('input', {
      type: 'file',
      hidden: true,
      onchange: () => {
        if (chooser.files?.[0]) this.#import(chooser.files[0]);
        chooser.value = '';
      },
    });
    const importing = [button([icon('upload'), 'Import'], () => chooser.click(), 'small'), chooser];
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
        author && this.#renaming(key, author),
      );
    } else {
      fill(
        this.#body,
        h(
          'p',
          { class: 'muted small' },
          'A key is optional. It gathers your engines on one page, lets a new version replace an old one, and can earn the Verified mark. Its private part never leaves this browser.',
        ),
        h(
          'div',
          { class: 'cluster' },
          button('Make a key', () => this.#make(), 'small'),
          importing,
        ),
      );
    }
    if (hadFocus) this.#body.querySelector('button')?.focus();
    this.#onChange(identity);
  }
}
