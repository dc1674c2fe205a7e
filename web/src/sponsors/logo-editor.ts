// Lets a sponsor set and remove the logo of one engine.
import type { Logo } from '../api/types.ts';
import { fill, h } from '../ui/dom.ts';
import { bytes } from '../ui/format.ts';
import { fileButton } from '../ui/forms.ts';
import { button, notice } from '../ui/parts.ts';
import { refusal } from '../ui/states.ts';
import type { Portal, Sponsor } from './api.ts';

/** The arena takes only WebP, which few people have at hand. A WebP goes as it is. */
async function asLogo(file: File, { logoWidth, logoHeight }: Portal['limits']): Promise<Blob> {
  if (!['image/png', 'image/jpeg'].includes(file.type)) return file;
  const picture = await createImageBitmap(file).catch(() => Promise.reject(new Error('The picture is damaged')));
  const scale = Math.min(1, logoWidth / picture.width, logoHeight / picture.height);
  const fit = (length: number) => Math.max(1, Math.round(scale * length));
  const canvas = new OffscreenCanvas(fit(picture.width), fit(picture.height));
  Object.assign(canvas.getContext('2d')!, { imageSmoothingQuality: 'high' }).drawImage(
    picture,
    0,
    0,
    canvas.width,
    canvas.height,
  );
  const converted = await canvas.convertToBlob({ type: 'image/webp', quality: 0.95 });
  if (converted.type !== 'image/webp')
    throw new Error('This browser cannot make a WebP. Choose a file that is one already');
  return converted;
}

const engineIn = ({ authors }: Portal, name: string) =>
  authors.flatMap(({ engines }) => engines).find((one) => one.name === name);

/** Null unless the engine's author is linked to this sponsor. */
export function logoEditor(sponsor: Sponsor, portal: Portal, engine: string, showLogo: (logo: Logo | null) => void) {
  const known = engineIn(portal, engine);
  if (!known) return null;
  const { live, limits } = portal;
  const news = h('div', { 'aria-live': 'polite' });
  const [choose, chooser] = fileButton('Choose a logo', (file) => void change(file), 'image/webp,image/png,image/jpeg');
  const removing = Object.assign(
    button('Remove the logo', () => void change(null), 'small danger'),
    { hidden: !known.hasLogo },
  );

  async function change(file: File | null): Promise<void> {
    fill(news, h('p', { class: 'muted small' }, 'Sending…'));
    try {
      const picture = file && (await asLogo(file, limits));
      if (picture && picture.size > limits.logoBytes)
        throw new Error(`It has ${bytes(picture.size)}, and a logo may have ${bytes(limits.logoBytes)}`);
      showLogo(engineIn(await sponsor.setLogo(engine, picture), engine)?.logo ?? null);
      removing.hidden = !file;
      fill(news, notice('good', file ? 'The logo is set' : 'The logo is removed'));
      choose.focus();
    } catch (error) {
      fill(news, refusal('The logo was not changed', error));
    }
  }

  return h(
    'div',
    { class: 'stack tight' },
    h(
      'p',
      { class: 'muted small' },
      live
        ? `You are signed in as this sponsor. A logo is a still WebP within ${limits.logoWidth} × ${limits.logoHeight} pixels, shown on white. A PNG or a JPEG is made to fit.`
        : 'You are signed in as this sponsor. A logo is set and shown only while one of your signs is up.',
    ),
    h('div', { class: 'cluster' }, live && [choose, chooser], removing),
    news,
  );
}
