// One object put to one server: a release, a way of applying, and what the schema and the rules say.
import type { Releases } from '../formats/release.js';
import { Field, startsWith } from '../manifest/field.js';
import type { JsonObject } from '../manifest/json.js';
import { mentionsUnknown } from '../manifest/unknown.js';
import type { Change, Report, Rule } from '../rules/rule.js';
import { apply, type Application } from '../schema/apply/apply.js';
import type { SchemaAnswer, SchemaFault } from '../schema/kind-schema.js';
import { problemOf, type Problem } from './problem.js';
import type { Rulebook } from './rulebook.js';

export interface Submission extends Pick<Change, 'id' | 'scope' | 'oldScope' | 'delivery'> {
  written: JsonObject;
  oldWritten: JsonObject | undefined;
  rules: readonly Rule[];
}

export interface Trial {
  problems: Problem[];
  /** Who refuses, for a message: `server-side apply`. */
  label: string;
  /** Absent where the object could not be read. */
  change?: Change;
}

export type Mode = Application['mode'];

export function runTrials(
  submission: Submission,
  answer: SchemaAnswer,
  releases: Releases,
  modes: readonly Mode[],
  rulebook: Rulebook,
): Trial[] {
  const { id, scope, oldScope, delivery, written, oldWritten, rules } = submission;
  const root = new Field(written);
  const { schema } = answer;
  if (!schema) return [{ label: '', problems: fromFaults(answer.faults, root, rulebook) }];

  const writtenFaults = [...(answer.faults ?? []), ...schema.checkWritten(written)];
  const trials: Trial[] = [];
  for (const mode of modes) {
    const live = oldWritten && apply({ mode, schema, written: oldWritten });
    const previous = oldWritten && live && { written: oldWritten, stored: live.stored };
    const applied = apply({ mode, schema, written, previous });
    const object = new Field(applied.stored);
    const old = live && new Field(live.stored);
    const change: Change = {
      id,
      releases,
      scope,
      oldScope,
      delivery,
      mode,
      schema,
      object,
      old,
      written: root,
      oldWritten: oldWritten && new Field(oldWritten),
    };

    const patched = mode === 'server-side' || (mode === 'client-side' && previous !== undefined);
    const holds = (fault: SchemaFault) =>
      (!fault.mode || (fault.mode === 'server-side') === (mode === 'server-side')) &&
      (fault.patched ?? patched) === patched;
    const undecodable = fromFaults(writtenFaults.filter(holds), root, rulebook);
    const later = [
      ...fromFaults(
        [...applied.faults, ...schema.checkStored(applied.stored, live?.stored)].filter(holds),
        root,
        rulebook,
      ),
      ...runRules(rules, releases, (rule, report) => rule.check?.(change, report)),
    ];
    trials.push({ label: `${mode} apply`, change, problems: [...undecodable, ...withoutEchoes(later, undecodable)] });
    const modeMatters =
      !applied.sameInEveryMode ||
      (live && !live.sameInEveryMode) ||
      writtenFaults.some((fault) => fault.mode ?? fault.patched);
    if (!modeMatters) break;
  }
  return trials;
}

export function runRules(
  rules: readonly Rule[],
  releases: Releases,
  run: (rule: Rule, report: Report) => void,
): Problem[] {
  const problems: Problem[] = [];
  let current: Rule;
  const report: Report = (field, what, details) => {
    if (!field.unknown && !mentionsUnknown(what)) problems.push(problemOf(current, field, what, details));
  };
  for (current of rules) {
    if (!current.releases || releases[current.releases.system].within(current.releases)) run(current, report);
  }
  return problems;
}

function fromFaults(faults: readonly SchemaFault[], root: Field, rulebook: Rulebook): Problem[] {
  return faults.flatMap((fault) => {
    const field = root.at(fault.path);
    if (field.unknown || mentionsUnknown(fault.what)) return [];
    const notChecked = fault.rule === 'not-checked';
    // What was not checked is listed without a rule, so any will do.
    return [
      problemOf(notChecked ? rulebook.rules[0]! : rulebook.get(fault.rule), field, fault.what, {
        ...fault,
        notChecked,
      }),
    ];
  });
}

/** A value of the wrong type reads as absent, and so does a misspelt field. One finding for each is enough. */
function withoutEchoes(problems: Problem[], undecodable: readonly Problem[]): Problem[] {
  const errors = undecodable.filter(({ severity }) => severity === 'error');
  if (errors.length === 0) return problems;
  const paths = errors.flatMap(({ field: { path }, fix }) =>
    fix && 'rename' in fix ? [path, [...path.slice(0, -1), fix.rename]] : [path],
  );
  return problems.filter(({ field: { path } }) => !paths.some((faulty) => startsWith(path, faulty)));
}
