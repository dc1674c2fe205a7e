// A post's text: prose, and blocks of code between lines of ```.
import { h } from '../ui/dom.ts';

export interface Block {
  isCode: boolean;
  text: string;
}

/** As the arena has it: three backticks, and perhaps the name of a language, which is not shown. */
const FENCE = /^[ \t]*```+[ \t]*[^` \t]*[ \t]*$/;

/** A block that is never closed runs to the end. */
export function blocksOf(body: string): Block[] {
  const runs: string[][] = [[]];
  for (const line of body.split(/\r?\n/)) {
    if (FENCE.test(line)) runs.push([]);
    else runs.at(-1)!.push(line);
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
