// A person's place at one game: its secret, where that is kept, and the calls that need it.
import { bearer, get, path, post, remove } from '../api/client.ts';
import type { Frame, GameKind, Move, Result, Side } from '../api/types.ts';
import { inStores, kept } from '../ui/stores.ts';

export interface Ending extends Result {
  voidCause: 'abandoned' | 'engine_left' | 'arena_failed' | null;
  counted: boolean;
}

export interface Visit {
  id: string;
  game: GameKind;
  engine: string;
  /** The person's. */
  side: Side;
  /** Null unless it is the engine's turn. */
  waiting: { stage: 'compiling' | 'queued' | 'thinking'; ahead: number } | null;
  result: Ending | null;
  shared: boolean;
  legalMoves: string[];
  moves: Move[];
  frames: Frame[];
}

/** Among the legal moves, this declares an entering king. */
export const DECLARATION = 'win';

const KEY = 'drydock.seat';
const sharedKey = (id: string) => `drydock.shared.${id}`;
const PATIENCE_MS = 15_000;

export class Seat {
  readonly #id: string;
  readonly #token: string;

  private constructor(id: string, token: string) {
    this.#id = id;
    this.#token = token;
  }

  static kept(): Seat | undefined {
    const [id, token] = kept(KEY)?.split(' ') ?? [];
    return id && token ? new Seat(id, token) : undefined;
  }

  /** The seat of a game that this browser has shared, which outlasts the next game. */
  static ofShared(id: string): Seat | undefined {
    const token = kept(sharedKey(id));
    return token ? new Seat(id, token) : undefined;
  }

  static async take(engine: string, side: Side, proof: string): Promise<[Seat, Visit]> {
    const visit = await post<Visit & { token: string }>('/api/human/games', { engine, side, proof });
    inStores((store) => store.setItem(KEY, `${visit.id} ${visit.token}`));
    return [new Seat(visit.id, visit.token), visit];
  }

  leave(): void {
    inStores((store) => store.getItem(KEY)?.startsWith(this.#id) && store.removeItem(KEY));
  }

  // Each of these may be sent again when its reply is lost.
  readonly read = () => get<Visit>(this.#address, {}, this.#headers);
  readonly waitForEngine = () => get<Visit>(this.#address, { wait: 'true' }, this.#headers);
  readonly move = (ply: number, move: string) => this.#post('moves', { ply, move });
  readonly resign = () => this.#post('resign');
  readonly share = () => {
    inStores((store) => store.setItem(sharedKey(this.#id), this.#token));
    return this.#post('share');
  };
  readonly unshare = async () => {
    const visit = await remove<Visit>(`${this.#address}/share`, this.#headers);
    inStores((store) => store.removeItem(sharedKey(this.#id)));
    return visit;
  };

  get #address(): string {
    return path`/api/human/games/${this.#id}`;
  }

  get #headers(): Record<string, string> {
    return bearer(this.#token);
  }

  #post(action: string, body = {}): Promise<Visit> {
    return post<Visit>(`${this.#address}/${action}`, body, this.#headers, AbortSignal.timeout(PATIENCE_MS));
  }
}
