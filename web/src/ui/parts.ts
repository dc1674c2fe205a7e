// Small pieces that many pages have.
import { type Child, classes, h, svg } from './dom.ts';
import { ago, moment } from './format.ts';

const ICONS = {
  first: 'M6 5v14M18 5l-8 7 8 7',
  previous: 'M15 5l-7 7 7 7',
  next: 'M9 5l7 7-7 7',
  last: 'M18 5v14M6 5l8 7-8 7',
  play: 'M7 4.5v15L19 12z',
  pause: 'M8 5v14M16 5v14',
  flip: 'M8 20V4L4 8M16 4v16l4-4',
  download: 'M12 4v11M7 10l5 5 5-5M5 20h14',
  upload: 'M12 15V4M7 9l5-5 5 5M5 20h14',
  close: 'M6 6l12 12M18 6L6 18',
};
export type IconName = keyof typeof ICONS;

export const icon = (name: IconName) =>
  svg('svg', { class: 'icon', viewBox: '0 0 24 24', 'aria-hidden': 'true' }, svg('path', { d: ICONS[name] }));

export const button = (label: Child, onclick: () => void, style = '') =>
  h('button', { type: 'button', class: classes('button', style), onclick }, label);

export const downloadLink = (href: string, name: string, format: string) =>
  h(
    'a',
    { class: 'button small', href, download: `${name}.${format}`, 'aria-label': `Download ${format.toUpperCase()}` },
    icon('download'),
    format.toUpperCase(),
  );

/** Browsers copy only for a secure page. */
export function copyButton(text: string): Child {
  const news = h('span', { class: 'small', role: 'status' });
  const copy = () =>
    navigator.clipboard.writeText(text).then(
      () => news.replaceChildren('Copied.'),
      () => news.replaceChildren('The browser refused. Select it, and copy it yourself.'),
    );
  return isSecureContext && [button('Copy', () => void copy(), 'small'), news];
}

export const field = (label: string, control: HTMLElement, hint?: Child) =>
  h('label', { class: 'field' }, h('span', {}, label), control, hint && h('small', {}, hint));

export const timeAgo = (time: string) => h('time', { datetime: time, title: moment(time) }, ago(time));

export type Tone = 'good' | 'bad' | 'info' | 'warning' | 'live' | 'plain';

export const badge = (text: string, tone: Tone = 'plain', title?: string) =>
  h('span', { class: `badge ${tone}`, title }, text);

export const notice = (tone: Tone, title: string, ...rest: Child[]) =>
  h(
    'div',
    { class: `notice ${tone}` },
    h('strong', {}, title),
    rest.map((part) => (typeof part === 'string' ? h('p', {}, part) : part)),
  );

export const panel = (title: string, ...children: Child[]) =>
  h('section', { class: 'panel' }, h('h2', {}, title), children);

export const enginePath = (name: string) => `/e/${encodeURIComponent(name)}`;
export const engineLink = (name: string) => h('a', { class: 'name', href: enginePath(name) }, name);
export const authorLink = (name: string) => h('a', { href: `/a/${encodeURIComponent(name)}` }, name);
export const gamePath = (id: string) => `/g/${encodeURIComponent(id)}`;

/** A choice of one value for a parameter of this page's address. */
export function tabs(label: string, parameter: string, current: string, choices: Record<string, string>) {
  return h(
    'nav',
    { class: 'tabs', 'aria-label': label },
    Object.entries(choices).map(([value, name]) => {
      const address = new URL(location.href);
      if (value) address.searchParams.set(parameter, value);
      else address.searchParams.delete(parameter);
      return h('a', { href: address.href, 'aria-current': value === current && 'true' }, name);
    }),
  );
}

/** Terms and their values. One whose value is missing is left out. */
export function facts(rows: [term: Child, value: Child][], style: 'facts' | 'figures' = 'facts') {
  const given = rows.filter(([, value]) => value !== null && value !== undefined && value !== false);
  return h(
    'dl',
    { class: style },
    given.map(([term, value]) => h('div', {}, h('dt', {}, term), h('dd', {}, value))),
  );
}

export interface Column<Row> {
  title: Child;
  cell: (row: Row) => Child;
  /** Such as `number` and `wide-only`. */
  style?: string;
  /** Whether its cells name their rows. */
  isHeader?: boolean;
}

/** A table as wide as the panel that it is in. */
export function table<Row>(label: string, columns: Column<Row>[], rows: Row[], styleOf?: (row: Row) => string) {
  const cellsOf = (row: Row) =>
    columns.map(({ cell, style, isHeader }) =>
      h(isHeader ? 'th' : 'td', { class: style, scope: isHeader && 'row' }, cell(row)),
    );
  return h(
    'div',
    { class: 'bleed' },
    h(
      'table',
      { class: 'table', 'aria-label': label },
      h(
        'thead',
        {},
        h(
          'tr',
          {},
          columns.map(({ title, style }) => h('th', { class: style, scope: 'col' }, title)),
        ),
      ),
      h(
        'tbody',
        {},
        rows.map((row) => h('tr', { class: styleOf?.(row) }, cellsOf(row))),
      ),
    ),
  );
}
