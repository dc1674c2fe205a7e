// An author's Ed25519 key, in the contract's file format, and the texts that it signs.
// It needs only WebCrypto, which browsers withhold from pages that came over plain HTTP.

const ED25519 = 'Ed25519';
export const AUTHOR_HEADER = 'X-Arena-Author';

const base64url = (bytes: ArrayBuffer) =>
  btoa(String.fromCharCode(...new Uint8Array(bytes)))
    .replaceAll('+', '-')
    .replaceAll('/', '_')
    .replace(/=+$/, '');

export async function sha256(bytes: BufferSource): Promise<string> {
  const hash = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
  return Array.from(hash, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

const badKey = (problem: string) =>
  new Error(`The author key ${problem}. It should be a JSON file with kty OKP, crv Ed25519, x and d`);

function readJwk(text: string): { x: string; d: string } {
  if (text.includes('\0')) throw badKey('is not UTF-8, and may be saved as UTF-16');
  let jwk: JsonWebKey | null;
  try {
    jwk = JSON.parse(text.trim()) as JsonWebKey | null;
  } catch {
    throw badKey('is not JSON');
  }
  if (jwk?.kty !== 'OKP' || jwk.crv !== ED25519) throw badKey('is not an Ed25519 key');
  if (typeof jwk.d !== 'string') throw badKey('has no private part');
  if (typeof jwk.x !== 'string') throw badKey('has no public part');
  return { x: jwk.x.replace(/=+$/, ''), d: jwk.d.replace(/=+$/, '') };
}

export class AuthorKey {
  readonly publicKey: string;
  /** The text of `author.key`. */
  readonly file: string;
  readonly #secret: CryptoKey;

  private constructor({ x = '', d }: JsonWebKey, secret: CryptoKey) {
    this.publicKey = x;
    this.file = `${JSON.stringify({ kty: 'OKP', crv: ED25519, x, d }, null, 2)}\n`;
    this.#secret = secret;
  }

  static async generate(): Promise<AuthorKey> {
    const { privateKey } = await crypto.subtle.generateKey(ED25519, true, ['sign', 'verify']);
    return new AuthorKey(await crypto.subtle.exportKey('jwk', privateKey), privateKey);
  }

  static async fromFile(text: string): Promise<AuthorKey> {
    const { x, d } = readJwk(text);
    const kind = { kty: 'OKP', crv: ED25519 };
    try {
      const secret = await crypto.subtle.importKey('jwk', { ...kind, x, d }, ED25519, false, ['sign']);
      // Not every browser checks that the two parts belong together.
      const open = await crypto.subtle.importKey('jwk', { ...kind, x }, ED25519, false, ['verify']);
      const sample = new Uint8Array(1);
      if (await crypto.subtle.verify(ED25519, open, await crypto.subtle.sign(ED25519, secret, sample), sample))
        return new AuthorKey({ x, d }, secret);
    } catch (error) {
      if ((error as Error).name !== 'DataError') throw error;
    }
    throw badKey('is damaged: its public part does not match its private part');
  }

  /** The value of X-Arena-Author. */
  async sign(lines: string[]): Promise<string> {
    return `${this.publicKey}.${base64url(await crypto.subtle.sign(ED25519, this.#secret, new TextEncoder().encode(lines.join('\n'))))}`;
  }
}

export interface Signed {
  game: string;
  name: string;
  wasm: BufferSource;
  files: { path: string; bytes: BufferSource }[];
  pow: string;
  parent?: string;
}

export async function registrationLines({ game, name, wasm, files, pow, parent }: Signed): Promise<string[]> {
  const fileLines = await Promise.all(files.map(async ({ path, bytes }) => `${path} ${await sha256(bytes)}`));
  return [
    'tinyai-register-1',
    game,
    name,
    await sha256(wasm),
    pow,
    ...fileLines.sort(),
    ...(parent ? [`parent ${parent}`] : []),
  ];
}

export const linkLines = (code: string) => ['tinyai-sponsor-link-1', code];

/** `since` ties the signature to this one link. */
export const unlinkLines = (author: string, since: string) => ['tinyai-sponsor-unlink-1', author, since];
