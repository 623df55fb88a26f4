import type { Release } from '../../../formats/release.js';
import type { Field } from '../../../manifest/field.js';
import { containersOf } from '../../../manifest/pod-template.js';
import { finds } from '../common/expect.js';
import type { Report, RuleDocs } from '../../rule.js';

/** How one validator of pods differs from another. */
export interface PodOptions {
  /** The release of Kubernetes whose validation runs. */
  release: Release;
  /** Whether feature gates loosen it. A controller that calls the validation as a library has them all off. */
  gated: boolean;
  /** A Pod itself, and not a template for one. */
  bare?: boolean;
  /** The pod on the live object, whose faults the server tolerates in some places. */
  old?: Pod;
  /** The claim templates of a StatefulSet, each of which becomes a volume. */
  claimTemplates?: readonly Field[];
  imageOptional?(container: Field): boolean;
}

export interface Pod extends PodOptions {
  metadata: Field;
  spec: Field;
  /** Init containers, and then the others. Ephemeral ones can never be applied, so they are refused whole. */
  containers: readonly Field[];
}

/** One part of the validation of a pod. It serves every kind that embeds a pod template. */
export interface PodCheck {
  id: string;
  remedy: string;
  docs: RuleDocs;
  check(pod: Pod, report: Report): void;
}

export function readPod(template: Field, options: PodOptions): Pod {
  const spec = template.get('spec');
  return { ...options, metadata: template.get('metadata'), spec, containers: containersOf(spec) };
}

/** Whether a feature gate that is on by default from `release` loosens the validation. */
export function loosenedSince(pod: Pod, release: string): boolean {
  return pod.gated && pod.release.atLeast(release);
}

/** Runs a check that the server leaves out where the live object already fails it. */
export function unlessLiveFails(pod: Pod, report: Report, check: PodCheck['check']): void {
  const { old } = pod;
  if (!old || !finds((probe) => check(old, probe))) check(pod, report);
}

export function isInit(container: Field): boolean {
  return container.parent?.key === 'initContainers';
}

/** The item of that name. Where git cannot know every name, it is an item whose name is unknown. */
export function named(items: readonly Field[], name: string): Field | undefined {
  return items.find((item) => item.get('name').string === name) ?? items.find((item) => item.get('name').unknown);
}

/** Whether the list may hold an item of that name. */
export function mayName(list: Field, name: string): boolean {
  return list.unknown || named(list.items, name) !== undefined;
}

/** A manifest for a rule's documentation. Both parts are YAML without indentation. */
export function examplePod({ container = '', spec = '' }: { container?: string; spec?: string }): { head: string } {
  const indent = (text: string, spaces: string) => (text ? `${text.replace(/^/gm, spaces)}\n` : '');
  const containers = `  containers:\n    - name: app\n      image: example.com/cart:1.4\n${indent(container, '      ')}`;
  return { head: `apiVersion: v1\nkind: Pod\nmetadata:\n  name: cart\nspec:\n${containers}${indent(spec, '  ')}` };
}
