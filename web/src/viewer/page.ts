// What the pages that are about one game share.
import { LIVE_EVERY_MS } from '../api/games.ts';
import { poll } from '../api/poll.ts';
import { fill, h } from '../ui/dom.ts';
import { notice } from '../ui/parts.ts';
import { type ViewedGame, Viewer, type ViewerOptions } from './viewer.ts';

/** Browsers limit how often a page may change its address. */
const ADDRESS_DELAY_MS = 400;

const plyInAddress = () => (/^#\d+$/.test(location.hash) ? Number(location.hash.slice(1)) : undefined);

/** A viewer whose place is the `#N` of the address. */
export function addressedViewer(viewed: ViewedGame, options: ViewerOptions): Viewer {
  let timer: number | undefined;
  const viewer = new Viewer(viewed, {
    ...options,
    ply: plyInAddress(),
    onShow: (ply, isLast) => {
      clearTimeout(timer);
      const address = isLast ? location.pathname + location.search : `#${ply}`;
      timer = window.setTimeout(() => history.replaceState(null, '', address), ADDRESS_DELAY_MS);
    },
  });
  addEventListener('hashchange', () => viewer.goTo(plyInAddress() ?? viewer.ply));
  return viewer;
}

/** Runs `look` until it finds that `what` is over, and says in `trouble` while that fails. */
export function follow(what: string, trouble: Element, look: () => Promise<boolean>): void {
  void poll(
    LIVE_EVERY_MS,
    async () => {
      const isOver = await look();
      fill(trouble);
      return isOver ? 'done' : undefined;
    },
    () =>
      fill(
        trouble,
        notice('warning', `Contact with ${what} is lost`, 'The page keeps trying, and will catch up by itself.'),
      ),
  );
}

export function keyHints(): HTMLElement {
  const text = '[←] [→] step, [Home] [End] jump, [Space] plays and [F] flips the board. The address keeps your place.';
  return h(
    'p',
    { class: 'muted small wide-only' },
    text.split(/[[\]]/).map((part, index) => (index % 2 === 1 ? h('kbd', {}, part) : part)),
  );
}
