import type { Logo } from '../api/types.ts';
import { h } from '../ui/dom.ts';
import './logo.css';

export function logoImage({ url, width, height, sponsor }: Logo, style: 'large' | 'in-row' | 'in-list'): HTMLElement {
  const words = `Sponsored by ${sponsor}`;
  const image = h('img', { class: `logo ${style}`, src: url, width, height, alt: words, title: words });
  // Its sign may have come down since the reply that named it.
  image.addEventListener('error', () => image.remove());
  return image;
}
