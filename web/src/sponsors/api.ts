// A sponsor's calls, with the token that this browser keeps, and an author's two.
import { ApiError, bearer, get, path, post, remove } from '../api/client.ts';
import type { GameKind, Logo, SponsorLink } from '../api/types.ts';
import { signature } from '../author/account.ts';
import { type AuthorKey, linkLines, unlinkLines } from '../author/key.ts';
import { inStores, kept } from '../ui/stores.ts';

export interface SponsoredEngine {
  name: string;
  game: GameKind;
  active: boolean;
  /** True also while no sign is up, when `logo` is null. */
  hasLogo: boolean;
  logo: Logo | null;
}

export interface LinkedAuthor {
  name: string;
  since: string;
  engines: SponsoredEngine[];
}

export interface Portal {
  name: string;
  live: boolean;
  /** `until` is the first moment at which a sign is down. */
  signs: { from: string; until: string }[];
  limits: { authors: number; logoBytes: number; logoWidth: number; logoHeight: number };
  authors: LinkedAuthor[];
}

export interface Contact {
  engine: string;
  game: GameKind;
  active: boolean;
  author: string | null;
  license: string;
  contact: string;
}

const KEY = 'drydock.sponsor';

export const isBadToken = (error: unknown) => error instanceof ApiError && error.code === 'bad_sponsor_token';

export class Sponsor {
  readonly #token: string;

  constructor(token: string) {
    this.#token = token.trim();
  }

  static kept(): Sponsor | null {
    const token = kept(KEY);
    return token ? new Sponsor(token) : null;
  }

  static signOut(): void {
    inStores((store) => store.removeItem(KEY));
  }

  /** Until this tab closes, unless it is `lasting`. */
  keep(lasting: boolean): void {
    inStores(
      (store) => (lasting ? store === localStorage : store === sessionStorage) && store.setItem(KEY, this.#token),
    );
  }

  portal() {
    return get<Portal>('/api/sponsor', {}, bearer(this.#token));
  }

  async contacts() {
    return (await get<{ contacts: Contact[] }>('/api/sponsor/contacts', {}, bearer(this.#token))).contacts;
  }

  issueCode() {
    return post<{ code: string; expiresAt: string }>('/api/sponsor/codes', {}, bearer(this.#token));
  }

  unlink(author: string) {
    return remove<Portal>(path`/api/sponsor/authors/${author}`, bearer(this.#token));
  }

  /** Null removes it. */
  setLogo(engine: string, picture: Blob | null) {
    const [address, headers] = [path`/api/sponsor/logos/${engine}`, bearer(this.#token)];
    return picture ? post<Portal>(address, picture, headers) : remove<Portal>(address, headers);
  }
}

export const linkSponsor = async (key: AuthorKey, code: string) =>
  post('/api/sponsor-link', { code }, await signature(key, linkLines(code)));

export const unlinkSponsor = async (key: AuthorKey, author: string, { since }: SponsorLink) =>
  post('/api/sponsor-link/remove', { author }, await signature(key, unlinkLines(author, since)));
