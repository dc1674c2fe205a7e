import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { scratchPath } from './scratch.js';

/** `name` is like IP:127.0.0.1. Gives a server's `key` and `cert`, and their `keyFile` and `file`. */
export function selfSigned(name) {
  const [key, file] = [scratchPath('key.pem'), scratchPath('cert.pem')];
  execFileSync('openssl', ['req', '-x509', '-newkey', 'ed25519', '-nodes', '-subj', '/CN=stand-in', '-addext', `subjectAltName=${name}`,
    '-keyout', key, '-out', file], { stdio: 'pipe' });
  return { key: readFileSync(key), cert: readFileSync(file), file, keyFile: key };
}
