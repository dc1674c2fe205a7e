// /try: checks an engine and plays it against the starter, all inside the browser.
import { Dock, drawSeed } from '../../../browser/src/dock.ts';
import type { Engine } from '../../../browser/src/types.ts';
import { canPlayHere, web } from '../../../browser/src/web.ts';
import { get } from '../api/client.ts';
import type { GameKind, Side, Status } from '../api/types.ts';
import { type Child, fill, find, h } from '../ui/dom.ts';
import { EnginePicker } from '../ui/engine-picker.ts';
import { notice } from '../ui/parts.ts';
import { load } from '../ui/states.ts';
import { Flight } from './flight.ts';
import { acceptFolders } from './folders.ts';
import { runnable } from './runnable.ts';
import './try.css';
import { acceptance, problem } from './verdict.ts';

const form = find<HTMLFormElement>('form');
const field = (name: string) => form.elements.namedItem(name) as HTMLInputElement;

function openForm(dock: Dock, movetime: number): void {
  const verdict = find('#verdict');
  let latest: Engine | null = null;
  let admitted: Promise<Engine | null> = Promise.resolve(null);
  let flight: Flight | undefined;

  /** Resolves to the picker's engine if the arena would take it. */
  async function check(): Promise<Engine | null> {
    const engine = (latest = picker.engine && runnable(picker.engine));
    const show = (content: Child) => engine === latest && fill(verdict, content);
    try {
      show(engine && acceptance(await dock.check(engine)));
      return engine;
    } catch (error) {
      show(problem('Refused', error));
      return null;
    }
  }

  async function play(): Promise<void> {
    const engine = await admitted;
    if (!latest)
      fill(verdict, notice('warning', 'Choose an engine first', 'Its module is the file whose name ends in .wasm.'));
    if (!engine) return picker.focus();
    flight?.stop();
    flight = new Flight(find('#flight'), {
      engine,
      game: (field('game').value || null) as GameKind | null,
      side: field('side').value as Side,
      seed: field('seed').value ? field('seed').valueAsNumber : drawSeed(),
      movetime: field('movetime').valueAsNumber,
    });
    await flight.fly(dock);
  }

  const picker = new EnginePicker(() => void (admitted = check()));
  const folders = acceptFolders(picker.element);
  fill(
    find('#picker'),
    picker.element,
    folders.news,
    h(
      'div',
      { class: 'cluster' },
      folders.button,
      h(
        'span',
        { class: 'muted small beginning' },
        'No engine yet? Begin from the ',
        h('a', { href: '/starter/chess/' }, 'chess'),
        ' or the ',
        h('a', { href: '/starter/shogi/' }, 'shogi'),
        ' starter.',
      ),
    ),
  );

  Object.assign(field('movetime'), { value: movetime, max: dock.terms.maxMovetime });
  field('seed').max = String(dock.terms.maxSeed);
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    void play();
  });
  form.hidden = false;
}

const needsHttps = () =>
  notice(
    'warning',
    'This page needs HTTPS',
    'Engines run in workers that share memory, which browsers allow only on a secure page. This one came over plain HTTP from another machine.',
    'Open it with https://, or as localhost through a tunnel such as ssh -L. Or play in a terminal, as below.',
  );

const needsIsolation = () =>
  notice(
    'warning',
    'This page is not isolated',
    'Engines run in workers that share memory, and this browser has not allowed that here.',
    'A proxy may have dropped the headers Cross-Origin-Opener-Policy and Cross-Origin-Embedder-Policy, or the browser may be too old. You can still play in a terminal, as below.',
  );

async function arrive(): Promise<undefined> {
  const [dock, status] = await Promise.all([Dock.open(web), get<Status>('/api/status').catch(() => null)]);
  openForm(dock, status?.movetime ?? dock.terms.movetime);
}

if (canPlayHere()) void load(find('#standby'), 'the referee', arrive);
else fill(find('#standby'), isSecureContext ? needsIsolation() : needsHttps());
