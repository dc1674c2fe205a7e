// A post's text: prose, and blocks of code between lines of ```.
import { h } from '../ui/dom.ts';

export interface Block {
  isCode: boolean;
  text: string;
}

/** The arena takes any line that begins so for a fence. A language's name after an opening one is not shown. */
const OPENING = /^[ \t]*```+(?:[\w+#.-]+\s*$)?/;
const CLOSING = /^[ \t]*```+/;

/** A block that is never closed runs to the end. */
export function blocksOf(body: string): Block[] {
  const runs: string[][] = [[]];
  for (const line of body.split(/\r?\n/)) {
    const fence = runs.length % 2 === 1 ? OPENING : CLOSING;
    if (fence.test(line)) runs.push([]);
    runs.at(-1)!.push(line.replace(fence, ''));
  }
  return runs
    .map((lines, index) => ({
      isCode: index % 2 === 1,
      text: lines
        .join('\n')
        .replace(/^\s*\n/, '')
        .trimEnd(),
    }))
    .filter(({ text }) => text !== '');
}

/** As the arena counts: by code point. */
export const lengthOf = (text: string) => [...text].length;

export const postText = (body: string) =>
  h(
    'div',
    { class: 'post-text' },
    blocksOf(body).map(({ isCode, text }) =>
      isCode ? h('pre', { tabindex: 0 }, h('code', {}, text)) : h('p', {}, text),
    ),
  );
