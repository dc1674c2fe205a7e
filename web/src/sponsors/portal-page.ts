// /sponsors: a sponsor signs in, and sees to its signs, its authors and the licence contacts.
import { engineMarks } from '../profiles/marks.ts';
import { type Child, fill, find, h } from '../ui/dom.ts';
import { day, GAME_NAMES } from '../ui/format.ts';
import { form, tokenInput } from '../ui/forms.ts';
import { authorLink, badge, button, engineLink, enginePath, facts, field, notice, panel, table } from '../ui/parts.ts';
import { empty, load, refusal } from '../ui/states.ts';
import { type Contact, isBadToken, type LinkedAuthor, type Portal, Sponsor, type SponsoredEngine } from './api.ts';
import { Linking } from './linking.ts';
import { logoImage } from './logo.ts';
import { signMark } from './panel.ts';
import './portal.css';

const main = find('main');
const turnTo = (content: Child) => find('h1', fill(main, content)).focus();

const pageHead = (title: Child, lede?: string) =>
  h(
    'div',
    { class: 'page-head' },
    h('p', { class: 'eyebrow' }, 'Sponsors’ lounge'),
    h('h1', { tabindex: -1 }, title),
    lede && h('p', { class: 'lede' }, lede),
  );

function signInPage(message?: Child): Child {
  const [token, lasting, news] = [
    tokenInput({ type: 'password' }),
    h('input', { type: 'checkbox' }),
    h('div', {}, message),
  ];
  const signIn = async () => {
    const sponsor = new Sponsor(token.value);
    try {
      const portal = await sponsor.portal();
      sponsor.keep(lasting.checked);
      turnTo(portalPage(sponsor, portal));
    } catch (error) {
      fill(news, refusal('You are not signed in', error));
    }
  };
  return [
    pageHead('Sponsors', 'Companies with a sign on the arena. They have no say in ratings, pairings or rulings.'),
    h(
      'div',
      { class: 'columns even' },
      form(
        'panel',
        signIn,
        h('h2', {}, 'Sign in'),
        field('Your token', token, 'The operators gave it to you, and can replace it if it is lost.'),
        h('label', { class: 'cluster' }, lasting, 'Stay signed in on this browser'),
        news,
        h('div', { class: 'cluster' }, h('button', { class: 'button primary' }, 'Sign in')),
      ),
      panel(
        'What a sponsor can do',
        h(
          'ul',
          { class: 'points' },
          h('li', {}, 'Link authors who agree to it. Their pages then name the sponsor.'),
          h('li', {}, 'Put a logo beside their engines on the leaderboard, while a sign is up.'),
          h('li', {}, 'See how to reach the authors of licensed engines about research, while a sign is up.'),
        ),
        h('p', { class: 'muted small' }, 'To become one, ask this arena’s operators. Nothing is paid here.'),
      ),
    ),
  ];
}

function signList({ signs }: Portal): Child {
  if (signs.length === 0) return empty('No signs yet', 'The operators set the dates of a sign.');
  const state = (from: string, until: string) =>
    Date.now() < Date.parse(from)
      ? badge('To come', 'info')
      : Date.now() < Date.parse(until)
        ? badge('Up now', 'good')
        : badge('Over');
  return facts(signs.map(({ from, until }) => [`${day(from)} to ${day(Date.parse(until) - 1)}`, state(from, until)]));
}

function engineRow({ name, game, active, hasLogo, logo }: SponsoredEngine, isLive: boolean): HTMLElement {
  const action = !isLive ? hasLogo && 'Logo hidden' : hasLogo ? 'Change the logo' : 'Set a logo';
  return h(
    'li',
    {},
    h(
      'span',
      {},
      engineLink(name),
      ' ',
      h('span', { class: 'muted small' }, GAME_NAMES[game]),
      ' ',
      engineMarks({ active }),
    ),
    logo && logoImage(logo, 'in-list'),
    action &&
      h('a', { class: 'small', href: `${enginePath(name)}#sponsor`, 'aria-label': `${action}: ${name}` }, action),
  );
}

function contactTable(contacts: Contact[]): Child {
  if (contacts.length === 0) return empty('No engine has a licence yet', 'An author chooses one when registering.');
  return [
    h(
      'p',
      { class: 'muted small' },
      'For research enquiries only. Nobody has verified them, and only the author can hand over an engine.',
    ),
    table<Contact>(
      'Licence contacts',
      [
        {
          title: 'Engine',
          isHeader: true,
          cell: ({ engine, author, game, license }) => [
            engineLink(engine),
            h(
              'div',
              { class: 'muted small' },
              `${GAME_NAMES[game]} · ${license}`,
              author && [' · by ', authorLink(author)],
            ),
          ],
        },
        { title: 'Contact', style: 'contact', cell: ({ contact }) => contact },
      ],
      contacts,
    ),
  ];
}

function portalPage(sponsor: Sponsor, first: Portal): Child {
  const [authors, contacts] = [h('section', { class: 'panel' }), h('div', { class: 'stack tight' })];
  const showAndFocus = (portal: Portal) => find('h2', showAuthors(portal)).focus();
  const linking = new Linking(sponsor, showAndFocus);

  function authorBlock({ name, since, engines }: LinkedAuthor): HTMLElement {
    const news = h('div');
    const unlink = async () => {
      if (!confirm(`Unlink ${name}? Your logos leave their engines, and linking again takes a new code.`)) return;
      await sponsor
        .unlink(name)
        .then(showAndFocus, (error: unknown) => fill(news, refusal('It is still linked', error)));
    };
    return h(
      'div',
      { class: 'linked stack tight' },
      form(
        'spread',
        unlink,
        h('h3', {}, authorLink(name), ' ', h('small', { class: 'muted' }, `since ${day(since)}`)),
        h('button', { class: 'button small danger', 'aria-label': `Unlink ${name}` }, 'Unlink'),
      ),
      news,
      h(
        'ul',
        {},
        engines.toReversed().map((engine) => engineRow(engine, first.live)),
      ),
    );
  }

  function showAuthors(portal: Portal): HTMLElement {
    void linking.offer(portal);
    return fill(
      authors,
      h(
        'div',
        { class: 'spread' },
        h('h2', { tabindex: -1 }, 'Your authors'),
        h('span', { class: 'muted small' }, `${portal.authors.length} of ${portal.limits.authors}`),
      ),
      portal.authors.length > 0
        ? portal.authors.map(authorBlock)
        : empty('No author is linked', 'Issue a code, and give it to an author.'),
    );
  }

  if (first.live) void load(contacts, 'the contacts', () => sponsor.contacts().then(contactTable));
  else
    fill(contacts, empty('Not while no sign is up', 'Authors agreed to be reached only by sponsors whose sign is up.'));
  const signOut = () => {
    Sponsor.signOut();
    turnTo(signInPage());
  };
  return [
    h(
      'div',
      { class: 'spread' },
      pageHead([h('bdi', {}, first.name), ' ', signMark(first.live)]),
      button('Sign out', signOut, 'small'),
    ),
    h(
      'div',
      { class: 'columns' },
      h('div', { class: 'stack' }, showAuthors(first), panel('Licence contacts', contacts)),
      h('div', { class: 'stack' }, linking.element, panel('Your signs', signList(first))),
    ),
  ];
}

void load(main, 'the portal', async () => {
  const sponsor = Sponsor.kept();
  try {
    return sponsor ? portalPage(sponsor, await sponsor.portal()) : signInPage();
  } catch (error) {
    if (!isBadToken(error)) throw error;
    Sponsor.signOut();
    return signInPage(notice('warning', 'You were signed out', 'The token that this browser had works no more.'));
  }
});
