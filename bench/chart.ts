// The results as an SVG: a panel of bars for each engine, all on one scale.
import { LABELS, type Name, NAMES } from './contestants.ts';
import type { Result } from './race.ts';
import { geometricMean, speedOf } from './ratios.ts';

const COLUMNS = 2;
const MARGIN = 20;
const HEADER = 72;
const PANEL_WIDTH = 410;
const LABEL_WIDTH = 112;
const LONGEST_BAR = 240;
const ROW = 18;

// It has its own background, so it stays readable on a page whose theme is not the system's.
const STYLE = `
  text { font: 12px system-ui, sans-serif; fill: #1f2328 }
  .title { font-size: 16px } .title, .name { font-weight: 600 }
  .page { fill: #fff } line { stroke: #59636e; stroke-dasharray: 2 2 }
  .drydock { fill: #0969da } .quick { fill: #80b8f5 }
  .v8, .wasmer, .wasm2c { fill: #9aa4af } .native, .pgo { fill: #d4a72c }
  @media (prefers-color-scheme: dark) {
    text { fill: #e6edf3 } .page { fill: #0d1117 } line { stroke: #b7bdc8 }
    .drydock { fill: #4493f8 } .quick { fill: #2a5a9e }
    .v8, .wasmer, .wasm2c { fill: #656c76 } .native, .pgo { fill: #bb8009 }
  }`;

interface Panel {
  title: string;
  bars: { name: Name; speed: number }[];
}

const escaped = (words: string) => words.replace(/[<&]/g, (sign) => `&#${sign.charCodeAt(0)};`);

const text = (x: number, y: number, words: string, attributes = '') =>
  `<text x="${x}" y="${y}"${attributes && ' '}${attributes}>${escaped(words)}</text>`;

/** A mean over only some of the engines would not compare with the bars beside it. */
function panelOf(title: string, results: Result[]): Panel {
  const bars = NAMES.filter((name) => results.every(speedOf(name)))
    .map((name) => ({ name, speed: geometricMean(results, speedOf(name)) ?? 0 }));
  return { title, bars };
}

function draw({ title, bars }: Panel, scale: number) {
  const end = (speed: number) => LABEL_WIDTH + Math.round(speed * scale);
  return [
    text(0, 12, title, 'class="name"'),
    ...bars.flatMap(({ name, speed }, at) => {
      const top = ROW * (at + 1) + 2;
      return [
        text(LABEL_WIDTH - 6, top + 11, LABELS[name], 'text-anchor="end"'),
        `<rect class="${name}" x="${LABEL_WIDTH}" y="${top}" width="${end(speed) - LABEL_WIDTH}"` +
          ` height="${ROW - 4}"/>`,
        // Never across the line.
        text(end(Math.max(speed, 1)) + 5, top + 11, `${speed.toFixed(2)}×`),
      ];
    }),
    `<line x1="${end(1)}" x2="${end(1)}" y1="${ROW}" y2="${ROW * (bars.length + 1)}"/>`,
  ];
}

/** Nothing unless both V8 and Wasmer ran, as they set the scale. */
export function chart(results: Result[]): string | undefined {
  const panels = results.map((result) => panelOf(result.engine, [result]));
  if (results.length > 1) panels.unshift(panelOf(`Geometric mean of ${results.length}`, results));
  if (panels.some(({ bars }) => bars.length === 0)) return undefined;

  const fastest = Math.max(...panels.flatMap(({ bars }) => bars.map(({ speed }) => speed)));
  const panelHeight = ROW * (2 + Math.max(...panels.map(({ bars }) => bars.length)));
  const width = 2 * MARGIN + COLUMNS * PANEL_WIDTH;
  const height = HEADER + panelHeight * Math.ceil(panels.length / COLUMNS);
  const title = 'Search speed, where the faster of V8 and Wasmer is 1';
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}"` +
      ` viewBox="0 0 ${width} ${height}" role="img">`,
    `<title>${title}</title>`,
    `<style>${STYLE}\n</style>`,
    '<rect class="page" width="100%" height="100%" rx="6"/>',
    text(MARGIN, 30, title, 'class="title"'),
    text(MARGIN, 50, 'Longer is faster. All but the native builds count instructions.'),
    ...panels.flatMap((panel, at) => {
      const x = MARGIN + PANEL_WIDTH * (at % COLUMNS);
      const y = HEADER + panelHeight * Math.floor(at / COLUMNS);
      const shapes = draw(panel, LONGEST_BAR / fastest);
      return [`<g transform="translate(${x} ${y})">`, ...shapes, '</g>'];
    }),
    '</svg>\n',
  ].join('\n');
}
