// An author in the forum, who signs as the contract says, without Drydock's help.
import assert from 'node:assert/strict';
import { stage, UNPACED } from './arena.js';
import { Key, newAddress, sha256 } from './client.js';

export const CONSENT = 'not-trolling-advertising-or-solicitation';

export const NO_ALLOWANCES = Object.fromEntries(['newcomer', 'author', 'verified'].flatMap((kind) =>
  [[`${kind}PostSeconds`, 0], [`${kind}PostsPerDay`, null], [`${kind}ThreadsPerDay`, null]]));

/** Authors may register at will, and post at will unless `config` replaces NO_ALLOWANCES. */
export const stageForum = (context, config = NO_ALLOWANCES) =>
  stage(context, { ...UNPACED, powBits: 1, gateGames: 1, registerIntervalSeconds: 0, requestsPerMinute: null, ...config });

let texts = 0;
const newText = () => `Text number ${++texts}`;

export function accepted(reply, http = 200) {
  assert.equal(reply.http, http, JSON.stringify(reply));
  return reply;
}

export class Member {
  from = newAddress();

  constructor(arena, key = new Key()) {
    Object.assign(this, { arena, key });
  }

  /** Its engine is NAME-bot. With `passes`, that passes the gate. */
  static async join(arena, name, { passes = false, ...options } = {}) {
    const member = new Member(arena);
    const { token } = await arena[passes ? 'enter' : 'register'](`${name}-bot`, { key: member.key, author: name, ...options });
    return Object.assign(member, { name, token });
  }

  /** A request, which `send` sends as often as one likes. */
  signed(method, path, fields, lines, pow) {
    return { method, path, fields, headers: { 'X-Arena-Author': this.key.sign(...lines), ...pow && { 'X-Arena-Pow': pow } } };
  }

  send({ method, path, fields, headers }) {
    return this.arena.call(method, path, { from: this.from, headers, body: JSON.stringify(fields) });
  }

  /** A reply to `thread`, or without one a new thread. `change` may alter the signed lines. */
  async draft({ thread, pow, change = (lines) => lines, ...given } = {}) {
    pow ??= await this.arena.proof();
    const fields = { ...!thread && { category: 'bugs', title: newText() }, body: newText(), consent: CONSENT, ...given };
    const lines = ['tinyai-forum-post-1', thread ? `reply ${thread}` : `new ${fields.category}`, fields.title,
      fields.engine, fields.game, fields.wasmSha256, sha256(fields.body), `consent ${CONSENT}`, pow];
    return this.signed('POST', thread ? `/api/forum/threads/${thread}/posts` : '/api/forum/threads', fields, change(lines), pow);
  }

  async revision({ id, edits }, { pow, ...given } = {}) {
    pow ??= await this.arena.proof();
    const fields = { body: newText(), consent: CONSENT, ...given };
    return this.signed('POST', `/api/forum/posts/${id}/edit`, fields,
      ['tinyai-forum-edit-1', id, edits + 1, fields.title, sha256(fields.body), `consent ${CONSENT}`, pow], pow);
  }

  deletion({ id }) {
    return this.signed('DELETE', `/api/forum/posts/${id}`, undefined, ['tinyai-forum-delete-1', id]);
  }

  complaint({ id }, reason = 'spam') {
    return this.signed('POST', `/api/forum/posts/${id}/report`, { reason }, ['tinyai-forum-report-1', id, reason]);
  }

  async write(options) {
    return this.send(await this.draft(options));
  }

  async start(options) {
    return accepted(await this.write(options), 201);
  }

  async reply({ id }, options) {
    return (await this.start({ thread: id, ...options })).post;
  }

  async edit(post, options) {
    return this.send(await this.revision(post, options));
  }

  delete(post) {
    return this.send(this.deletion(post));
  }

  report(post, reason) {
    return this.send(this.complaint(post, reason));
  }
}

export async function joinAll(arena, names, options) {
  const members = [];
  for (const name of names.split(' ')) members.push(await Member.join(arena, name, options));
  return members;
}

export const readThread = (arena, { id }, query = '') => arena.call('GET', `/api/forum/threads/${id}${query}`);

/** Each reply's code, or its status if it has none, in order. */
export const outcomes = async (replies) => (await Promise.all(replies)).map(({ code, http }) => code ?? http).sort();
