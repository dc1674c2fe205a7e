// Lets the engine picker take a folder, as the files in it under their paths.
import { fill, find, h } from '../ui/dom.ts';
import { refusal } from '../ui/states.ts';

/** Far more than an engine may have, which the check will say. This one spares a walk through a whole disk. */
const MOST_FILES = 64;

interface Found {
  path: string;
  file: File;
}

const tooMany = () => new Error(`It holds over ${MOST_FILES} files. Give a folder with just the module and its data`);

/** Such as .git and .DS_Store. */
const isHidden = (path: string) => /(^|\/)\./.test(path);

async function walk(entry: FileSystemEntry, found: Found[]): Promise<void> {
  if (isHidden(entry.name)) return;
  if (entry.isFile) {
    const file = await new Promise<File>((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject));
    if (found.push({ path: entry.fullPath.slice(1), file }) > MOST_FILES) throw tooMany();
    return;
  }
  // A reader gives a few entries at a time, and then none.
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  for (;;) {
    const entries = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (entries.length === 0) return;
    for (const inner of entries) await walk(inner, found);
  }
}

/** A module's own folder is the root of what it can open. */
function listOf(found: Found[]): FileList {
  if (found.length > MOST_FILES) throw tooMany();
  if (found.length === 0) throw new Error('It holds no files');
  const root = found.find(({ path }) => /\.wasm$/i.test(path))?.path.replace(/[^/]*$/, '') ?? '';
  const transfer = new DataTransfer();
  for (const { path, file } of found.toSorted((one, other) => (one.path < other.path ? -1 : 1)))
    transfer.items.add(new File([file], path.startsWith(root) ? path.slice(root.length) : path));
  return transfer.files;
}

/** Makes `picker` take dropped folders. Returns a button that chooses one, and a place for its failures. */
export function acceptFolders(picker: HTMLElement): { button: HTMLElement; news: HTMLElement } {
  const input = find<HTMLInputElement>('input[type=file]', picker);
  const news = h('div', { hidden: true });
  async function handOver(finding: () => Found[] | Promise<Found[]>) {
    try {
      input.files = listOf(await finding());
      input.dispatchEvent(new Event('change'));
    } catch (error) {
      fill(news, refusal('Could not take that folder', error)).hidden = false;
    }
  }
  input.addEventListener('change', () => (news.hidden = true));

  input.addEventListener('drop', (event) => {
    const entries = Array.from(event.dataTransfer?.items ?? []).flatMap((item) => item.webkitGetAsEntry() ?? []);
    if (!entries.some((entry) => entry.isDirectory)) return;
    event.preventDefault();
    void handOver(async () => {
      const found: Found[] = [];
      for (const entry of entries) await walk(entry, found);
      return found;
    });
  });

  const chooser = h('input', {
    type: 'file',
    webkitdirectory: true,
    onchange: () => {
      const files = Array.from(chooser.files ?? [], (file) => ({ path: file.webkitRelativePath, file }));
      chooser.value = '';
      void handOver(() => files.filter(({ path }) => !isHidden(path.replace(/^[^/]*/, ''))));
    },
  });
  return { button: h('label', { class: 'button small folder' }, 'Choose a folder', chooser), news };
}
