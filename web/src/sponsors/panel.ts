// An author's sponsor, on the author's page and its engines'. Each of the two owners finds its controls there.
import type { Logo, SponsorLink } from '../api/types.ts';
import { authorHere } from '../author/account.ts';
import { fill, h } from '../ui/dom.ts';
import { day } from '../ui/format.ts';
import { form } from '../ui/forms.ts';
import { badge } from '../ui/parts.ts';
import { refusal } from '../ui/states.ts';
import { isBadToken, Sponsor, unlinkSponsor } from './api.ts';
import { logoEditor } from './logo-editor.ts';

export const signMark = (isLive: boolean) => (isLive ? badge('Sign is up', 'good') : badge('No sign is up'));

interface EngineOnPage {
  name: string;
  showLogo: (logo: Logo | null) => void;
}

export function sponsorPanel(author: string, link: SponsorLink | null, engine?: EngineOnPage): HTMLElement | null {
  if (!link) return null;
  const [forAuthor, forSponsor, news] = [h('div'), h('div'), h('div')];
  const element = h(
    'section',
    { id: 'sponsor', class: 'panel', tabindex: -1 },
    h('h2', {}, 'Sponsor'),
    h(
      'div',
      { class: 'spread' },
      h(
        'div',
        {},
        h('p', {}, h('bdi', { class: 'name' }, link.name), ' ', signMark(link.live)),
        h(
          'p',
          { class: 'muted small' },
          `Linked to ${author} since ${day(link.since)}. It has no say in games or ratings.`,
        ),
      ),
      forAuthor,
    ),
    news,
    forSponsor,
  );

  void authorHere().then((here) => {
    if (here?.name !== author) return;
    const unlink = async () => {
      if (!confirm(`Unlink ${link.name}? Its logos leave your engines, and linking again takes a new code.`)) return;
      try {
        await unlinkSponsor(here.key, author, link);
        engine?.showLogo(null);
        fill(element, h('h2', {}, 'Sponsor'), h('p', { role: 'status' }, `${author} has no sponsor now.`)).focus();
      } catch (error) {
        fill(news, refusal('It is still linked', error));
      }
    };
    fill(forAuthor, form('', unlink, h('button', { class: 'button small danger' }, 'Unlink')));
  });

  const sponsor = Sponsor.kept();
  if (engine && sponsor) {
    sponsor.portal().then(
      (portal) => fill(forSponsor, logoEditor(sponsor, portal, engine.name, engine.showLogo)),
      (error: unknown) =>
        fill(forSponsor, !isBadToken(error) && refusal('Could not reach the sponsors’ portal', error)),
    );
  }
  return element;
}
