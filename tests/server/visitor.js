// A person who plays an engine through the API.
import assert from 'node:assert/strict';
import { stage } from './arena.js';
import { newAddress, solve } from './client.js';

export const OPEN = { visitorGamesPerDay: 2000, personPowBits: 4 };
export const stageForPeople = (context, config) => stage(context, { ...OPEN, ...config });

/** After these moves Sente may declare. */
export const TO_AN_ENTERED_KING = '5i4h 6c6d 7g7f 3c3d 8h2b+ 5c5d B*1b 7c7d 2b1c 3a3b 1b2a+ 5a6b N*6c 6b5c 1c2c 8c8d 2a3b 8b9b S*5b 1a1c ' +
  '3b4a 5d5e G*8b 6d6e 8b9b 5c4d R*4b 9c9d 5b6a+ 4d3e G*6b 3e4e 2c1c 7d7e L*2b 8d8e 6c7a+ 3d3e S*5c 5e5f 5g5f 6e6f 4h5g 3e3f 5g6f ' +
  '3f3g+ 6f7e 9d9e 7e7d P*1h P*3b 9e9f 7d6c 4e3f 2h1h 3g2h 1h2h 4c4d';

export async function personProof(arena) {
  const { challenge, bits } = await arena.get('/api/human/check');
  return solve(challenge, bits);
}

export async function askToPlay(arena, { engine = 'sentinel-chess', side = 'black', proof, ...options } = {}) {
  proof ??= await personProof(arena);
  return arena.call('POST', '/api/human/games', { body: JSON.stringify({ engine, side, proof }), ...options });
}

export class Visitor {
  /** `state` is the game as it was last seen. */
  static async start(arena, { from = newAddress(), ...options } = {}) {
    const state = await askToPlay(arena, { from, ...options });
    assert.equal(state.http, 201, JSON.stringify(state));
    return Object.assign(new Visitor(), { arena, from, state, id: state.id, token: state.token });
  }

  async call(method, rest = '', body) {
    const reply = await this.arena.call(method, `/api/human/games/${this.id}${rest}`,
      { from: this.from, headers: { Authorization: `Bearer ${this.token}` }, body: JSON.stringify(body) });
    if (reply.http === 200) this.state = reply;
    return reply;
  }

  read = () => this.call('GET');
  wait = () => this.call('GET', '?wait=true');
  move = (move, ply = this.state.moves.length) => this.call('POST', '/moves', { ply, move });
  resign = () => this.call('POST', '/resign');
  share = () => this.call('POST', '/share');

  async turn() {
    await this.arena.tell();
    return this.arena.turns.find(({ id }) => id.startsWith(this.id));
  }

  /** In a staged arena, has the engine say `answer`. */
  async hear(...answer) {
    await this.arena.tell({ finish: (await this.turn()).id, say: answer });
    return this.read();
  }

  /** Plays both sides' moves. */
  async play(moves) {
    for (const move of moves.split(' ')) {
      const reply = await (this.state.waiting ? this.hear(move) : this.move(move));
      assert.equal(reply.http, 200, JSON.stringify(reply));
    }
    return this.state;
  }
}
