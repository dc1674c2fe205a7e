// /forum: the threads, most recently active first, and the form that starts one.
import { choice } from '../ui/address.ts';
import { fill, find, h } from '../ui/dom.ts';
import { count } from '../ui/format.ts';
import { badge, tabs, timeAgo } from '../ui/parts.ts';
import { empty, load, type Page, paged } from '../ui/states.ts';
import { CATEGORIES, type Category, type ForumHead, readThreads, startThread, type Thread, threadPath } from './api.ts';
import { Composer, NO_POINTERS } from './composer.ts';
import { Draft } from './drafts.ts';
import './forum.css';
import { byline, closedMark, closedNotice, titleOf } from './marks.ts';
import { aside } from './writer.ts';

const SUBJECTS: Record<Category | '', string> = {
  '': 'Ask about a refused engine, a bug or the rules, or bring an idea.',
  announcements: 'The operators’ news appears here.',
  rejections: 'Ask here why an engine was refused.',
  bugs: 'Tell here of anything that seems broken.',
  rules: 'Ask here about the spec and its rulings.',
  ideas: 'Say here what would make the arena better.',
};
const TABS = { '': 'All', ...CATEGORIES };
const category = choice('category', TABS);

function threadRow(thread: Thread): HTMLElement {
  const { id, untrusted, posts, lastPostAt } = thread;
  return h(
    'li',
    {},
    h('a', { class: untrusted ? 'name' : 'name absent', href: threadPath(id), dir: 'auto' }, titleOf(thread)),
    h(
      'p',
      {},
      badge(CATEGORIES[thread.category], thread.category === 'announcements' ? 'warning' : 'info'),
      closedMark(thread),
      h('span', {}, byline(thread)),
      h(
        'span',
        { class: 'activity' },
        posts > 1 ? count(posts - 1, 'reply', 'replies') : 'No replies',
        ' · ',
        timeAgo(lastPostAt),
      ),
    ),
  );
}

function offerToStart({ open, limits }: ForumHead): void {
  const [toggle, section, draft] = [find('#start'), find('#new'), new Draft('thread')];
  if (!open) return;
  // Only the operators start announcements.
  const categories = Object.fromEntries(Object.entries(CATEGORIES).filter(([name]) => name !== 'announcements'));
  const composer = new Composer({
    draft,
    limits,
    categories,
    label: 'Post the thread',
    start: { title: '', category: category in categories ? category : '', body: '', ...NO_POINTERS },
    send: startThread,
    onPosted: ({ thread }) => location.assign(threadPath(thread.id)),
  });
  const show = (isOpen: boolean) => {
    section.hidden = !isOpen;
    toggle.ariaExpanded = String(isOpen);
    toggle.classList.toggle('primary', !isOpen);
    fill(toggle, isOpen ? 'Put it aside' : 'Start a thread').hidden = false;
  };
  fill(section, h('h2', {}, 'A new thread'), composer.element);
  show(draft.read() !== null);
  toggle.addEventListener('click', () => {
    show(Boolean(section.hidden));
    composer.focus();
  });
}

const pageOf = ({ threads, next }: Awaited<ReturnType<typeof readThreads>>): Page<Thread> => ({
  items: threads,
  next: next ? () => readThreads(category, next).then(pageOf) : undefined,
});

fill(find('#categories'), tabs('Category', 'category', category, TABS));
fill(find('#aside'), aside());
void load(find('#threads'), 'the threads', async () => {
  const first = await readThreads(category);
  fill(find('#notices'), closedNotice(first));
  offerToStart(first);
  if (first.threads.length === 0) return empty('No threads yet', SUBJECTS[category]);
  return paged(h('ul', { class: 'threads bleed' }), pageOf(first), threadRow, 'Older threads');
});
