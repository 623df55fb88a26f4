import { LIMITS } from '../../manifest/limits.js';
import { createRule } from '../rule.js';

const SETTINGS = `apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
data:
`;

const syntax = createRule({
  id: 'yaml/syntax',
  kinds: [],
  consequence: 'Nothing in it can be applied, so the sync will fail.',
  remedy:
    'Correct the YAML. If the file is a template that another tool fills in, list it under "ignore" in .preapply.yaml.',
  docs: {
    summary: 'A manifest must parse as kubectl parses it.',
    why: 'A file counts as a manifest if it was one on the base, or if it has top-level `apiVersion` and `kind` keys. Other YAML is ignored. The objects that a broken file held are not taken for deleted.',
    example: { head: `${SETTINGS}  note: careful: hot\n` },
  },
});

const notAnObject = createRule({
  id: 'yaml/not-an-object',
  kinds: [],
  consequence: 'It cannot be applied, so the sync will fail.',
  remedy: 'Give it an apiVersion and a kind, or remove it.',
  docs: {
    summary: 'Every document of a manifest file needs an apiVersion and a kind.',
    why: 'It is raised for a document that stands beside manifests, one that was a manifest on the base, and one that has a `metadata.name` and only one of the two keys.',
    example: { head: 'apiVersion: v1\nmetadata:\n  name: settings\n' },
  },
});

const limit = createRule({
  id: 'yaml/limit',
  kinds: [],
  consequence: 'None of its objects can be checked.',
  remedy: 'Split or simplify the file, or list it under "ignore" in .preapply.yaml.',
  docs: {
    summary: 'A manifest must be within the limits of size, nesting and alias expansion.',
    why: 'The limits keep a hostile or runaway file from stalling the check. They are far above what an API server accepts for one object.',
    example: { head: `${SETTINGS}  deep: ${'['.repeat(LIMITS.nesting)}${']'.repeat(LIMITS.nesting)}\n` },
  },
});

export const duplicateKey = createRule({
  id: 'yaml/duplicate-key',
  kinds: [],
  severity: 'warning',
  consequence: 'kubectl keeps only the last value, and Kustomize and Flux refuse the file.',
  remedy: 'Keep one of the two. If they belong to two objects, put "---" between them.',
  docs: {
    summary: 'A map should not have one key twice.',
    why: 'It is a warning, and an error where the owner of the file is known to refuse it.',
    example: { head: `${SETTINGS}  mode: fast\n  mode: safe\n` },
  },
});

export const duplicateObject = createRule({
  id: 'yaml/duplicate-object',
  kinds: [],
  consequence: 'Kustomize and Flux refuse the two, and other tools let one overwrite the other.',
  remedy: 'Remove or rename one. If they are for different clusters, put them in different directories.',
  docs: {
    summary: 'A scope must not define one object twice.',
    why: 'Objects are the same when their group, kind, namespace and name are. Another scope may be another cluster, so the same object may stand in several scopes.',
    example: { head: `${SETTINGS}  mode: fast\n`, files: { 'app/settings.yaml': `${SETTINGS}  mode: safe\n` } },
  },
});

export const yamlRules = [syntax, notAnObject, limit, duplicateKey, duplicateObject];
