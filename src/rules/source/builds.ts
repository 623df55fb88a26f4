import { createRule } from '../rule.js';

const settings = (value: string) => `apiVersion: v1
kind: ConfigMap
metadata:
  name: settings
  namespace: shop
data:
  mode: ${value}
`;

const FLUX = {
  'cluster/shop.yaml': `apiVersion: kustomize.toolkit.fluxcd.io/v1
kind: Kustomization
metadata:
  name: shop
  namespace: flux-system
spec:
  interval: 10m
  path: ./app
  prune: true
  sourceRef:
    kind: GitRepository
    name: flux-system
  postBuild:
    substitute:
      REGION: north
`,
};

const buildFails = createRule({
  id: 'source/build-fails',
  kinds: [],
  consequence: 'Nothing in the scope can be applied, so the sync will fail.',
  remedy: 'Correct the input, or remove what refers to it.',
  docs: {
    summary: 'A kustomization, a chart or a Flux or Argo CD path must still build.',
    why: 'It is raised where the base built and the head does not, and where a new scope does not build. A scope that was already broken is listed as not checked. So is a new chart with no owner that only lacks values. A path or a link that leads out of the repository fails the build, and is never read.',
    example: { head: 'replicas: 2\n', files: FLUX },
  },
});

const unsetVariable = createRule({
  id: 'source/unset-variable',
  kinds: [],
  consequence: 'Flux fails the whole build; before kustomize-controller 1.9 it puts in an empty string.',
  remedy: 'Define it under spec.postBuild, give it a default as in ${NAME:=value}, or write $${NAME} to keep the text.',
  docs: {
    summary: 'A variable that Flux substitutes must have a value or a default.',
    why: 'It is raised only where every source of variables is in the repository. With a `substituteFrom` that only the cluster holds, the value is unknown and raises nothing. It is a warning where the repository installs a kustomize-controller older than 1.9.',
    example: { head: settings('${REGION}-${ZONE}'), files: FLUX },
  },
});

const substitution = createRule({
  id: 'source/substitution',
  kinds: [],
  consequence: 'Flux fails the whole build, so the sync will fail.',
  remedy:
    'Correct it, write $${…} to keep the text, or annotate the object with kustomize.toolkit.fluxcd.io/substitute: disabled.',
  docs: {
    summary: 'Flux must be able to substitute variables in an object and read it again.',
    why: 'Once a Flux Kustomization defines a variable, every `${…}` in its objects is read as one, also in scripts and dashboards. `${a.b}` and `${a-b}` are not forms that it knows. A value is put in as text, so one that holds `: ` can break the YAML.',
    example: { head: settings('${app.mode}'), files: FLUX },
  },
});

const notDecrypted = createRule({
  id: 'source/not-decrypted',
  kinds: [],
  consequence: 'Flux refuses to apply it, so the sync will fail.',
  remedy: 'Set spec.decryption.provider to sops in the Flux Kustomization.',
  docs: {
    summary: 'A Secret that SOPS encrypted needs a Flux Kustomization that decrypts.',
    why: 'Flux refuses a Secret that still has its `sops` block. Where no owner is found, the Secret is taken to be decrypted, and its values are unknown.',
    example: {
      head: `apiVersion: v1
kind: Secret
metadata:
  name: greeting
  namespace: shop
stringData:
  text: ENC[AES256_GCM,data:AAAA,type:str]
sops:
  mac: ENC[AES256_GCM,data:AAAA,type:str]
`,
      files: FLUX,
    },
  },
});

const fileOutsideRoot = createRule({
  id: 'source/file-outside-root',
  kinds: [],
  severity: 'warning',
  consequence: 'Kustomize and Argo CD refuse that, unless they are run with --load-restrictor LoadRestrictionsNone.',
  remedy: 'Move the file below the kustomization, or put it in a base or a component and name that directory.',
  docs: {
    summary: 'A kustomization should name only files in or below its own directory.',
    why: 'Directories may lie anywhere in the repository, but files may not. Flux lifts the restriction, so the rule is not raised in its scopes, nor in one that relied on that before the change.',
    example: {
      head: settings('fast'),
      files: { 'overlay/kustomization.yaml': 'resources:\n  - ../app/manifest.yaml\n' },
    },
  },
});

export const buildRules = [buildFails, unsetVariable, substitution, notDecrypted, fileOutsideRoot];
