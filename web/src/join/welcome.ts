// What follows a registration: the token, which no page can show again, and the gate as it goes.
import { get, path } from '../api/client.ts';
import type { EngineStatus, Registration } from '../api/types.ts';
import { GATE_EVERY_MS, gateReport } from '../profiles/gate.ts';
import { type Child, h, saveFile } from '../ui/dom.ts';
import { button, copyButton, enginePath, icon, notice } from '../ui/parts.ts';
import { keepLoaded } from '../ui/states.ts';

export function welcome({ name, token }: Registration): Child {
  const gate = h('section', { class: 'panel' });
  void keepLoaded(
    gate,
    'the gate',
    GATE_EVERY_MS,
    async () => (await get<EngineStatus>(path`/api/engines/${name}/status`)).gate,
    gateReport,
  );
  return [
    h(
      'section',
      { class: 'panel' },
      h('h2', { tabindex: -1 }, `${name} has docked`),
      notice(
        'warning',
        'Save its token now',
        'It is shown only this once. It withdraws the engine, and reads its side of its games.',
        h('code', { id: 'token' }, token),
        h(
          'div',
          { class: 'cluster' },
          button([icon('download'), 'Download the token'], () => saveFile(`${name}.token`, `${token}\n`), 'small'),
          copyButton(token),
        ),
      ),
      h(
        'p',
        { class: 'cluster' },
        h('a', { class: 'button primary', href: enginePath(name) }, 'Go to its page'),
        h('a', { class: 'button', href: '/join' }, 'Enter another'),
      ),
    ),
    gate,
  ];
}
