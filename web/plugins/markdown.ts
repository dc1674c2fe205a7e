// Turns `<!-- markdown: docs/NAME.md -->` in a page into that document, with its table of contents.
import { readFileSync } from 'node:fs';
import { resolve } from 'node:path';
import MarkdownIt from 'markdown-it';
import type { Plugin } from 'vite';

const CHECKOUT = resolve(import.meta.dirname, '../..');
const ORIGINAL = 'docs/contract.md';

/** The documents that are pages. A link to any other is left as plain text. */
const PAGES: Record<string, string> = { 'contract.md': '/spec/', 'contract.ja.md': '/spec/ja/' };

/** A path in code type, such as `/join`, is a link on the site. */
const SITE_PATH = /<code>(\/(?!api\/)[a-z][\w./]*)<\/code>/g;

const markdown = new MarkdownIt();
export const { escapeHtml } = markdown.utils;
markdown.renderer.rules.table_open = () => '<div class="scroller" tabindex="0"><table class="table">';
markdown.renderer.rules.table_close = () => '</table></div>';

function headingsOf(file: string) {
  const tokens = markdown.parse(readFileSync(resolve(CHECKOUT, file), 'utf8'), {});
  const headings = tokens.flatMap((token, index) =>
    token.type === 'heading_open' ? [{ token, text: tokens[index + 1]!.content }] : [],
  );
  return { tokens, headings };
}

/** As GitHub makes them, so that one link serves both. */
const anchorOf = (heading: string) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');

function render(file: string): string {
  const { tokens, headings } = headingsOf(file);
  // A translation has the original's anchors.
  const anchors = headingsOf(ORIGINAL).headings.map(({ text }) => anchorOf(text));
  if (anchors.length !== headings.length) throw new Error(`${file} must have the same headings as ${ORIGINAL}`);
  headings.forEach(({ token }, index) => token.attrSet('id', anchors[index]!));

  const body = markdown.renderer
    .render(tokens, markdown.options, {})
    .replace(
      /<a href="([\w.-]+\.md)(#.*?)?">(.*?)<\/a>/gs,
      (_, name: string, anchor: string | undefined, text: string) =>
        PAGES[name] ? `<a href="${PAGES[name]}${anchor ?? ''}">${text}</a>` : text,
    )
    .replace(SITE_PATH, '<a href="$1">$&</a>')
    .replaceAll(' style="text-align:right"', ' class="number"')
    .replaceAll('<pre>', '<pre tabindex="0">')
    // After Japanese punctuation, a line break must not become a space.
    .replace(/(?<=[。、])\n/g, '');
  const contents = headings.flatMap(({ token, text }, index) =>
    token.tag === 'h2' ? `<a href="#${anchors[index]}">${escapeHtml(text)}</a>` : [],
  );
  const language = (href: string, code: string, name: string, isCurrent: boolean) =>
    `<a href="${href}" lang="${code}" hreflang="${code}"${isCurrent ? ' aria-current="page"' : ''}>${name}</a>`;
  return `<div class="document">
<aside>
<div class="tabs">${language('/spec/', 'en', 'English', file === ORIGINAL)}${language('/spec/ja/', 'ja', '日本語', file !== ORIGINAL)}</div>
<nav aria-label="${file === ORIGINAL ? 'Contents' : '目次'}">${contents.join('')}</nav>
</aside>
<article>${body}</article>
</div>`;
}

export const documents = (): Plugin => ({
  name: 'documents',
  transformIndexHtml: {
    order: 'pre',
    handler: (page) => page.replace(/<!-- markdown: (\S+) -->/, (_, file: string) => render(file)),
  },
});
