// The search for a proof of work. WebCrypto's SHA-256 costs a promise a hash, which is far too slow
// for millions of them, and is missing over plain HTTP.

const BLOCK_BYTES = 64;

const PRIMES: number[] = [];
for (let n = 2; PRIMES.length < 64; n++) if (PRIMES.every((prime) => n % prime !== 0)) PRIMES.push(n);

// FIPS 180-4 takes its constants from the fractions of these roots.
const fraction = (root: number) => (root % 1) * 2 ** 32;
const START = Int32Array.from(PRIMES.slice(0, 8), (prime) => fraction(Math.sqrt(prime)));
const ROUNDS = Int32Array.from(PRIMES, (prime) => fraction(Math.cbrt(prime)));

const words = new Int32Array(64);
const rotate = (word: number, by: number) => (word >>> by) | (word << (32 - by));

function compress(state: Int32Array, message: DataView, offset: number): void {
  for (let i = 0; i < 16; i++) words[i] = message.getInt32(offset + 4 * i);
  for (let i = 16; i < 64; i++) {
    const early = words[i - 15]!,
      late = words[i - 2]!;
    words[i] =
      words[i - 16]! +
      (rotate(early, 7) ^ rotate(early, 18) ^ (early >>> 3)) +
      words[i - 7]! +
      (rotate(late, 17) ^ rotate(late, 19) ^ (late >>> 10));
  }
  let a = state[0]!,
    b = state[1]!,
    c = state[2]!,
    d = state[3]!,
    e = state[4]!,
    f = state[5]!,
    g = state[6]!,
    h = state[7]!;
  for (let i = 0; i < 64; i++) {
    const mixed =
      (h + (rotate(e, 6) ^ rotate(e, 11) ^ rotate(e, 25)) + ((e & f) ^ (~e & g)) + ROUNDS[i]! + words[i]!) | 0;
    const majority = ((rotate(a, 2) ^ rotate(a, 13) ^ rotate(a, 22)) + ((a & b) ^ (a & c) ^ (b & c))) | 0;
    h = g;
    g = f;
    f = e;
    e = (d + mixed) | 0;
    d = c;
    c = b;
    b = a;
    a = (mixed + majority) | 0;
  }
  state[0]! += a;
  state[1]! += b;
  state[2]! += c;
  state[3]! += d;
  state[4]! += e;
  state[5]! += f;
  state[6]! += g;
  state[7]! += h;
}

function padded(text: Uint8Array): DataView {
  const bytes = new Uint8Array(BLOCK_BYTES * Math.ceil((text.length + 9) / BLOCK_BYTES));
  bytes.set(text);
  bytes[text.length] = 0x80;
  const message = new DataView(bytes.buffer);
  message.setUint32(bytes.length - 4, 8 * text.length);
  return message;
}

const leadingZeros = (hash: Int32Array) => (hash[0] === 0 ? 32 + Math.clz32(hash[1]!) : Math.clz32(hash[0]!));

/** The first counter of `from` to `to`, less one, for which SHA-256 of CHALLENGE:COUNTER starts with `bits` zeros. */
export function search(challenge: string, bits: number, from: number, to: number): number | null {
  const digits = String(from).length;
  const end = Math.min(to, 10 ** digits);
  const text = new TextEncoder().encode(`${challenge}:${from}`);
  const message = padded(text);
  // The blocks before the counter never change.
  const fixedBytes = BLOCK_BYTES * Math.floor((text.length - digits) / BLOCK_BYTES);
  const fixed = START.slice();
  for (let offset = 0; offset < fixedBytes; offset += BLOCK_BYTES) compress(fixed, message, offset);

  const hash = new Int32Array(8);
  for (let counter = from; counter < end; counter++) {
    for (let rest = counter, place = 1; place <= digits; place++, rest = (rest / 10) | 0)
      message.setUint8(text.length - place, 0x30 + (rest % 10));
    hash.set(fixed);
    for (let offset = fixedBytes; offset < message.byteLength; offset += BLOCK_BYTES) compress(hash, message, offset);
    if (leadingZeros(hash) >= bits) return counter;
  }
  return end < to ? search(challenge, bits, end, to) : null;
}
