import fc from 'fast-check';
import { CLAIM, deployment, misspelt, UNKNOWN_KIND } from '../github/manifests.js';
import { checkFiles } from '../support/run.js';

/** A real result with every severity, a suggestion, a broken file, a deletion, something not checked and a note. */
export function variedResult() {
  return checkFiles({
    config: { versions: { knative: '1.999' } },
    base: { 'apps/cart.yaml': deployment(), 'apps/data.yaml': CLAIM, 'apps/broken.yaml': deployment({ name: 'b' }) },
    head: {
      'apps/cart.yaml': deployment({ app: 'basket' }).replace('  selector:', '  selector: # preapply-allow: planned'),
      'apps/a till #1.yaml': misspelt('till'),
      'apps/broken.yaml': `${deployment({ name: 'b' })}\t- [`,
      'apps/widget.yaml': UNKNOWN_KIND,
    },
  });
}

export function cleanResult() {
  return checkFiles({});
}

const PIECES = [
  ...['@someone', '#12', 'GH-12', 'www.example.com', 'https://example.com', 'a@example.com', ':smile:', '$x$'],
  ...['<b>', '<!--', ']]>', '&amp;', '[a](b)', '![a]', '**', '_', '~~', '|', '\\', '`', '```', '"', '(', ')', '.', ':'],
  ...['::error::', '##[error]', '%0A', ',', '\n', '\r', '\0', '\u001b', '\uffff', '😀', ' ', ' ', ' ', 'word', '1.'],
];

/** Text made of what Markdown, XML or the runner would act on. */
export const awkwardText = fc.array(fc.constantFrom(...PIECES), { minLength: 1 }).map((pieces) => pieces.join(''));

/** The result, with awkward text wherever a pull request can put its own. */
export function awkwardResults({ findings, changes, skipped, ...rest }) {
  return fc.tuple(awkwardText, awkwardText, awkwardText).map(([file, resource, text]) => ({
    ...rest,
    findings: findings.map((finding) => ({ ...finding, file, resource, message: text })),
    changes: changes.map((change) => ({ ...change, file, resource: `Kind ${resource}`, effects: [text] })),
    skipped: skipped.map(() => ({ file, resource, reason: text })),
  }));
}
