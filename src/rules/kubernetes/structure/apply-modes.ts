import {
  LAST_APPLIED_SIZE,
  LIST_KEYS,
  LOST_LIST_ITEM,
  MANAGED_FIELDS,
  UNMERGEABLE_LIST,
} from '../../../schema/apply/faults.js';
import { createRule } from '../../rule.js';

const service = (ports: string[]) => `apiVersion: v1
kind: Service
metadata:
  name: dns
spec:
  ports:
${ports.map((port) => `    - ${port}\n`).join('')}`;

const WEB = '{ name: web, port: 80 }';
const METRICS = '{ name: metrics, port: 9153 }';
const UDP = '{ name: dns, port: 53, protocol: UDP }';
const TCP = '{ name: dns-tcp, port: 53, protocol: TCP }';

export const listKeys = createRule({
  id: LIST_KEYS,
  kinds: '*',
  consequence: 'Server-side apply refuses it, so the sync will fail.',
  remedy: 'Remove one of the two, or give it another key.',
  docs: {
    summary: 'Under server-side apply, each item of a keyed list has a key of its own.',
    why: `Server-side apply tracks who owns each item by its key: the \`name\` of a variable, the number and protocol of a
port, or the value itself in a set such as \`finalizers\`. Client-side apply lets many duplicates through.`,
    example: {
      head: `apiVersion: v1
kind: ServiceAccount
metadata:
  name: ci
secrets:
  - name: signing
  - name: signing
`,
    },
  },
});

export const managedFields = createRule({
  id: MANAGED_FIELDS,
  kinds: '*',
  consequence: 'Server-side apply refuses it, so the sync will fail.',
  remedy: 'Remove it.',
  docs: {
    summary: 'Under server-side apply, a manifest has no `metadata.managedFields`.',
    why: "It is the server's record of who owns which field, and gets into git when a live object is exported.",
    example: {
      head: `apiVersion: v1
kind: ServiceAccount
metadata:
  name: ci
  managedFields:
    - manager: kubectl
      operation: Update
`,
    },
  },
});

export const unmergeableList = createRule({
  id: UNMERGEABLE_LIST,
  kinds: '*',
  consequence: 'Client-side apply cannot patch the list, so the sync will fail.',
  remedy: 'Remove one of the two, or put them next to each other.',
  docs: {
    summary: 'Under client-side apply, kubectl can make a patch for each changed list.',
    why: `kubectl pairs items by one field, such as \`name\` or \`port\`. It fails on an item that lacks the field, and the
server refuses its patch where two changed items share the field and another changed item lies between them.`,
    example: { base: service([WEB]), head: service([WEB, UDP, METRICS, TCP]) },
  },
});

export const lostListItem = createRule({
  id: LOST_LIST_ITEM,
  kinds: '*',
  severity: 'warning',
  consequence:
    'Client-side apply removes both from the cluster, and the one that stays in git returns only at the next sync.',
  remedy: 'Sync twice, or use server-side apply.',
  docs: {
    summary: 'Under client-side apply, removing one of two items that share a key does not take the other along.',
    why: 'The patch names an item by one field only, so "delete port 53" deletes it for both TCP and UDP.',
    example: { base: service([METRICS, UDP, TCP]), head: service([METRICS, UDP]) },
  },
});

export const lastAppliedSize = createRule({
  id: LAST_APPLIED_SIZE,
  kinds: '*',
  consequence: 'Client-side apply is refused, so the sync will fail.',
  remedy: 'Use server-side apply (in Argo CD, the sync option ServerSideApply=true), or split the object.',
  docs: {
    summary: 'Under client-side apply, the manifest fits in an annotation.',
    why: `kubectl keeps the whole manifest, as JSON, in the annotation \`kubectl.kubernetes.io/last-applied-configuration\`, and
all annotations together may take 256 KiB. Large CRDs and ConfigMaps of dashboards pass that. The example gets there by
repeating a value through YAML aliases.`,
    example: {
      head: `apiVersion: rbac.authorization.k8s.io/v1
kind: Role
metadata:
  name: reader
rules:
  - &rule
    apiGroups: ['']
    resources: [configmaps]
    verbs: [get]
    resourceNames: [&a ${'a'.repeat(200)}${', *a'.repeat(39)}]
${'  - *rule\n'.repeat(33)}`,
    },
  },
});
