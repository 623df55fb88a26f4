import { TRUNCATED_NUMBER, UNKNOWN_FIELD, WRONG_FORMAT, WRONG_TYPE } from '../../../schema/faults.js';
import { createRule } from '../../rule.js';

export const unknownField = createRule({
  id: UNKNOWN_FIELD,
  kinds: '*',
  consequence: 'The API server refuses it or drops it, so it will not take effect.',
  remedy: 'Correct its name or its indentation, or remove it.',
  docs: {
    summary: 'Every field is one that the kind has, in the release that the cluster runs.',
    why: `With strict validation, as kubectl asks for, the server refuses an unknown field. Other appliers have it dropped
without a word, which is an error too, since its author meant it to apply.

Where \`versions.kubernetes\` is newer than the newest known release, this is only a warning.`,
    example: {
      head: `apiVersion: v1
kind: ServiceAccount
metadata:
  name: cart
  lables:
    app: cart
`,
    },
  },
});

export const wrongType = createRule({
  id: WRONG_TYPE,
  kinds: '*',
  remedy: 'Give it a value of that type.',
  docs: {
    summary: 'Every value has the type of its field.',
    why: `The server converts nothing: a number is not text, and text is not a number. YAML reads \`8080\`, \`true\`, \`yes\`
and \`on\` as numbers and booleans unless they are in quotes.`,
    example: {
      head: `apiVersion: v1
kind: ConfigMap
metadata:
  name: cart
data:
  PORT: 8080
`,
    },
  },
});

export const wrongFormat = createRule({
  id: WRONG_FORMAT,
  kinds: '*',
  remedy: 'Write it in that form.',
  docs: {
    summary: 'Quantities, times, durations and base64 data parse, and numbers fit their fields.',
    why: 'The server decodes these before it validates anything, and refuses the whole object if one does not parse.',
    example: {
      head: `apiVersion: v1
kind: ResourceQuota
metadata:
  name: team
spec:
  hard:
    requests.memory: 4GB
`,
    },
  },
});

export const truncatedNumber = createRule({
  id: TRUNCATED_NUMBER,
  kinds: '*',
  severity: 'warning',
  consequence: 'The server keeps only the bits that fit, and so stores another number.',
  remedy: 'Use a smaller number.',
  docs: {
    summary: 'A number fits in its 32-bit field.',
    why: 'A client-side create refuses a number that is too large. An update, or server-side apply, reads 4294967297 as 1, and says nothing.',
    example: {
      head: `apiVersion: coordination.k8s.io/v1
kind: Lease
metadata:
  name: leader
spec:
  leaseDurationSeconds: 4294967297
`,
    },
  },
});
