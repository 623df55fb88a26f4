import type { Config } from '../config/config.js';
import { CannotRunError, messageOf } from '../errors.js';
import { forecastersFor } from '../forecast/index.js';
import { ADD_ONS, DOMAINS, type AddOn } from '../formats/add-ons.js';
import type { Comparison } from '../git/tree.js';
import { formatPath } from '../manifest/field.js';
import { sameJson } from '../manifest/json.js';
import { describeObject, type Manifest } from '../manifest/manifest.js';
import { CRD } from '../schema/crd/structural.js';
import type { Pair } from '../sources/pair.js';
import type { LoadedScope, Scope } from '../sources/scope.js';
import { instancesOf, newProblems, referrersOf } from './bystanders.js';
import { duplicateKeys, duplicateObjects, parserFault } from './writing.js';
import type { Judge } from './judge.js';
import { outlookOfChange, outlookOfDeletion, type Outlook } from './outlook.js';
import { Placer } from './placement.js';
import { isError, lowered, type Problem } from './problem.js';
import type { Rulebook } from './rulebook.js';
import type { Selection } from './selection.js';
import { emptyTally } from './tally.js';

/** For one object. */
const MOST_FINDINGS = 5000;

/** Goes through the objects of each scope, and keeps the tally. */
export class Examiner {
  readonly tally = emptyTally();
  private readonly placer: Placer;

  constructor(
    private readonly comparison: Comparison,
    config: Config,
    private readonly rulebook: Rulebook,
    private readonly judge: Judge,
    private readonly selection: Selection,
  ) {
    this.placer = new Placer(comparison, config, rulebook);
  }

  async examine(loaded: LoadedScope, pairs: readonly Pair[]): Promise<void> {
    const { scope } = loaded;
    const wanted = (file: string) => this.selection.wantsFile(file, scope);
    const parserFaults = pairs.flatMap((pair) => {
      const { before, after } = pair;
      return (after?.kubectlRefusal && parserFault(pair, after, loaded.deliveryOf(before, after))) ?? [];
    });
    for (const fault of [...loaded.faults, ...new Map(parserFaults.map((one) => [one.at.file, one])).values()]) {
      const sighting = wanted(fault.at.file) ? this.placer.fault(fault, scope) : undefined;
      if (sighting) this.tally.sightings.push(sighting);
    }
    for (const { file, resource = null, reason } of loaded.skipped)
      if (wanted(file)) this.tally.skipped.push({ file, resource, reason });

    const changed = pairs.filter(
      (pair) => isChanged(pair) && !pair.movedAway && wanted((pair.after ?? pair.before)!.file),
    );
    const deleted = changed.flatMap(({ before, after }) =>
      before && !after && !loaded.deliveryOf(before, undefined).orphanedBy ? [before] : [],
    );
    const addOns = this.comparison.audit || changed.length === 0 ? [] : addOnsIn(loaded);
    for (const pair of changed)
      await this.guarded((pair.after ?? pair.before)!, () => this.examinePair(pair, deleted, addOns));
    if (this.comparison.audit) return;

    await Promise.all(addOns.map(this.rulebook.include));
    for (const bystander of await referrersOf(loaded, changed, this.rulebook)) {
      const { manifest } = bystander;
      await this.guarded(manifest, async () =>
        this.record(await newProblems(this.judge, bystander, loaded, deleted), scope, manifest, manifest),
      );
    }
    for (const { before, after } of changed)
      if (before && after?.id.groupKind === CRD) await this.examineInstances(after, loaded, changed);
  }

  private async examinePair(pair: Pair, deleted: readonly Manifest[], addOns: readonly AddOn[]): Promise<void> {
    const { before, after, scope: loaded } = pair;
    const { scope } = loaded;
    const delivery = loaded.deliveryOf(before, after);
    if (delivery.instead?.action === 'never-applied') return;
    if (!after) {
      const { problems, deletion } = await this.judge.deletion(loaded, before!, delivery, deleted);
      this.record(problems, scope, before, undefined);
      return this.foresee(
        outlookOfDeletion(deletion, await forecastersFor(before!.id.groupKind, addOns)),
        before!,
        scope,
      );
    }
    const judgement = await this.judge.change(pair, after, delivery, deleted);
    if (judgement) this.tally.checked++;
    else
      this.skip(
        after,
        `No schema is known for ${after.id.kind} in ${after.id.group}/${after.id.version}. Add its CRD to the repository, or to "schemas" in .preapply.yaml.`,
      );
    const duplicates = [...duplicateKeys(before, after, delivery), ...(judgement ? duplicateObjects(pair, after) : [])];
    this.record([...duplicates, ...(judgement?.problems ?? [])], scope, before, after);
    if (this.comparison.audit) return;
    const forecasters = await forecastersFor(after.id.groupKind, addOns);
    this.foresee(outlookOfChange(judgement, before !== undefined, delivery, forecasters), after, scope);
  }

  /** The server keeps the objects that a changed CRD would refuse, so these are warnings. */
  private async examineInstances(definition: Manifest, loaded: LoadedScope, changed: readonly Pair[]): Promise<void> {
    for (const manifest of await instancesOf(definition, loaded, this.comparison)) {
      if (changed.some(({ after }) => after === manifest)) continue;
      await this.guarded(manifest, async () => {
        const refusals = (await newProblems(this.judge, { manifest, rules: [] }, loaded, [])).filter(isError);
        const consequence = `The changed CRD in ${definition.file} refuses this, so the object can no longer be created as it is.`;
        this.record(
          refusals.map((problem) => lowered(problem, consequence)),
          loaded.scope,
          manifest,
          manifest,
        );
      });
    }
  }

  private record(
    problems: readonly Problem[],
    scope: Scope,
    before: Manifest | undefined,
    after: Manifest | undefined,
  ): void {
    const isFlood = problems.length > MOST_FINDINGS;
    if (isFlood) this.skip((after ?? before)!, `Only ${MOST_FINDINGS} of its findings are listed, errors first.`);
    const errorsFirst = (a: Problem, b: Problem) => Number(isError(b)) - Number(isError(a));
    for (const problem of isFlood ? problems.toSorted(errorsFirst).slice(0, MOST_FINDINGS) : problems) {
      if (problem.notChecked) {
        this.skip((after ?? before)!, `${formatPath(problem.field.path) || 'It'} ${problem.what.replace(/\.$/, '')}.`);
        continue;
      }
      const sighting = this.placer.problem(problem, scope, before, after);
      if (sighting && !this.selection.ignores(sighting.file)) this.tally.sightings.push(sighting);
    }
  }

  private foresee(outlook: Outlook | undefined, { id, file }: Manifest, scope: Scope): void {
    if (outlook)
      this.tally.changes.push({
        resource: describeObject(id),
        action: outlook.action,
        file,
        scopes: [scope.id],
        effects: outlook.effects,
      });
  }

  private skip({ file, id }: Manifest, reason: string): void {
    this.tally.skipped.push({ file, resource: describeObject(id), reason });
  }

  /** A bug of ours that one object brings out must not hide the verdict on the others. */
  private async guarded(manifest: Manifest, work: () => Promise<void>): Promise<void> {
    try {
      await work();
    } catch (error) {
      if (error instanceof CannotRunError) throw error;
      const detail = manifest.id.kind === 'Secret' ? '' : ` (${messageOf(error)})`;
      this.skip(manifest, `preapply failed on it${detail}. Please report this as a bug.`);
    }
  }
}

function isChanged({ before, after }: Pair): boolean {
  return (
    !before ||
    !after ||
    !sameJson(before.object, after.object) ||
    (after.duplicateKeys?.length ?? 0) > (before.duplicateKeys?.length ?? 0)
  );
}

function addOnsIn({ base, head }: LoadedScope): AddOn[] {
  return ADD_ONS.filter((addOn) => [head, base].some((side) => side.mayHoldGroup(DOMAINS[addOn])));
}
