// The numbers, names and vectors that the binary format is made of.

export class Reader {
  #bytes;
  #position = 0;

  constructor(bytes) {
    this.#bytes = bytes;
  }

  get done() {
    return this.#position === this.#bytes.length;
  }

  peek() {
    return this.#bytes[this.#position];
  }

  take(count) {
    if (this.#position + count > this.#bytes.length) throw new RangeError('unexpected end');
    return this.#bytes.subarray(this.#position, this.#position += count);
  }

  byte() {
    return this.take(1)[0];
  }

  /** A signed LEB128 number, as a BigInt. */
  signed() {
    return BigInt.asIntN(...this.#leb());
  }

  unsigned() {
    return Number(this.#leb()[1]);
  }

  sized() {
    return this.take(this.unsigned());
  }

  name() {
    return Buffer.from(this.sized()).toString();
  }

  vector(readItem) {
    const items = [];
    for (let left = this.unsigned(); left > 0; left--) items.push(readItem(this));
    return items;
  }

  #leb() {
    for (let bits = 0, value = 0n; ; bits += 7) {
      const byte = this.byte();
      value |= BigInt(byte & 0x7f) << BigInt(bits);
      if (byte < 0x80) return [bits + 7, value];
    }
  }
}

/** Joins bytes, buffers and nested arrays of them. */
export const bytesOf = (...parts) => Buffer.from(
  parts.flat(Infinity).flatMap((part) => typeof part === 'number' ? part : [...part]));

export function unsigned(value) {
  return value < 0x80 ? [value] : [value % 0x80 | 0x80, ...unsigned(Math.floor(value / 0x80))];
}

export function signed(number) {
  const value = BigInt(number);
  const low = Number(value & 0x7fn);
  return value >= -0x40n && value < 0x40n ? [low] : [low | 0x80, ...signed(value >> 7n)];
}

export function sized(...parts) {
  const bytes = bytesOf(parts);
  return [unsigned(bytes.length), bytes];
}

export const vector = (items, writeItem) => [unsigned(items.length), items.map(writeItem)];

/** The low `bits` bits of each value, little-endian, one after another. */
export const littleEndian = (bits, values) => bytesOf(values.map((value) =>
  Array.from({ length: bits / 8 }, (_, byte) => Number(BigInt(value) >> BigInt(8 * byte) & 255n))));
