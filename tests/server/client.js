// A client that holds every reply to /openapi.json, and makes its proofs without Drydock's help.
import assert from 'node:assert/strict';
import { generateKeyPairSync, hash, sign } from 'node:crypto';
import Ajv from 'ajv/dist/2020.js';
import addFormats from 'ajv-formats';
import { assemble } from '../support/wat.js';

/** Every error code that any reply has had. */
export const codesSeen = new Set();

// No reply may have a field that its schema does not describe.
function closed(schema, isPart = false) {
  if (typeof schema !== 'object') return schema;
  const each = (list, part) => list?.map((one) => closed(one, part));
  const properties = schema.properties &&
    Object.fromEntries(Object.entries(schema.properties).map(([name, one]) => [name, closed(one)]));
  const hasFields = schema.properties || schema.allOf || schema.$ref;
  return JSON.parse(JSON.stringify({
    ...schema, properties, items: closed(schema.items), allOf: each(schema.allOf, true),
    anyOf: each(schema.anyOf), ...hasFields && !isPart && { unevaluatedProperties: false },
  }));
}

class Definition {
  #ajv = addFormats(new Ajv({ strictTypes: false })).addKeyword('components');
  #validators = new Map();

  constructor(document) {
    this.document = document;
    const schemas = Object.entries(document.components.schemas).map(([name, one]) => [name, closed(one, true)]);
    this.#ajv.addSchema({ components: { schemas: Object.fromEntries(schemas) } }, 'api');
  }

  check(method, path, status, body) {
    const [, methods] = Object.entries(this.document.paths).find(([pattern, operations]) =>
      new RegExp(`^${pattern.replace(/{.*?}/g, '[^/]+')}$`).test(path) && operations[method.toLowerCase()]) ?? [];
    const response = status >= 400 ? this.document.components.responses.Failure
      : methods[method.toLowerCase()].responses[status];
    const { $ref } = response.content['application/json'].schema;
    if (!this.#validators.has($ref)) this.#validators.set($ref, this.#ajv.compile(closed({ $ref: `api${$ref}` })));
    const validate = this.#validators.get($ref);
    assert.ok(validate(body), `${method} ${path}: ${JSON.stringify([validate.errors, body])}`);
  }
}
let definition;

export const sha256 = (bytes) => hash('sha256', bytes);

export function solve(challenge, bits) {
  for (let counter = 0; ; counter++) {
    const proof = `${challenge}:${counter}`;
    if (Math.clz32(parseInt(sha256(proof).slice(0, 8), 16)) >= bits) return proof;
  }
}

export class Key {
  #pair = generateKeyPairSync('ed25519');
  x = this.#pair.publicKey.export({ format: 'jwk' }).x;
  jwk = JSON.stringify(this.#pair.privateKey.export({ format: 'jwk' }));

  sign(...lines) {
    return `${this.x}.${sign(null, Buffer.from(lines.join('\n')), this.#pair.privateKey).toString('base64url')}`;
  }
}

const IDLE = assemble('(module (memory 1) (func (export "_start")))');
let made = 0;
/** `module` with a custom section that no other has. */
export const variantOf = (module = IDLE) =>
  Buffer.concat([module, Buffer.from([0, 9, 8]), Buffer.from(String(++made).padStart(8))]);

export function bodyOf({ wasm, files = {}, texts = {} }) {
  if (Object.keys({ ...files, ...texts }).length === 0) return wasm;
  const form = new FormData();
  for (const [name, bytes] of Object.entries({ wasm, ...files })) form.append(name, new Blob([bytes]));
  for (const [name, text] of Object.entries(texts)) form.append(name, text);
  return form;
}

let networks = 0;
/** An address whose /48 no request has come from. */
export const newAddress = () => `2001:db8:${(++networks).toString(16)}::1`;

export class Client {
  constructor(url) {
    this.url = url;
  }

  async definition() {
    return (definition ??= new Definition(await (await fetch(`${this.url}/openapi.json`)).json()));
  }

  /** Resolves to the reply's fields, with `http`, `headers` and any error's `code`. */
  async call(method, path, { from = newAddress(), headers, ...rest } = {}) {
    const response = await fetch(this.url + path, { method, headers: { 'X-Forwarded-For': from, ...headers }, ...rest });
    const body = await response.json();
    (await this.definition()).check(method, path.split('?')[0], response.status, body);
    if ([429, 503].includes(response.status)) assert.ok(response.headers.get('Retry-After') > 0);
    codesSeen.add(body.error?.code);
    return Object.defineProperties(body, {
      http: { value: response.status }, headers: { value: response.headers }, code: { value: body.code ?? body.error?.code },
    });
  }

  async get(path, options) {
    const reply = await this.call('GET', path, options);
    assert.equal(reply.http, 200, JSON.stringify(reply));
    return reply;
  }

  status(name) {
    return this.get(`/api/engines/${name}/status`);
  }

  async proof() {
    const { challenge, bits } = await this.get('/api/pow');
    return solve(challenge, bits);
  }

  /** What `options` does not use itself goes into the query. */
  async apply(name, { wasm = variantOf(), files = {}, texts, pow, key, from, headers, game = 'chess', ...query } = {}) {
    pow ??= await this.proof();
    const lines = ['tinyai-register-1', game, name, sha256(wasm), pow,
      ...Object.keys(files).sort().map((path) => `${path} ${sha256(files[path])}`),
      ...query.parent ? [`parent ${query.parent}`] : []];
    return this.call('POST', `/api/engines?${new URLSearchParams({ game, name, ...query })}`, {
      from,
      body: bodyOf({ wasm, files, texts }),
      headers: { 'X-Arena-Pow': pow, ...key && { 'X-Arena-Author': key.sign(...lines) }, ...headers },
    });
  }

  async register(name, options) {
    const reply = await this.apply(name, options);
    assert.equal(reply.http, 201, JSON.stringify(reply));
    return reply;
  }

  withToken(method, path, token) {
    return this.call(method, path, { headers: { Authorization: `Bearer ${token}` } });
  }
}

export function assertRefused(reply, http, code, retryAfter) {
  assert.deepEqual([reply.http, reply.code], [http, code], JSON.stringify(reply));
  if (retryAfter !== undefined) assert.equal(Number(reply.headers.get('Retry-After')), retryAfter / 1000);
}
