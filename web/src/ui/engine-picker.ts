// Takes a module and its data files, dropped or chosen, and lets each data file be given a path.
import { fill, h } from './dom.ts';
import './engine-picker.css';
import { bytes } from './format.ts';
import { icon } from './parts.ts';
import { refusal } from './states.ts';

export interface DataFile {
  path: string;
  bytes: ArrayBuffer;
}
export interface PickedEngine {
  name: string;
  wasm: ArrayBuffer;
  files: DataFile[];
}

/** Far over any limit of the contract's, which the check applies. This one spares the page's memory. */
const MOST_BYTES = 64 * 2 ** 20;

export class EnginePicker {
  readonly element: HTMLElement;
  readonly #input = h('input', { type: 'file', multiple: true, onchange: () => void this.#take() });
  readonly #list = h('ul', { class: 'picked' });
  readonly #news = h('div');
  readonly #onChange: () => void;
  #module?: DataFile;
  #files: DataFile[] = [];

  constructor(onChange: () => void) {
    this.#onChange = onChange;
    const hover = (isOver: boolean) => () => zone.classList.toggle('over', isOver);
    const zone: HTMLElement = h(
      'label',
      { class: 'dropzone', ondragenter: hover(true), ondragleave: hover(false), ondrop: hover(false) },
      icon('upload'),
      h('strong', {}, 'Drop your .wasm here, or choose it'),
      h('span', { class: 'muted small' }, 'Any other files become its data files.'),
      this.#input,
    );
    this.element = h('div', { class: 'stack tight' }, zone, this.#news, this.#list);
  }

  /** Null until there is a module. */
  get engine(): PickedEngine | null {
    return this.#module
      ? { name: this.#module.path, wasm: this.#module.bytes, files: this.#files.map((file) => ({ ...file })) }
      : null;
  }

  focus(): void {
    this.#input.focus();
  }

  // Files are read at once, since a browser refuses to read one that has been rebuilt since.
  async #take(): Promise<void> {
    const chosen = [...(this.#input.files ?? [])];
    fill(this.#news);
    if (chosen.filter(isModule).length > 1) {
      fill(this.#news, refusal('There is more than one module', new Error('Choose one .wasm file at a time')));
      chosen.length = 0;
    }
    for (const file of chosen) {
      try {
        if (file.size > MOST_BYTES) throw new Error(`It has ${bytes(file.size)}, which is far more than an engine may`);
        const read = { path: file.name, bytes: await file.arrayBuffer() };
        if (isModule(file)) this.#module = read;
        else this.#files = [...this.#files.filter(({ path }) => path !== read.path), read];
      } catch (error) {
        this.#news.append(refusal(`Could not take ${file.name}`, error));
      }
    }
    this.#input.value = '';
    this.#draw();
  }

  #row(file: DataFile): HTMLElement {
    const drop = () => {
      if (file === this.#module) this.#module = undefined;
      this.#files = this.#files.filter((other) => other !== file);
      this.#draw();
      this.focus();
    };
    const pathInput = h('input', {
      value: file.path,
      required: true,
      spellcheck: 'false',
      'aria-label': `Path of ${file.path}`,
      oninput: () => {
        file.path = pathInput.value.trim();
        this.#onChange();
      },
    });
    return h(
      'li',
      {},
      h('span', { class: 'muted small' }, file === this.#module ? 'Module' : 'Data at /'),
      file === this.#module ? h('strong', {}, file.path) : pathInput,
      h('span', { class: 'muted small' }, bytes(file.bytes.byteLength)),
      h(
        'button',
        { type: 'button', class: 'button small', 'aria-label': `Remove ${file.path}`, onclick: drop },
        icon('close'),
      ),
    );
  }

  #draw(): void {
    fill(
      this.#list,
      [...(this.#module ? [this.#module] : []), ...this.#files].map((file) => this.#row(file)),
    );
    this.#onChange();
  }
}

const isModule = ({ name }: File) => /\.wasm$/i.test(name);
