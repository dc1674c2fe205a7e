// How a sponsor gains an author: with a one-time code, or with one button if that author's key is here too.
import { authorHere } from '../author/account.ts';
import { type Child, fill, h } from '../ui/dom.ts';
import { moment } from '../ui/format.ts';
import { form } from '../ui/forms.ts';
import { copyButton, notice, panel } from '../ui/parts.ts';
import { refusal } from '../ui/states.ts';
import { linkSponsor, type Portal, type Sponsor } from './api.ts';

const codeNotice = (code: string, expiresAt: string) =>
  notice(
    'info',
    'Give this code to the author',
    h('div', { class: 'cluster' }, h('code', { id: 'code' }, code), copyButton(code)),
    h('p', { class: 'small' }, `It works once, until ${moment(expiresAt)}. The author runs:`),
    h('code', { class: 'command' }, `node arena.mjs link-sponsor ${code} --server ${location.origin}`),
  );

export class Linking {
  readonly element: HTMLElement;
  readonly #news = h('div', { 'aria-live': 'polite' });
  readonly #shortcut = h('div');
  readonly #sponsor: Sponsor;
  readonly #onLink: (portal: Portal) => void;

  constructor(sponsor: Sponsor, onLink: (portal: Portal) => void) {
    this.#sponsor = sponsor;
    this.#onLink = onLink;
    const issue = this.#action('Issue a code', '', 'No code was issued', async () => {
      const { code, expiresAt } = await sponsor.issueCode();
      return codeNotice(code, expiresAt);
    });
    this.element = panel(
      'Link an author',
      h(
        'p',
        { class: 'muted small' },
        'Both must agree: you issue a code, and the author signs it with their key. The link is public.',
      ),
      this.#shortcut,
      issue,
      this.#news,
    );
  }

  /** Offers the one button, unless the author here is linked already. */
  async offer({ authors }: Portal): Promise<void> {
    const here = await authorHere();
    if (!here || authors.some(({ name }) => name === here.name)) return void fill(this.#shortcut);
    const link = this.#action(`Link ${here.name}`, 'primary', `${here.name} was not linked`, async () => {
      await linkSponsor(here.key, (await this.#sponsor.issueCode()).code);
      this.#onLink(await this.#sponsor.portal());
      return notice('good', `${here.name} is linked`);
    });
    link.append(h('span', { class: 'muted small' }, 'Its key is in this browser.'));
    fill(this.#shortcut, link);
  }

  #action(label: string, style: string, failure: string, act: () => Promise<Child>): HTMLElement {
    const send = async () => fill(this.#news, await act().catch((error: unknown) => refusal(failure, error)));
    return form('cluster', send, h('button', { class: `button ${style}` }, label));
  }
}
