// Small WebP images. The still ones were made by libwebp's encoder.
import { littleEndian } from '../support/bytes.js';

const image = (base64) => Buffer.from(base64, 'base64');

/** 288 x 144, lossless. */
export const LARGEST = image('UklGRigAAABXRUJQVlA4TBsAAAAvH8EjEAdQrVIUtMgBAkmb9c+//RH9T+6/PwAA');
export const TOO_WIDE = image('UklGRh4AAABXRUJQVlA4TBEAAAAvIAEAEAdQrVIUtMiBiOh/AAA=');
export const TOO_HIGH = image('UklGRh4AAABXRUJQVlA4TBEAAAAvAAAkEAdQrVIUtMiBiOh/AAA=');
/** 8 x 8. */
export const LOSSY = image('UklGRlAAAABXRUJQVlA4IEQAAADwAQCdASoIAAgABUB8JZQAAxPDumVjVEAA+hD7EQKCsUMQGDkQ7SjvAU+H+qWoC1Z/JIIHeJ81EyKzoqgAACbRpCAAAA==');

function chunk(name, ...parts) {
  const body = Buffer.concat(parts.map((part) => Buffer.from(part)));
  return Buffer.concat([Buffer.from(name), littleEndian(32, [body.length]), body]);
}

const frame = chunk('ANMF', littleEndian(24, [0, 0, 7, 7, 100]), [0], LOSSY.subarray(12));
export const ANIMATED = chunk('RIFF', 'WEBP', chunk('VP8X', [2, 0, 0, 0], littleEndian(24, [7, 7])), chunk('ANIM', Buffer.alloc(6)), frame, frame);
/** Its headers are sound, so only decoding shows the fault. */
export const DAMAGED = Buffer.from(LARGEST).fill(0xff, 25);
