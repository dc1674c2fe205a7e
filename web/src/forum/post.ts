// One post, with what its reader may do to it: edit or delete their own, and report another's.
import type { Identity } from '../author/key-panel.ts';
import type { AuthorKey } from '../author/key.ts';
import { type Child, fill, h } from '../ui/dom.ts';
import { moment } from '../ui/format.ts';
import { form } from '../ui/forms.ts';
import { button, engineLink, field, gamePath, notice, timeAgo } from '../ui/parts.ts';
import { refusal } from '../ui/states.ts';
import { deletePost, editOf, type Post, type Posted, reportPost, type ThreadPage } from './api.ts';
import { Composer } from './composer.ts';
import { Draft } from './drafts.ts';
import { byline } from './marks.ts';
import { postText } from './text.ts';
import { watchWriter } from './writer.ts';

const REASONS = { spam: 'Spam or advertising', abuse: 'Abuse', personal: 'Personal data', other: 'Something else' };
const ABSENCES = { hidden: 'This post is hidden, by reports or by the operators.', deleted: 'This post was deleted.' };

export interface PostEvents {
  onEdited(posted: Posted): void;
  onDeleted(post: Post, withThread: boolean): void;
}

export const anchorOf = ({ number }: Post) => `post-${number}`;

function pointers({ engine, game, wasmSha256 }: NonNullable<Post['untrusted']>): Child {
  const given = [
    engine && h('li', {}, 'Engine ', engineLink(engine)),
    game && h('li', {}, 'Game ', h('a', { class: 'name', href: gamePath(game) }, game)),
    wasmSha256 && h('li', {}, 'Module ', h('span', { class: 'hash' }, wasmSha256)),
  ];
  return given.some(Boolean) && h('ul', { class: 'pointers' }, given);
}

export class PostView {
  readonly element: HTMLElement;
  readonly #head = h('header');
  readonly #content = h('div', { class: 'stack tight' });
  readonly #actions = h('div', { class: 'actions' });
  readonly #news = h('div');
  readonly #page: ThreadPage;
  readonly #events: PostEvents;
  readonly #draft: Draft;
  #post: Post;
  #writer: Identity | null = null;
  #isEditing = false;

  constructor(post: Post, page: ThreadPage, events: PostEvents) {
    [this.#post, this.#page, this.#events, this.#draft] = [post, page, events, new Draft(`edit.${post.id}`)];
    this.element = h(
      'article',
      {
        id: anchorOf(post),
        class: `post panel${post.operator ? ' official' : ''}`,
        tabindex: -1,
        'aria-label': `Post ${post.id}`,
      },
      this.#head,
      this.#content,
      this.#actions,
      this.#news,
    );
    this.#show(post);
    watchWriter((writer) => {
      this.#writer = writer;
      if (this.#draft.read() && this.#isOwn && this.#isEditable && !this.#isEditing) this.#edit();
      this.#offer();
    });
  }

  get #isOwn(): boolean {
    return this.#post.author === this.#writer?.author?.name;
  }

  get #isEditable(): boolean {
    const { open, thread } = this.#page;
    return (
      open &&
      !thread.locked &&
      this.#post.state === 'visible' &&
      Date.now() < Date.parse(this.#post.editableUntil ?? '')
    );
  }

  #show(post: Post): void {
    const { id, createdAt, editedAt, state, untrusted } = (this.#post = post);
    this.#isEditing = false;
    fill(
      this.#head,
      h('span', { class: 'author' }, byline(post)),
      timeAgo(createdAt),
      editedAt && untrusted && h('span', { title: moment(editedAt) }, 'edited'),
      h('a', { class: 'place', href: `#${anchorOf(post)}`, 'aria-label': `Link to post ${id}` }, `#${id}`),
    );
    fill(
      this.#content,
      untrusted
        ? [postText(untrusted.body), pointers(untrusted)]
        : h('p', { class: 'absent' }, state !== 'visible' && ABSENCES[state]),
    );
    fill(this.#news, !this.#isEditable && this.#draft.stranded());
    this.#offer();
  }

  #showAndFocus(post: Post): void {
    this.#show(post);
    this.element.focus();
  }

  #offer(): void {
    const [writer, { state, operator }] = [this.#writer, this.#post];
    if (!writer?.author || state !== 'visible' || operator || this.#isEditing) return void fill(this.#actions);
    fill(
      this.#actions,
      this.#isOwn
        ? [
            this.#isEditable && button('Edit', () => this.#edit().focus(), 'small'),
            form('', () => this.#delete(writer.key), h('button', { class: 'button small' }, 'Delete')),
          ]
        : button('Report', () => this.#askWhy(writer.key), 'small'),
    );
  }

  #edit(): Composer {
    const { title, body } = this.#post.untrusted!;
    const cancel = () => {
      if (composer.isChanged && !confirm('Discard your changes?')) return;
      this.#draft.discard();
      this.#showAndFocus(this.#post);
    };
    const composer: Composer = new Composer({
      draft: this.#draft,
      limits: this.#page.limits,
      label: 'Save the edit',
      // A textarea gives its lines back with LF alone.
      start: { ...(title !== null && { title }), body: body.replaceAll('\r\n', '\n') },
      send: editOf(this.#post),
      onPosted: (posted) => {
        this.#showAndFocus(posted.post);
        this.#events.onEdited(posted);
      },
      beside: button('Discard', cancel),
    });
    this.#isEditing = true;
    fill(this.#content, composer.element);
    fill(this.#news);
    this.#offer();
    return composer;
  }

  async #delete(key: AuthorKey): Promise<void> {
    const withThread = this.#post.number === 1 ? ' If no other author has replied, the thread goes with it.' : '';
    if (!confirm(`Delete this post for good?${withThread}`)) return;
    try {
      const { threadDeleted } = await deletePost(this.#post, key);
      this.#showAndFocus({ ...this.#post, state: 'deleted', untrusted: null });
      this.#events.onDeleted(this.#post, threadDeleted);
    } catch (error) {
      fill(this.#news, refusal('It was not deleted', error));
    }
  }

  #askWhy(key: AuthorKey): void {
    const options = Object.entries(REASONS).map(([value, text]) => h('option', { value }, text));
    const [reason, trouble] = [h('select', {}, options), h('div')];
    const report = async () => {
      try {
        const { hidden } = await reportPost(this.#post, reason.value, key);
        this.#showAndFocus(hidden ? { ...this.#post, state: 'hidden', untrusted: null } : this.#post);
        fill(
          this.#news,
          h('div', { role: 'status' }, notice('good', 'Reported', 'Thank you. The operators can see your report.')),
        );
      } catch (error) {
        fill(trouble, refusal('It was not reported', error));
      }
    };
    fill(
      this.#news,
      form(
        'stack tight reporting',
        report,
        field(
          'What is wrong with it?',
          reason,
          'A post that several authors report is hidden until the operators review it.',
        ),
        h(
          'div',
          { class: 'cluster' },
          h('button', { class: 'button small danger' }, 'Send the report'),
          button('Cancel', () => this.#showAndFocus(this.#post), 'small'),
        ),
        trouble,
      ),
    );
    reason.focus();
  }
}
