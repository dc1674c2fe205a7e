// What arena.mjs prints: text for people, or with --json one value.
import type { Problem } from '../src/types.ts';

const STYLES = { bold: 1, faint: 2, red: 31, green: 32, yellow: 33 };

/** Foreign text on one line, and harmless to a terminal. */
export const printable = (text: string, most = 400) =>
  (text.length > most ? `${text.slice(0, most)}...` : text).replace(/[\p{Cc}\p{Zl}\p{Zp}\p{Bidi_Control}]/gu, ' ');

/** The same for many lines, with no line feed after the last. */
export const harmless = (text: string) =>
  text
    .replace(/\r?\n$/, '')
    .split(/\r?\n/)
    .map((line) => printable(line, Infinity))
    .join('\n');

export const inQuotes = (text: string) => printable(JSON.stringify(text));

export class Console {
  readonly wantsJson: boolean;
  /** More fields for the JSON of a failure. */
  besideError: object = {};

  constructor(wantsJson: boolean) {
    this.wantsJson = wantsJson;
  }

  styled(style: keyof typeof STYLES, text: string): string {
    return process.stdout.isTTY && process.stdout.hasColors() ? `\x1b[${STYLES[style]}m${text}\x1b[0m` : text;
  }

  line(text = ''): void {
    if (!this.wantsJson) process.stdout.write(`${text}\n`);
  }

  /** A string is JSON already. */
  json(value: object | string): void {
    if (this.wantsJson)
      process.stdout.write(`${typeof value === 'string' ? value.trimEnd() : JSON.stringify(value)}\n`);
  }

  error({ code, message, hint }: Problem): void {
    const docs = code.startsWith('rejected_')
      ? 'docs/contract.md#admission'
      : code === 'engine_failed'
        ? 'docs/diagnosis.md'
        : 'docs/commands.md#errors';
    this.json({ ...this.besideError, ok: false, error: { code, message, hint, docs } });
    if (!this.wantsJson) process.stderr.write(`arena.mjs: ${message.replace(/\.?$/, '.')} ${hint} [${code}]\n`);
  }
}
