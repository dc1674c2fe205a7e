// What a part of a page shows while it loads, when it has nothing, and when it fails.
import { ApiError } from '../api/client.ts';
import { poll } from '../api/poll.ts';
import { ADVICE } from './advice.ts';
import { type Child, fill, h } from './dom.ts';
import { duration } from './format.ts';
import { button, notice } from './parts.ts';

/** `doing` is such as "Loading the game". */
export const loading = (doing: string) => h('div', { class: 'state loading', role: 'status' }, h('p', {}, `${doing}…`));

/** Says what is not there, and what would change that. */
export const empty = (title: string, advice: Child, ...actions: Child[]) =>
  h(
    'div',
    { class: 'state empty' },
    h('strong', {}, title),
    h('p', {}, advice),
    actions.length > 0 && h('div', { class: 'cluster' }, actions),
  );

const sentence = (text: string) => (/[.!?]$/.test(text) ? text : `${text}.`);

/** Hints mark commands as Markdown does. */
const withCode = (text: string) => text.split('`').map((part, index) => (index % 2 === 1 ? h('code', {}, part) : part));

function explanation(error: unknown): Child[] {
  if (!(error instanceof ApiError))
    return [h('p', {}, sentence(error instanceof Error ? error.message : String(error)))];
  const { message, code, retryAfter, status } = error;
  const hint = Object.hasOwn(ADVICE, code) ? ADVICE[code]! : error.hint;
  const docs = code.startsWith('rejected_') ? '/spec/#admission' : '/spec/#errors';
  return [
    h(
      'p',
      {},
      sentence(message),
      ' ',
      withCode(
        retryAfter === undefined
          ? hint
          : `${hint.includes('Retry-After') ? '' : hint} Try again in ${duration(retryAfter)}.`,
      ),
    ),
    status > 0 && h('p', { class: 'small' }, h('a', { href: docs }, code)),
  ];
}

/** Stands in for something that could not be loaded. */
export const failed = (title: string, error: unknown, retry?: () => void) =>
  h(
    'div',
    { class: 'state failed', role: 'alert' },
    h('strong', {}, title),
    explanation(error),
    retry && h('div', { class: 'cluster' }, button('Try again', retry)),
  );

/** Says beside a form why its action failed. */
export const refusal = (title: string, error: unknown) =>
  h('div', { role: 'alert' }, notice('bad', title, explanation(error)));

const latestLoads = new WeakMap<Element, unknown>();

/** Fills `target` with what `make` gives, or says why not. `what` is such as "the game".
 * `whenMissing` stands in when the arena has no such thing. Of several loads, the last begun wins. */
export async function load(
  target: Element,
  what: string,
  make: () => Promise<Child>,
  whenMissing?: () => Child,
): Promise<void> {
  const waiting = loading(`Loading ${what}`);
  latestLoads.set(fill(target, waiting), waiting);
  const content = await make().catch((error: unknown) =>
    whenMissing && error instanceof ApiError && error.status === 404
      ? whenMissing()
      : failed(`Could not load ${what}`, error, () => void load(target, what, make, whenMissing)),
  );
  if (latestLoads.get(target) !== waiting) return;
  fill(target, content);
  if (target.matches('main:not(:has(h1))')) target.prepend(h('h1', { class: 'unseen' }, document.title));
}

/** Loads as `load` does, and then reads again after each `everyMs` and draws what has changed.
 * It waits while the focus is inside `target`, which drawing would lose. */
export async function keepLoaded<Data>(
  target: Element,
  what: string,
  everyMs: number,
  read: () => Promise<Data>,
  draw: (data: Data) => Child,
) {
  let shown: string | undefined;
  const drawn = (data: Data) => {
    shown = JSON.stringify(data);
    return draw(data);
  };
  await load(target, what, () => read().then(drawn));
  void poll(everyMs, async () => {
    const data = await read();
    if (JSON.stringify(data) !== shown && !target.querySelector(':focus-visible')) fill(target, drawn(data));
  });
}

export interface Page<Item> {
  items: Item[];
  /** Reads the page after this one. */
  next?: () => Promise<Page<Item>>;
}

/** Puts a page's items into `list`, and gives that with a button that adds the next page's. */
export function paged<Item>(
  list: Element,
  page: Page<Item>,
  draw: (item: Item) => Element,
  moreLabel: string,
): HTMLElement {
  const foot = h('div', { class: 'stack tight' });
  const add = ({ items, next }: Page<Item>) => {
    const added = items.map(draw);
    list.append(...added);
    const more =
      next &&
      button(moreLabel, () => {
        fill(foot, loading('Loading more'));
        next().then(
          (later) => add(later)?.querySelector('a')?.focus(),
          (error: unknown) => fill(foot, refusal('Could not load more', error), more),
        );
      });
    fill(foot, more);
    return added[0];
  };
  add(page);
  return h('div', { class: 'stack tight' }, list, foot);
}
