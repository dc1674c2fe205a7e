// Controls, and what a form does when it is sent.
import { type Attributes, type Child, h, setAttributes } from './dom.ts';
import { button, icon } from './parts.ts';

/** Radio buttons that look like tabs. */
export function choices(
  name: string,
  legend: string,
  options: Record<string, string>,
  chosen: string,
  onchange?: () => void,
) {
  return h(
    'div',
    { class: 'field', role: 'radiogroup', 'aria-label': legend, onchange },
    h('span', {}, legend),
    h(
      'div',
      { class: 'tabs' },
      Object.entries(options).map(([value, text]) =>
        h('label', {}, h('input', { type: 'radio', name, value, checked: value === chosen }), text),
      ),
    ),
  );
}

/** A header cannot carry what is not ASCII. */
export const tokenInput = (attributes: Attributes = {}) =>
  h('input', { required: true, autocomplete: 'off', spellcheck: 'false', pattern: '\\s*[!-~]+\\s*', ...attributes });

/** Has `send` take the form's submissions, one at a time. Its button keeps the focus meanwhile. */
export function onSubmit(form: HTMLFormElement, send: () => Promise<unknown>): HTMLFormElement {
  let isSending = false;
  const mark = (value: boolean) => {
    isSending = value;
    for (const submit of form.querySelectorAll('button:not([type])'))
      setAttributes(submit, { 'aria-disabled': value && 'true' });
  };
  form.addEventListener('submit', (event) => {
    event.preventDefault();
    if (isSending) return;
    mark(true);
    void send().finally(() => mark(false));
  });
  return form;
}

export const form = (style: string, send: () => Promise<unknown>, ...children: Child[]) =>
  onSubmit(h('form', { class: style }, children), send);

/** A button that opens the browser's file chooser, and the hidden input that does that. */
export function fileButton(label: string, onFile: (file: File) => void, accept?: string) {
  const chooser = h('input', {
    type: 'file',
    accept,
    hidden: true,
    onchange: () => {
      if (chooser.files?.[0]) onFile(chooser.files[0]);
      chooser.value = '';
    },
  });
  return [button([icon('upload'), label], () => chooser.click(), 'small'), chooser] as const;
}
