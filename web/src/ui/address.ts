// What the page's own address asks for.
import type { GameKind } from '../api/types.ts';

/** In lower case, as every name and choice is. */
export const parameter = (name: string) => (new URLSearchParams(location.search).get(name) ?? '').toLowerCase();

/** The parameter's value if it is one of the keys of `choices`, and otherwise the first of those. */
export function choice<Value extends string>(name: string, choices: Record<Value, string>): Value {
  const values = Object.keys(choices) as Value[];
  return values.find((value) => value === parameter(name)) ?? values[0]!;
}

export const chosenGame = (): GameKind => (parameter('game') === 'shogi' ? 'shogi' : 'chess');

/** The NAME of `/e/NAME` and the like. */
export function subject(): string {
  const segment = location.pathname.split('/')[2] ?? '';
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}

/** The browser looked for the `#anchor` before the page had loaded it. */
export function goToAnchor(): void {
  const target = document.getElementById(location.hash.slice(1));
  target?.scrollIntoView();
  target?.focus({ preventScroll: true });
}
