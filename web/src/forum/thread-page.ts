// /forum/<id>: a thread's posts, oldest first, and the form for a reply. `#post-N` opens it at one.
import { withQuery } from '../api/client.ts';
import { goToAnchor, subject } from '../ui/address.ts';
import { type Child, fill, find, h, setTitle } from '../ui/dom.ts';
import { moment } from '../ui/format.ts';
import { notice, panel } from '../ui/parts.ts';
import { empty, load, type Page, paged } from '../ui/states.ts';
import { CATEGORIES, type Post, type Posted, readThread, replyTo, type Thread, type ThreadPage } from './api.ts';
import { Composer, NO_POINTERS } from './composer.ts';
import { Draft } from './drafts.ts';
import './forum.css';
import { closedMark, closedNotice, titleOf } from './marks.ts';
import { anchorOf, type PostEvents, PostView } from './post.ts';
import { aside } from './writer.ts';

const [id, main] = [subject(), find('main')];
const draft = new Draft(`reply.${id}`);
const backLink = () => h('a', { class: 'button', href: '/forum' }, 'All threads');

/** As many pages as it takes to reach the post that the address names. */
async function readToAnchor(): Promise<ThreadPage> {
  const wanted = Number(/^#post-(\d+)$/.exec(location.hash)?.[1] ?? 1);
  let page = await readThread(id);
  while (page.next !== null && page.posts.length < wanted) {
    const later = await readThread(id, page.next);
    page = { ...later, posts: [...page.posts, ...later.posts] };
  }
  return page;
}

const pageOf = ({ posts, next }: ThreadPage): Page<Post> => ({
  items: posts,
  next: next === null ? undefined : () => readThread(id, next).then(pageOf),
});

function threadPage(page: ThreadPage): Child {
  const [title, expiry, list] = [h('h1'), h('div'), h('div', { class: 'stack tight' })];
  const showThread = (thread: Thread) => {
    setTitle(titleOf(thread));
    fill(title, h('bdi', {}, titleOf(thread)), ' ', closedMark(thread));
    fill(
      expiry,
      thread.expiresAt &&
        h(
          'p',
          { class: 'muted small' },
          `Unless another author replies, this thread is deleted on ${moment(thread.expiresAt)}.`,
        ),
    );
  };
  const events: PostEvents = {
    onEdited: ({ thread }) => showThread(thread),
    onDeleted: ({ number }, withThread) => {
      if (withThread) {
        setTitle('Forum');
        fill(
          main,
          h('h1', { class: 'unseen' }, 'Forum'),
          empty('The thread is deleted', 'No other author had replied to it.', backLink()),
        );
        find('a', main).focus();
      } else if (number === 1) showThread({ ...page.thread, state: 'deleted', untrusted: null, expiresAt: null });
    },
  };
  const draw = (post: Post) => new PostView(post, page, events).element;

  function onPosted({ thread, post }: Posted): void {
    history.replaceState(null, '', `#${anchorOf(post)}`);
    // Others may have replied meanwhile, or later pages be unread.
    if (post.number !== list.childElementCount + 1 || page.next !== null || thread.locked) return void show();
    showThread(thread);
    list.append(draw(post));
    goToAnchor();
  }

  const { thread, limits, open } = page;
  const start = { body: '', ...NO_POINTERS };
  showThread(thread);
  return [
    h(
      'div',
      { class: 'page-head thread-head' },
      h(
        'p',
        { class: 'eyebrow' },
        h('a', { href: '/forum' }, 'Forum'),
        ' · ',
        h('a', { href: withQuery('/forum', { category: thread.category }) }, CATEGORIES[thread.category]),
      ),
      title,
    ),
    h(
      'div',
      { class: 'columns' },
      h(
        'div',
        { class: 'stack tight' },
        paged(list, pageOf(page), draw, 'Later posts'),
        expiry,
        open && !thread.locked
          ? panel(
              'Reply',
              new Composer({ draft, limits, start, label: 'Post the reply', send: replyTo(thread), onPosted }).element,
            )
          : [
              closedNotice(page) || notice('plain', 'This thread is closed', 'It takes no more replies.'),
              draft.stranded(),
            ],
      ),
      h('div', { class: 'stack' }, aside()),
    ),
  ];
}

async function show(): Promise<void> {
  await load(
    main,
    'the thread',
    () => readToAnchor().then(threadPage),
    () => [
      empty(
        'No such thread',
        'Its author or the operators may have deleted it, or nobody replied to it in time.',
        backLink(),
      ),
      draft.stranded(),
    ],
  );
  goToAnchor();
}

void show();
