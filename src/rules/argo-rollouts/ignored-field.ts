import { IGNORED_FIELD } from '../../schema/argo-rollouts/kinds.js';
import { canary } from './examples.js';
import { rolloutRule } from './rule.js';

/** The schema finds these. */
export const ignoredField = rolloutRule({
  id: IGNORED_FIELD,
  severity: 'warning',
  consequence: 'The API server stores it, but the controller goes on without it.',
  remedy: 'Correct the field.',
  docs: {
    summary: 'What the CRD does not check is still something that the controller can read',
    why: 'The CRDs leave `volumes`, `limits` and `requests` free-form, and before 1.0 they refuse no unknown field at all. The controller skips an unknown key. At a malformed quantity it stops reading, and deploys what it has read so far.',
    example: { head: canary('steps: []').replace('cart:1}', 'cart:1, resources: {limits: {memory: 1GB}}}') },
  },
});
