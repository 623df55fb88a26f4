import type { NameFormat } from './names.js';
import { parseUrl } from './url.js';

const REPOSITORY = /^[-a-z0-9_./]{2,255}$/;
const TAG = /^[-\w.]{0,128}$/;
const DIGEST = /^sha256:[0-9a-f]{64}$/;

/** An image as go-containerregistry reads it with weak validation. That is looser than the grammar of Docker. */
export const registryReference: NameFormat = {
  test(text) {
    if (isTagged(text)) return true;
    const [name = '', digest = '', ...rest] = text.split('@');
    return rest.length === 0 && DIGEST.test(digest) && (isTagged(name) || isRepository(name));
  },
  expects:
    'an image such as registry.example.com/team/app:1.0, with the repository in lower case and any digest in full',
};

function isTagged(text: string): boolean {
  const colon = text.lastIndexOf(':');
  if (colon < 0 || text.includes('/', colon)) return isRepository(text);
  return TAG.test(text.slice(colon + 1)) && isRepository(text.slice(0, colon));
}

function isRepository(text: string): boolean {
  const slash = text.indexOf('/');
  const registry = text.slice(0, Math.max(slash, 0));
  if (!/[.:]/.test(registry)) return REPOSITORY.test(text);
  return REPOSITORY.test(text.slice(slash + 1)) && parseUrl(`//${registry}`)?.host === registry;
}
