// The fields that a key adds to a registration.
import { get, path } from '../api/client.ts';
import type { Author, AuthorsEngine, GameKind } from '../api/types.ts';
import { fill, find, h } from '../ui/dom.ts';
import { field } from '../ui/parts.ts';
import { refusal } from '../ui/states.ts';

const NAME_RULES = Object.fromEntries(Array.from(find('[name=name]').attributes, ({ name, value }) => [name, value]));

/** An author's name has the form of an engine's. */
export const nameInput = (name: string) => h('input', { ...NAME_RULES, name });

/** Only the latest version of a line can be a parent. Engines come oldest first. */
const latestVersions = (engines: AuthorsEngine[]) =>
  engines.filter(({ line }, index) => line === null || !engines.slice(index + 1).some((later) => later.line === line));

export class Authorship {
  readonly element = h('div', { class: 'stack tight' });
  readonly #signs = h('input', { type: 'checkbox', name: 'signed', checked: true, onchange: () => this.#draw() });
  readonly #author = nameInput('author');
  readonly #parent = h('select', { name: 'parent' });
  readonly #label = h('span');
  readonly #choice = h('label', { class: 'cluster' }, this.#signs, this.#label);
  readonly #fields = h('div', { class: 'fields' });
  readonly #news = h('div');
  #name: string | null = null;
  #engines: AuthorsEngine[] = [];
  #game: GameKind = 'chess';

  /** `name` is null for a key that has no author yet, and undefined with no key. */
  setAuthor(name: string | null | undefined): void {
    fill(
      this.element,
      name !== undefined
        ? [this.#choice, this.#fields, fill(this.#news)]
        : h(
            'p',
            { class: 'muted small' },
            'It will be unsigned. To be named as its author, first set up an ',
            h('a', { href: '#author-key' }, 'author key'),
            '.',
          ),
    );
    this.#name = name ?? null;
    this.#engines = [];
    this.#draw();
    if (!name) return;
    get<Author>(path`/api/authors/${name}`).then(
      ({ engines }) => {
        if (name === this.#name) this.#engines = engines;
        this.#draw();
      },
      (error: unknown) => fill(this.#news, refusal('Could not list your earlier versions', error)),
    );
  }

  setGame(game: GameKind): void {
    this.#game = game;
    this.#draw();
  }

  #draw(): void {
    const [chosen, parents] = [
      this.#parent.value,
      latestVersions(this.#engines).filter(({ game }) => game === this.#game),
    ];
    fill(
      this.#parent,
      h('option', { value: '' }, 'None: it is a new engine'),
      parents.map(({ name }) => h('option', { selected: name === chosen }, name)),
    );
    fill(this.#label, this.#name ? `Sign it as ${this.#name}` : 'Sign it with my author key');
    fill(
      this.#fields,
      this.#signs.checked && [
        !this.#name &&
          field('Author name', this.#author, 'Your public name: 2 to 32 lower-case letters, digits and hyphens.'),
        parents.length > 0 && field('Previous version', this.#parent, 'It retires when this one passes the gate.'),
      ],
    );
  }
}
