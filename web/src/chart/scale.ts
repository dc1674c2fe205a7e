export type Range = [least: number, most: number];

/** Maps `from` onto `to`. */
export const linear =
  ([a, b]: Range, [c, d]: Range) =>
  (value: number) =>
    c + ((value - a) / (b - a || 1)) * (d - c);

export const clamp = (value: number, [least, most]: Range) => Math.min(most, Math.max(least, value));

/** Round numbers, in about `steps` steps, from at most `least` to at least `most`. */
export function ticks([least, most]: Range, steps: number): number[] {
  const rough = (most - least || 1) / steps;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((factor) => factor * power >= rough) ?? 10);
  const first = Math.floor(least / step);
  return Array.from({ length: Math.max(1, Math.ceil(most / step) - first) + 1 }, (_, index) => (first + index) * step);
}

export const spanOf = (marks: number[]): Range => [Math.min(...marks), Math.max(...marks)];
