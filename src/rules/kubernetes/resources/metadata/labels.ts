import { createRule } from '../../../rule.js';
import { checkAnnotations, checkLabels } from '../../common/labels.js';
import { example } from '../example.js';

export const labels = createRule({
  id: 'kubernetes/labels',
  kinds: '*',
  remedy: 'Correct the label, or move free text into an annotation.',
  docs: {
    summary: "An object's labels have valid keys and values.",
    why: 'A key is a word of up to 63 characters after an optional DNS name and `/`. A value is empty or such a word, so it cannot hold a space, a `/` or the `+` of a version.',
    example: { head: example('v1 ConfigMap', 'cart', '\n  labels:\n    version: 1.4.0+build7') },
  },
  check: ({ object }, report) => checkLabels(object.get('metadata').get('labels'), report),
});

export const annotations = createRule({
  id: 'kubernetes/annotations',
  kinds: '*',
  remedy: 'Correct the key, or keep large content in a ConfigMap.',
  docs: {
    summary: "An object's annotations have valid keys, and hold at most 256 KiB.",
    why: 'A key has the form of a label key, in any case. The limit counts all keys and values together.',
    example: { head: example('v1 ConfigMap', 'cart', '\n  annotations:\n    example.com/team/lead: payments') },
  },
  check: ({ object }, report) => checkAnnotations(object.get('metadata').get('annotations'), report),
});
