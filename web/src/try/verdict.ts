// What the check says of an engine.
import { limitRows } from '../../../browser/src/limits.ts';
import { type CheckReport, Failure } from '../../../browser/src/types.ts';
import { ApiError } from '../api/client.ts';
import { type Child, classes, h } from '../ui/dom.ts';
import { bytes, cyc, percent } from '../ui/format.ts';
import { notice } from '../ui/parts.ts';
import { refusal } from '../ui/states.ts';

/** With its hint and its code, as if the arena had said it. */
export const problem = (title: string, error: unknown) =>
  refusal(title, error instanceof Failure ? new ApiError(error, 400) : error);

function limitsOf(report: CheckReport) {
  return h(
    'details',
    {},
    h('summary', {}, 'How near each limit it is'),
    h(
      'ul',
      { class: 'limits' },
      limitRows(report).map(({ label, used, limit, share, isNear }) => {
        const gauge = h('span', { class: classes('gauge', isNear && 'near') });
        gauge.style.setProperty('--share', `${100 * share}%`);
        return h('li', {}, h('span', { class: 'muted' }, label), h('span', {}, `${used} of ${limit}`), gauge);
      }),
    ),
  );
}

export function acceptance(report: CheckReport): Child {
  const { share, unitsPerMove, memoryBytes } = report.docking;
  const fee =
    unitsPerMove === 0
      ? 'pays no docking fee'
      : `pays a docking fee of ${percent(share)} (${cyc(unitsPerMove)} of a whole move)`;
  return [
    notice(
      'good',
      'Accepted',
      `At its starting size of ${bytes(memoryBytes)} it ${fee}. Growing memory raises the fee.`,
    ),
    report.warnings.map((warning) =>
      notice(
        'warning',
        'Warning',
        warning.replace(/^./, (first) => first.toUpperCase()),
      ),
    ),
    limitsOf(report),
  ];
}
