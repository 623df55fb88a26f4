import { qualifiedName } from '../../../formats/names.js';
import type { Field } from '../../../manifest/field.js';
import { holdsUnknown } from '../../../manifest/unknown.js';
import type { Report } from '../../rule.js';
import { canary } from '../examples.js';
import { canaryOf, rolloutRule } from '../rule.js';
import type { UsedTemplate } from './templates.js';

const METADATA_PATH = /^metadata\.(?:name|namespace|uid|(labels|annotations)(?:\['(.*)'\])?)$/s;

function isMetadataPath(path: string): boolean {
  const [match, map, key] = METADATA_PATH.exec(path) ?? [];
  return match !== undefined && (key === undefined || qualifiedName.test(map === 'labels' ? key : key.toLowerCase()));
}

/** From 1.2, a path that does not start with `metadata` is looked up in the Rollout when the analysis runs. */
function isUnreadable(path: Field, anyPath: boolean): boolean {
  return path.present && (anyPath || path.string.startsWith('metadata')) && !isMetadataPath(path.string);
}

const pathOf = (argument: Field) => argument.at('valueFrom.fieldRef.fieldPath');
const UNREADABLE = "but of the metadata only name, namespace, uid, labels['key'] and annotations['key'] can be read";

export const analysisFieldRefs = rolloutRule({
  id: 'argo-rollouts/analysis-field-ref',
  from: '0.10',
  remedy: "Write a label or an annotation as in metadata.labels['app'].",
  docs: {
    summary: "An argument of a step reads the Rollout's metadata by a path of the downward API",
    why: 'A `fieldPath` that starts with `metadata` is read as a pod would read it, so a key goes in brackets and quotes.',
    example: {
      head: canary(`steps:
  - analysis:
      args:
        - name: app
          valueFrom: {fieldRef: {fieldPath: metadata.labels.app}}`),
    },
  },
  check({ object, releases }, report) {
    const anyPath = !releases['argo-rollouts'].atLeast('1.2');
    for (const step of canaryOf(object).get('steps').items) {
      for (const analysis of [step.get('analysis'), ...step.at('experiment.analyses').items]) {
        for (const path of analysis.get('args').items.map(pathOf)) {
          if (isUnreadable(path, anyPath)) report(path, `is ${path.shown}, ${UNREADABLE}`);
        }
      }
    }
  },
});

const hasValue = (argument: Field) => argument.get('value').present || argument.get('valueFrom').present;

/** Of arguments with one name, the first with a `value` wins, or else the last. */
function mergeArguments(templates: readonly UsedTemplate[]): { argument: Field; report: Report }[] {
  const merged = new Map<string, { argument: Field; report: Report }>();
  for (const { spec, report } of templates) {
    for (const argument of spec.get('args').items) {
      const [name, value] = [argument.get('name').string, argument.get('value')];
      const earlier = merged.get(name)?.argument.get('value');
      if (!earlier?.present) merged.set(name, { argument, report });
      else if (value.present && value.value !== earlier.value) {
        report(value, `is ${value.shown}, but the same argument is ${earlier.shown} elsewhere in this analysis`);
      }
    }
  }
  return [...merged.values()];
}

/** Each argument that the templates declare must end up with one value. */
export function checkArguments(
  analysis: Field,
  templates: readonly UsedTemplate[],
  complete: boolean,
  report: Report,
): void {
  const given = analysis.get('args').items;
  const merged = mergeArguments(templates);
  if (given.some((argument) => holdsUnknown(argument.get('name').value))) return;
  // In the background, one template's default does not serve another.
  const needed = isBackground(analysis)
    ? templates.flatMap(({ spec, report }) => spec.get('args').items.map((argument) => ({ argument, report })))
    : complete
      ? merged
      : [];
  for (const { argument, report } of needed) {
    const name = argument.get('name');
    if (hasValue(argument) || given.some((own) => own.get('name').string === name.string)) continue;
    report(name, `is ${name.shown}, an argument that gets no value`, {
      remedy: "Pass it in the args of the Rollout's analysis, or give it a value in the template.",
    });
  }
  // One unreadable path makes the controller forget all the Rollout's arguments. Those of steps have their own rule.
  if (analysis.parent?.parent?.name === 'steps') return;
  const needsThem = complete && merged.some(({ argument }) => !hasValue(argument));
  for (const argument of given) {
    const path = pathOf(argument);
    if (argument.at('valueFrom.podTemplateHashValue').present || !isUnreadable(path, false)) continue;
    const later = { severity: 'warning', consequence: 'The analysis cannot start, so an update gets stuck.' } as const;
    report(path, `is ${path.shown}, ${UNREADABLE}`, needsThem ? undefined : later);
  }
}

export function isBackground(analysis: Field): boolean {
  return analysis.parent?.name === 'canary';
}
