// Turns `<!-- starter: GAME -->` in a page into that game's starters, with all their source.
import { globSync, readFileSync, statSync } from 'node:fs';
import { resolve } from 'node:path';
import type { Plugin } from 'vite';
import { escapeHtml } from './markdown.ts';

const LANGUAGES = { c: 'C', cpp: 'C++', rust: 'Rust' };
const PROTOCOLS = { chess: 'UCI', shogi: 'USI' };
type Game = keyof typeof PROTOCOLS;

const KEYWORDS =
  'auto|bool|break|case|char|class|const|constexpr|continue|default|do|else|enum|false|fn|for|if|impl|in|inline|int|let|loop|' +
  'match|mod|mut|namespace|pub|return|self|static|struct|switch|template|true|typedef|typename|unsigned|use|using|void|while';
const TOKEN = new RegExp(
  String.raw`(//.*|/\*[^]*?\*/)|("(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])')|(^#\w+|\b(?:${KEYWORDS})\b)|\w+|[^]`,
  'gm',
);

function highlighted(source: string): string {
  return source.replace(TOKEN, (token, comment?: string, literal?: string, keyword?: string) => {
    const tag = comment ? 'i' : literal ? 'span' : keyword ? 'b' : '';
    return tag ? `<${tag}>${escapeHtml(token)}</${tag}>` : escapeHtml(token);
  });
}

function sourcesOf(folder: string): string {
  const files = globSync('**/*', { cwd: folder }).filter((file) => statSync(resolve(folder, file)).isFile());
  if (files.length === 0) throw new Error(`${folder} has no starter: configure the build first`);
  return files
    .sort()
    .map((file) => {
      const text = readFileSync(resolve(folder, file), 'utf8');
      const code = /\.(c|h|cpp|rs)$/.test(file) ? highlighted(text) : escapeHtml(text);
      return (
        `<details${/(^|\/)(main\.\w+|protocol\.h)$/.test(file) ? ' open' : ''}>` +
        `<summary>${file}<small>${text.split('\n').length - 1} lines</small></summary><pre tabindex="0"><code>${code}</code></pre></details>`
      );
    })
    .join('\n');
}

function render(game: Game, templates: string): string {
  const languages = Object.entries(LANGUAGES);
  const games = [
    ['chess', 'Chess'],
    ['shogi', 'Shogi'],
  ].map(([one, name]) => `<a href="/starter/${one}/"${one === game ? ' aria-current="page"' : ''}>${name}</a>`);
  const choices = languages.map(
    ([id, name], index) =>
      `<label><input type="radio" name="language" value="${id}"${index === 0 ? ' checked' : ''}>${name}</label>`,
  );
  const folders = languages.map(
    ([id, name]) => `<div class="sources stack tight ${id}">
<p><a class="button" href="/starter/${game}/${game}-${id}.zip" download>Download the ${name} source</a></p>
<div>${sourcesOf(resolve(templates, `${game}-${id}`))}</div>
</div>`,
  );
  return `<div class="spread">
<div class="page-head">
<p class="eyebrow">Shipyard</p>
<h1>The ${game} starter</h1>
<p class="lede">A small, complete engine that speaks ${PROTOCOLS[game]}. It knows the rules and searches a little, and the rest is yours to add.</p>
</div>
<nav class="tabs" aria-label="Game">${games.join('')}</nav>
</div>
<ol class="route">
<li class="panel"><h2>See it play</h2><p>Drop the built module on <a href="/try">Try</a>. It plays inside your browser.</p>
<p><a class="button primary" href="/starter/${game}/starter-${game}.wasm" download>Download starter-${game}.wasm</a></p></li>
<li class="panel"><h2>Make it stronger</h2><p>Take the source below, and run <code>make</code>. It thinks for only a part of its time, so begin there. <a href="/spec/">The spec</a> says what each instruction costs.</p></li>
<li class="panel"><h2>Dock it</h2><p>When it beats the starter nearly every time, <a href="/join?game=${game}">enter it</a>. To test it on your own machine you need only Node.js and <a href="/tools/arena.mjs" download>arena.mjs</a>.</p></li>
</ol>
<section class="panel languages">
<div class="spread"><h2>Source</h2><div class="tabs" role="radiogroup" aria-label="Language">${choices.join('')}</div></div>
${folders.join('\n')}
</section>`;
}

export function starters(): Plugin {
  let templates = '';
  return {
    name: 'starters',
    configResolved: ({ root, build }) => void (templates = resolve(root, build.outDir, '../templates')),
    transformIndexHtml: {
      order: 'pre',
      handler: (page) => page.replace(/<!-- starter: (chess|shogi) -->/, (_, game: Game) => render(game, templates)),
    },
  };
}
