// Puts each page into the shared layout when the site is built. A page's file gives its <title>,
// its <main>, its <script>s and <link>s, and may give a description, a word to robots and `<html lang>`.
import type { Plugin } from 'vite';

interface Section {
  name: string;
  href: string;
  /** Those under web/ that belong to it. */
  files: RegExp;
}

/** The header's links: what there is to do, and what there is to read. */
const SECTIONS: Section[] = [
  { name: 'Leaderboard', href: '/', files: /^\/(index|fallen)\.html/ },
  { name: 'Games', href: '/games', files: /^\/(games|g)\.html/ },
  { name: 'Rounds', href: '/rounds', files: /^\/rounds?\.html/ },
  { name: 'Play', href: '/play', files: /^\/play\.html/ },
  { name: 'Try', href: '/try', files: /^\/try\.html/ },
  { name: 'Join', href: '/join', files: /^\/(join\.html|starter\/)/ },
];
const HELP: Section[] = [
  { name: 'Forum', href: '/forum', files: /^\/(forum|thread)\.html/ },
  { name: 'Spec', href: '/spec/', files: /^\/spec\// },
];

const FOOTNOTES = [
  ['Chess starter', '/starter/chess/'],
  ['Shogi starter', '/starter/shogi/'],
  ['The fallen', '/fallen'],
  ['Sponsors', '/sponsors'],
  ['Guide for agents', '/agents.md'],
  ['OpenAPI', '/openapi.json'],
];

const DESCRIPTION =
  '<meta name="description" content="An arena for WebAssembly chess and shogi engines, where time is counted in instructions.">';

function header(file: string): string {
  const links = (sections: Section[]) =>
    sections
      .map(({ name, href, files }) => `<a href="${href}"${files.test(file) ? ' aria-current="page"' : ''}>${name}</a>`)
      .join('');
  return `<header class="masthead space" lang="en">
<a class="skip" href="#main">Skip to the content</a>
<a class="brand" href="/"><img src="/icon.svg" alt="" width="30" height="30">Drydock</a>
<nav aria-label="Site">${links(SECTIONS)}</nav>
<nav class="help" aria-label="Help">${links(HELP)}</nav>
</header>`;
}

function footer(): string {
  return `<footer class="footer" lang="en">
<p>Time is counted in instructions, so every game between engines can be played again, move for move.</p>
<nav aria-label="More">${FOOTNOTES.map(([name, href]) => `<a href="${href}">${name}</a>`).join('')}</nav>
</footer>`;
}

function wrap(page: string, file: string): string {
  const [main] = /<main\b[^]*<\/main>/.exec(page) ?? [];
  const rest = page.replace(main ?? '', '');
  const [, title] = /<title>(.*?)<\/title>/.exec(rest) ?? [];
  if (!main || !title) throw new Error(`web${file} needs a <title> and a <main>`);
  const [, language = 'en'] = /<html lang="(.*?)"/.exec(rest) ?? [];
  const [description = DESCRIPTION] = /<meta name="description".*?>/.exec(rest) ?? [];
  const loads = rest.match(/<script\b[^]*?<\/script>|<link\b.*?>|<meta name="robots".*?>/g) ?? [];
  const needsScripts = loads.some((tag) => tag.startsWith('<script'));
  return `<!doctype html>
<html lang="${language}">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="dark light">
<meta name="theme-color" content="#080d19">
<title>${title.includes('Drydock') ? title : `${title} · Drydock`}</title>
${description}
<link rel="icon" href="/icon.svg">
<link rel="stylesheet" href="/src/styles/site.css">
${loads.join('\n')}
</head>
<body>
${header(file)}
${needsScripts ? '<noscript><p class="notice">This page needs JavaScript. <a href="/agents.md">The guide</a> shows how to use the arena without it.</p></noscript>' : ''}
${main.replace('<main', '<main id="main"')}
${footer()}
</body>
</html>
`;
}

export const layout = (): Plugin => ({
  name: 'layout',
  transformIndexHtml: { order: 'pre', handler: (page, { path }) => wrap(page, path) },
});
