import type { Field } from '../../../manifest/field.js';
import { ANALYSIS_TEMPLATE, CLUSTER_ANALYSIS_TEMPLATE } from '../../../schema/argo-rollouts/kinds.js';
import { required } from '../../expect.js';
import { follow } from '../../references.js';
import type { Change, Report } from '../../rule.js';
import { through } from '../rule.js';

export const TEMPLATE_KINDS = [ANALYSIS_TEMPLATE, CLUSTER_ANALYSIS_TEMPLATE];

export interface UsedTemplate {
  spec: Field;
  /** Takes fields of the template, and reports on the reference that leads to it. */
  report: Report;
}

/** Looks up a `{templateName, clusterScope}`. */
export function followTemplate(reference: Field, change: Change, report: Report): Field | undefined {
  const [name, clusterScope] = [reference.get('templateName'), reference.get('clusterScope')];
  if (clusterScope.unknown || !required(name, report)) return undefined;
  return follow(
    name,
    { groupKind: clusterScope.isTrue ? CLUSTER_ANALYSIS_TEMPLATE : ANALYSIS_TEMPLATE },
    change,
    report,
  );
}

/**
 * The templates of one analysis, with those that they include, each once and in the order in which the controller
 * merges them. `complete` says whether the scope holds them all.
 */
export function templatesOf(
  analysis: Field,
  change: Change,
  report: Report,
): { used: UsedTemplate[]; complete: boolean } {
  const used = new Map<unknown, UsedTemplate>();
  const open = new Set<unknown>();
  let complete = true;
  const visit = (reference: Field, reportHere: Report, reportInside: Report) => {
    const template = followTemplate(reference, change, reportHere);
    if (!template) complete = false;
    else if (open.has(template.value)) {
      reportHere(reference.get('templateName'), 'makes the template include itself', {
        consequence: 'The controller follows the circle without end.',
      });
    } else if (!used.has(template.value)) {
      used.set(template.value, { spec: template.get('spec'), report: reportInside });
      open.add(template.value);
      for (const inner of template.at('spec.templates').items) visit(inner, reportInside, reportInside);
      open.delete(template.value);
    }
  };
  for (const reference of analysis.get('templates').items) {
    visit(reference, report, through(reference.get('templateName'), report));
  }
  const rank = ({ spec }: UsedTemplate) => Number(spec.root.get('kind').string === 'ClusterAnalysisTemplate');
  return { used: [...used.values()].sort((a, b) => rank(a) - rank(b)), complete };
}
