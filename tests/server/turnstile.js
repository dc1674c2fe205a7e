// A stand-in for Cloudflare Turnstile on this machine, with the replies that its documentation gives.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { createServer as createSecureServer } from 'node:https';
import { text } from 'node:stream/consumers';
import { save } from '../support/scratch.js';

export const SECRET = '0x4AAAA-the_secret_key';

// The widget passes whoever presses its button.
const WIDGET = `window.turnstile = {
  render(container, { sitekey, action, callback }) {
    const button = Object.assign(document.createElement('button'), { type: 'button', textContent: 'I am a person' });
    button.onclick = () => callback([sitekey, action, '', Math.random()].join(' '));
    container.append(button);
    return 'widget';
  },
  remove() {},
};`;

/** A good token is `site-key ACTION HOSTNAME ANYTHING`. Each of `mishaps` answers one request in its place. */
export async function standIn(context, certificate) {
  const [requests, mishaps, spent] = [[], [], new Map()];
  function verdictOn({ secret, response = '', idempotency_key: key }) {
    const [site, action, hostname] = response.split(' ');
    const isSpent = spent.has(response) && (!key || spent.get(response) !== key);
    const error = secret !== SECRET ? 'invalid-input-secret' : site !== 'site-key' ? 'invalid-input-response' : isSpent && 'timeout-or-duplicate';
    if (error) return { success: false, 'error-codes': [error] };
    spent.set(response, key);
    return { success: true, 'error-codes': [], challenge_ts: new Date().toISOString(), hostname, action, cdata: '' };
  }
  async function answer(request, response) {
    if (request.url === '/turnstile/v0/api.js?render=explicit') return response.setHeader('Content-Type', 'text/javascript').end(WIDGET);
    if (request.url !== '/turnstile/v0/siteverify' || request.method !== 'POST') return response.writeHead(404).end();
    const form = Object.fromEntries(new URLSearchParams(await text(request)));
    requests.push(form);
    const verdict = verdictOn(form);
    response.setHeader('Content-Type', 'application/json');
    return mishaps.length > 0 ? mishaps.shift()(response, form) : response.end(JSON.stringify(verdict));
  }
  const server = (certificate ? createSecureServer(certificate, answer) : createServer(answer)).listen(0, '127.0.0.1');
  await once(server, 'listening');
  const stop = () => server.close().closeAllConnections();
  context.after(stop);
  const turnstileUrl = `http${certificate ? 's' : ''}://127.0.0.1:${server.address().port}`;
  return { requests, mishaps, stop, config: { turnstileUrl, turnstileSiteKey: 'site-key', turnstileSecretFile: save(`\ufeff${SECRET}\r\n\r\n`) } };
}
