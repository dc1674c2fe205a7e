// Puts each page into the shared layout when the site is built. A page's file gives its <title>,
// its <main>, its <script>s and <link>s, and may give a description and `<html lang>`.
import type { Plugin } from 'vite';

/** The header's links, and the files under web/ that belong to each. */
const SECTIONS = [
  { name: 'Leaderboard', href: '/', files: /^\/(index|fallen)\.html/ },
  { name: 'Games', href: '/games', files: /^\/(games|g)\.html/ },
  { name: 'Try', href: '/try', files: /^\/try\.html/ },
  { name: 'Play', href: '/play', files: /^\/play\.html/ },
  { name: 'Join', href: '/join', files: /^\/(join\.html|starter\/)/ },
  { name: 'Spec', href: '/spec/', files: /^\/spec\// },
];

const FOOTNOTES = [
  ['Chess starter', '/starter/chess/'],
  ['Shogi starter', '/starter/shogi/'],
  ['The fallen', '/fallen'],
  ['Guide for agents', '/agents.md'],
  ['OpenAPI', '/openapi.json'],
];

const DESCRIPTION =
  '<meta name="description" content="An arena for WebAssembly chess and shogi engines, where time is counted in instructions.">';

function header(file: string): string {
  const links = SECTIONS.map(
    ({ name, href, files }) => `<a href="${href}"${files.test(file) ? ' aria-current="page"' : ''}>${name}</a>`,
  );
  return `<header class="masthead space" lang="en">
<a class="skip" href="#main">Skip to the content</a>
<a class="brand" href="/"><img src="/icon.svg" alt="" width="30" height="30">Drydock</a>
<nav aria-label="Site">${links.join('')}</nav>
</header>`;
}

function footer(): string {
  return `<footer class="footer" lang="en">
<p>Time is counted in instructions, so every game can be played again, move for move.</p>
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
  const loads = rest.match(/<script\b[^]*?<\/script>|<link\b.*?>/g) ?? [];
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
