// These document what the schema reports.
import { IGNORED_FIELD } from '../../schema/knative/knative-kind.js';
import { API_VERSION, SERVED } from '../../schema/knative/versions.js';
import { createRule } from '../rule.js';
import { service } from './examples.js';

const kinds = [...SERVED.keys()];

export const apiVersion = createRule({
  id: API_VERSION,
  kinds,
  remedy: 'Use a version that the cluster serves.',
  docs: {
    summary: "The cluster's Knative serves the object's API version.",
    why: 'Service, Configuration, Route and Revision are `v1` from 0.9, and their `v1alpha1` and `v1beta1` went with 0.19. DomainMapping is `v1beta1` from 0.25, and its `v1alpha1` went with 1.12.',
    example: { head: service({}).replace('/v1', '/v1beta1') },
  },
});

export const ignoredField = createRule({
  id: IGNORED_FIELD,
  kinds,
  severity: 'warning',
  consequence: 'Knative accepts it and drops it, so it has no effect.',
  remedy: 'Correct the key, or remove it.',
  docs: {
    summary: 'No unknown key stands where Knative accepts any.',
    why: "Knative's CRDs leave some fields open: the template's metadata, `emptyDir`, and most of those behind a feature flag. A misspelt key there is not refused, as it is elsewhere, but silently lost. Up to 0.4 that held for the whole spec.",
    example: { head: service({ template: 'annotation:\n  team: shop' }) },
  },
});
