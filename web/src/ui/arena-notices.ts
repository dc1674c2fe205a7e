// What visitors should know of the arena's own state.
import type { Status } from '../api/types.ts';
import { count, moment } from './format.ts';
import { notice } from './parts.ts';

export function arenaNotices({ paused, reason, resumesAt, checks }: Status) {
  return [
    paused &&
      notice(
        'warning',
        'The arena is paused',
        reason?.message,
        `No game starts and no engine can register ${resumesAt ? `until ${moment(resumesAt)}` : 'until the operators resume it'}.`,
      ),
    checks.exhausted &&
      notice(
        'info',
        "Today's checks are used up",
        `${count(checks.lines ?? 0, 'network')} sent them, and the ten busiest sent ${checks.topTenShare}%. You can still register, and the Try page checks in your browser with no limit.`,
      ),
  ];
}
