// Decides which scope of the base each scope of the head continues.
import { groupBy } from '../../collections.js';
import { isYamlOrJson } from '../../manifest/file-names.js';
import { plainTarget } from './layout.js';
import type { Survey } from './survey.js';
import { ancestorsOf, isGuessed, type Target } from './target.js';

export interface Match {
  base?: Target;
  head?: Target;
}

/** The head's, or the base's where the change deletes it. */
export function targetOf({ base, head }: Match): Target {
  return (head ?? base)!;
}

const lineage = (target: Target) => [target, ...ancestorsOf(target)].map(({ name }) => name).join('<');
const place = ({ build }: Target) => (build.tool === 'helm' && build.remote ? build.remote.name : build.directory);
/** Clusters that share every name differ in the directory from which their owners start. */
const start = (target: Target) => place(ancestorsOf(target).at(-1) ?? target);

/** From the surest sign that two targets are one scope to the weakest. Each counts only where it fits exactly two. */
const SIGNS: ((target: Target) => unknown[] | undefined)[] = [
  (target) => [lineage(target), start(target), target.cluster, place(target), target.owner?.file],
  (target) => [lineage(target), start(target), target.cluster],
  (target) => [target.name, target.cluster, place(target)],
  (target) => (target.owner ? [target.name, target.cluster, target.owner.file] : undefined),
  // A release under another name makes other objects, and a guess at one says nothing of what was installed.
  (target) =>
    target.build.tool === 'helm' || target.build.tool === 'none' ? undefined : [place(target), target.cluster ?? ''],
];

export function matchTargets(olds: readonly Target[], news: readonly Target[]): Match[] {
  const [left, arrived] = [new Set(olds), new Set(news)];
  const matches: Match[] = [];
  for (const sign of SIGNS) {
    const keyOf = (target: Target) => JSON.stringify(sign(target)) as string | undefined;
    const candidates = groupBy(left, keyOf);
    for (const [key, [head, second]] of groupBy(arrived, keyOf)) {
      const [base, other] = candidates.get(key) ?? [];
      if (key === undefined || !base || !head || second || other) continue;
      matches.push({ base, head });
      left.delete(base);
      arrived.delete(head);
    }
  }
  return [...matches, ...[...left].map((base) => ({ base })), ...[...arrived].map((head) => ({ head }))];
}

/** Corrects the matches in which a scope only changes the way that it is found. */
export function reconcile(matches: readonly Match[], before: Survey, after: Survey): Match[] {
  const takers = groupBy(
    matches.flatMap(({ base, head }) => (head && !base ? after.files.inputsOf(head.build) : [])),
    (file) => file,
  );
  return matches.flatMap(({ base, head }): Match[] => {
    if (base && head) {
      if (isGuessed(base) === isGuessed(head)) return [{ base, head }];
      if (isGuessed(base)) return [{ base: inNamespaceOf(head, base), head }];
      // Its owner is gone, and takes the objects along or leaves them.
      return base.owner ? [{ base }] : [{ base, head: inNamespaceOf(base, head) }];
    }
    if (head) {
      // What a deleted overlay or owner leaves behind is not newly applied.
      if (
        isGuessed(head) &&
        before.files.inputsOf(head.build).every((file) => before.takes(file)) &&
        exists(before, head)
      ) {
        return [{ base: head, head }];
      }
      const plain = plainPart(head, after, before, (file) => takers.get(file)?.length === 1);
      return [{ base: plain && inNamespaceOf(head, plain), head }];
    }
    if (!base || !isGuessed(base)) return [{ base }];
    const stillStands =
      exists(after, base) && (base.build.tool === 'helm' || after.owns(base.build.directory) || isBase(base));
    return stillStands ? [] : [{ base, head: plainPart(base, before, after, () => true) }];
  });
}

/** By its name it is meant to be completed by overlays. */
export function isBase(target: Target): boolean {
  return isGuessed(target) && target.build.tool === 'kustomize' && /(^|\/)bases?(\/|$)/.test(target.build.directory);
}

function exists({ layout, files }: Survey, { build }: Target): boolean {
  if (build.tool !== 'helm') return layout.kustomizations().some(({ directory }) => directory === build.directory);
  const hasValues = build.values.every((source) => !('file' in source) || files.snapshot.tree.has(source.file));
  return hasValues && layout.charts().some(({ directory }) => directory === build.directory);
}

/** Those inputs of a target that the other side has as plain manifests. */
function plainPart(target: Target, own: Survey, other: Survey, isSole: (file: string) => boolean): Target | undefined {
  if (target.build.tool === 'helm' || target.build.tool === 'none') return undefined;
  const isPlain = (file: string) =>
    isYamlOrJson(file) && other.files.snapshot.tree.has(file) && !other.takes(file) && other.mayStandAlone(file);
  const files = [...new Set(own.files.inputsOf(target.build))].filter((file) => isPlain(file) && isSole(file));
  return files.length > 0 ? plainTarget(target.build.directory, files) : undefined;
}

/** Without an owner the namespace was not known, which is not the same as its having changed. */
function inNamespaceOf(model: Target, target: Target): Target {
  return { ...target, build: { ...target.build, namespace: model.build.namespace } };
}
