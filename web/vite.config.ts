import { globSync } from 'node:fs';
import { resolve } from 'node:path';
import { defineConfig } from 'vite';
import { layout } from './plugins/layout.ts';
import { documents } from './plugins/markdown.ts';
import { starters } from './plugins/starters.ts';

const root = import.meta.dirname;

export default defineConfig({
  root,
  appType: 'mpa',
  plugins: [layout(), documents(), starters()],
  worker: { format: 'es' },
  build: {
    outDir: '../build/share/drydock/web',
    // CMake puts modules and tools there too.
    emptyOutDir: false,
    // The Content-Security-Policy allows no data: URL.
    assetsInlineLimit: 0,
    modulePreload: { polyfill: false },
    rolldownOptions: { input: globSync('**/*.html', { cwd: root }).map((page) => resolve(root, page)) },
  },
});
