import { counter, groupBy } from '../collections.js';
import { formatPath, type Field } from '../manifest/field.js';
import type { Fix } from '../manifest/fix.js';
import type { Details, Rule } from '../rules/rule.js';

/** What a rule or a schema says of one field, before it has a place in a file. */
export interface Problem {
  rule: Rule;
  field: Field;
  what: string;
  severity: 'error' | 'warning';
  consequence: string;
  remedy: string;
  fix?: Fix;
  notChecked?: boolean;
  /** It would not arise if the object were created afresh. */
  aboutUpdate?: boolean;
  /** The update is refused, and the owner answers by deleting the object. */
  forcesRecreation?: boolean;
}

export function problemOf(rule: Rule, field: Field, what: string, details: Details = {}): Problem {
  const { dependsOn, remedy = rule.remedy, fix, notChecked } = details;
  const consequence = dependsOn
    ? `Whether it is refused depends on ${dependsOn}.`
    : (details.consequence ?? rule.consequence);
  const severity = dependsOn || notChecked ? 'warning' : (details.severity ?? rule.severity);
  return { rule, field, what, severity, consequence, remedy, fix, notChecked };
}

export function lowered(problem: Problem, consequence: string): Problem {
  return { ...problem, severity: 'warning', consequence };
}

export function isError({ severity }: Problem): boolean {
  return severity === 'error';
}

/** The same for one fault on both sides of a change, even where items were added to a list before it. */
export function keyOf({ rule, field, what }: Problem): string {
  return `${rule.id} ${formatPath(stablePath(field))} ${what.replace(/\[\d+\]/g, '[]')}`;
}

function stablePath(field: Field): string[] {
  if (!field.parent) return [];
  return [...stablePath(field.parent), typeof field.key === 'number' ? `[${field.get('name').string}]` : field.key];
}

/** Tells whether a problem is among these. Each of them answers for one, so a second copy of a fault is new. */
export function matcherOf(problems: readonly Problem[]): (problem: Problem) => boolean {
  const known = groupBy(problems, keyOf);
  const timesAsked = counter();
  return (problem) => {
    const key = keyOf(problem);
    return timesAsked(key) < (known.get(key)?.length ?? 0);
  };
}
