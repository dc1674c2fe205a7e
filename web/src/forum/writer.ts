// Who would be writing: the author key of this browser, in a column beside the forum's rules.
import { type Identity, KeyPanel } from '../author/key-panel.ts';
import { type Child, h } from '../ui/dom.ts';
import { panel } from '../ui/parts.ts';

const watchers: ((writer: Identity | null) => void)[] = [];
let writer: Identity | null = null;

/** Calls `onChange` now, and whenever the key or its author changes. */
export function watchWriter(onChange: (writer: Identity | null) => void): void {
  watchers.push(onChange);
  onChange(writer);
}

const RULES = [
  'Plain text only. Nothing becomes a link, and addresses of other sites are refused.',
  'Posts are public. Leave out personal data, keys and tokens.',
  'A thread that no other author answers is deleted after a week.',
];

export function aside(): Child {
  const [body, news] = [h('div', { id: 'key', class: 'stack tight' }), h('div', { 'aria-live': 'polite' })];
  new KeyPanel(body, news, {
    purpose: [
      'Anyone can read. To write, import the key with which you ',
      h('a', { href: '/join' }, 'entered an engine'),
      '.',
    ],
    withoutHttps: 'You can still read everything.',
    onChange: (changed) => {
      writer = changed;
      for (const watcher of watchers) watcher(changed);
    },
  }).refresh();
  return [
    h('section', { id: 'author-key', class: 'panel' }, h('h2', {}, 'Author key'), body, news),
    panel(
      'House rules',
      h(
        'ul',
        { class: 'points small muted' },
        RULES.map((rule) => h('li', {}, rule)),
      ),
    ),
  ];
}
