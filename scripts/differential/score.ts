import { dump } from 'js-yaml';
import type { CheckResult } from '../../src/verdict/result.js';
import type { Refusal } from './cluster.js';
import type { Question } from './ours.js';
import { agreement } from './server-fields.js';

const REQUIRED_SHARE = 0.99;

/** Refusals that follow from this server's ranges and allocations. Git cannot know them, so a warning is right. */
const CLUSTER_DEPENDENT =
  /not in the valid range|already allocated|failed to allocate|not configured (for dual-stack|on this cluster)|clusterIPs\[0\].*may not change once set/;
const NAMED_FIELD =
  /(?:is invalid: \[?|, |^\* )([\w.[\]/-]+): (?:Invalid|Required|Forbidden|Duplicate|Unsupported|Too|Not found)/gm;

/** Counts how often we agree with the server, and prints each case in which we do not. */
export class Score {
  private readonly counts = { asked: 0, refused: 0, caught: 0, falseAlarms: 0, dependent: 0 };
  private readonly places = { literal: 0, renamed: 0, elsewhere: 0 };

  constructor(private readonly listsMisplaced: boolean) {}

  get asked(): number {
    return this.counts.asked;
  }

  get passed(): boolean {
    const { refused, caught, falseAlarms } = this.counts;
    return refused > 0 && falseAlarms === 0 && caught >= refused * REQUIRED_SHARE;
  }

  add(
    id: string,
    question: Question,
    steps: readonly string[],
    refusal: Refusal,
    { findings, skipped }: CheckResult,
  ): void {
    const { counts } = this;
    const errors = findings.filter(({ severity }) => severity === 'error');
    const print = (outcome: string, said: string) => printCase(id, question, steps, refusal, outcome, said);
    counts.asked++;
    if (refusal === undefined) {
      if (errors.length === 0) return;
      counts.falseAlarms++;
      return print('FALSE ALARM', `${errors[0]?.rule}: ${errors[0]?.message}`);
    }
    if (errors.length === 0 && findings.length > 0 && CLUSTER_DEPENDENT.test(refusal)) {
      counts.dependent++;
      return;
    }
    counts.refused++;
    if (errors.length === 0) {
      const remark = skipped[0]
        ? ` (not checked: ${skipped[0].reason})`
        : findings[0]
          ? ` (warned: ${findings[0].rule})`
          : '';
      return print('MISSED', refusal.replace(/^.*?is invalid: /s, '') + remark);
    }
    counts.caught++;
    const named = [...refusal.matchAll(NAMED_FIELD)].map(([, path = '']) => path);
    // Where it cannot decode a patch, the server blames `patch`, which is no field.
    if (named.length === 0 || named[0] === 'patch') return;
    const paths = errors.map(({ path }) => path ?? '');
    const place = agreement(paths, named);
    this.places[place ?? 'elsewhere']++;
    if (!place && this.listsMisplaced) print('MISPLACED', `${paths.join(', ')} instead of ${named.join(', ')}`);
  }

  toString(): string {
    const { asked, refused, caught, falseAlarms, dependent } = this.counts;
    const { literal, renamed, elsewhere } = this.places;
    const share = (part: number, whole: number) => `${part} of ${whole} (${((100 * part) / (whole || 1)).toFixed(2)}%)`;
    return [
      `Mutations: ${asked}`,
      `Refusals caught: ${share(caught, refused)}`,
      `False alarms: ${falseAlarms} among ${asked - refused - dependent} accepted`,
      `Refusals that depend on the cluster, answered by a warning: ${dependent}`,
      `Findings at or under the field that the server named: ${share(literal + renamed, literal + renamed + elsewhere)}`,
      `Of those, at a field that the server calls by another name: ${renamed}`,
    ].join('\n');
  }
}

/** A line for people that starts with `#`, and then the case as __tests__/conformance/cases holds them. */
function printCase(
  id: string,
  question: Question,
  steps: readonly string[],
  refusal: Refusal,
  outcome: string,
  said: string,
): void {
  const { base, head, context, apply, release } = question;
  const kind = head.kind as string;
  const stage = base ? 'update' : 'create';
  console.log(
    `# ${outcome} ${kind} ${stage} ${apply} ${id}: ${steps.join('; ')} => ${said.replace(/\s+/g, ' ').slice(0, 400)}`,
  );
  console.log(
    JSON.stringify({
      id,
      kind,
      base: base ? dump(base) : null,
      head: dump(head),
      context: context.map((object) => dump(object)),
      config: { apply },
      versions: { kubernetes: release },
      verdict: refusal === undefined ? 'accept' : 'reject',
      stage,
      said: refusal,
    }),
  );
}
