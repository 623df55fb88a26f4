import { DEPRECATED_API, REMOVED_API, UNKNOWN_API } from '../../../schema/kubernetes/api-faults.js';
import { createRule } from '../../rule.js';

export const removedApi = createRule({
  id: REMOVED_API,
  kinds: '*',
  remedy: 'Move to the version that replaced it.',
  docs: {
    summary: 'The cluster still serves the `apiVersion`.',
    why: `Kubernetes removes alpha and beta versions some releases after it deprecates them. \`versions.kubernetes\` says
which release the cluster runs.`,
    example: {
      head: `apiVersion: policy/v1beta1
kind: PodDisruptionBudget
metadata:
  name: cart
spec:
  maxUnavailable: 1
`,
    },
  },
});

export const deprecatedApi = createRule({
  id: DEPRECATED_API,
  kinds: '*',
  severity: 'warning',
  consequence: 'It is still accepted, but a later release may not serve it.',
  remedy: 'Move to the version that replaces it.',
  docs: {
    summary: 'The `apiVersion` is not deprecated.',
    why: 'The server gives the same warning, but only to the applier, whose log few people read.',
    example: {
      head: `apiVersion: v1
kind: Endpoints
metadata:
  name: database
`,
    },
  },
});

export const unknownApi = createRule({
  id: UNKNOWN_API,
  kinds: '*',
  remedy: 'Name an API that the cluster serves, or set versions.kubernetes to the release that it runs.',
  docs: {
    summary: 'An `apiVersion` and `kind` in a built-in group name something that the cluster serves.',
    why: `A misspelt kind or version, or an API that came with a later release, is an error. An alpha or beta API that is off
by default gives a warning, as the cluster may switch it on, and its object is not checked.`,
    example: {
      head: `apiVersion: v1
kind: Configmap
metadata:
  name: cart
`,
    },
  },
});
