import type { Config } from '../config/config.js';
import { NEWEST, Release, type Releases, type System } from '../formats/release.js';
import { Field } from '../manifest/field.js';
import { clone, isObject, setOwn, type JsonObject } from '../manifest/json.js';
import type { Manifest } from '../manifest/manifest.js';
import type { Change, Deletion, Rule } from '../rules/rule.js';
import type { SchemaProvider } from '../schema/kind-schema.js';
import { impliedKnativeReleases } from '../schema/knative/release.js';
import type { Pair } from '../sources/pair.js';
import type { Delivery, LoadedScope } from '../sources/scope.js';
import { ScopeView } from './neighbours.js';
import type { Problem } from './problem.js';
import type { Rulebook } from './rulebook.js';
import { agreeOn, weighUpdate } from './severity.js';
import { runRules, runTrials, type Mode, type Trial } from './trial.js';

export interface Judgement {
  problems: Problem[];
  /** What the rules saw, for the forecast. */
  change?: Change;
}

/** One manifest to put to the server, with all that bears on the answer. */
export interface Hearing {
  manifest: Manifest;
  /** The live object's manifest, on an update. */
  old?: Manifest;
  scope: LoadedScope;
  side: 'base' | 'head';
  delivery: Delivery;
  /** What the change deletes from the scope. */
  deleted: readonly Manifest[];
  /** Instead of all the rules of the kind. */
  rules?: readonly Rule[];
}

/** Gives the cluster's answer for one object. */
export class Judge {
  private readonly releases: Releases;

  constructor(
    private readonly config: Config,
    private readonly catalog: SchemaProvider,
    private readonly rulebook: Rulebook,
  ) {
    const entries = Object.entries(NEWEST).map(([system, newest]) => [
      system,
      config.versions[system as System] ?? Release.of(newest),
    ]);
    this.releases = Object.fromEntries(entries) as Releases;
  }

  /** Undefined where the kind has no schema. */
  async change(
    { scope, before, movedFrom }: Pair,
    after: Manifest,
    delivery: Delivery,
    deleted: readonly Manifest[],
  ): Promise<Judgement | undefined> {
    const releases = this.releasesFor(before, after);
    const creation: Hearing = { manifest: after, scope, side: 'head', delivery, deleted };
    const updates = before && after.id.name !== '' && delivery.instead?.action !== 'hook';
    const judgement = await this.hear(updates ? { ...creation, old: before } : creation, releases);
    if (!judgement || !before || judgement.problems.length === 0) return judgement;

    const origin = movedFrom ?? scope;
    const onBase = await this.hear(
      { manifest: before, scope: origin, side: 'base', delivery: origin.deliveryOf(undefined, before), deleted: [] },
      releases,
    );
    const ifCreated = updates ? await this.hear(creation, releases) : judgement;
    const history = {
      ifCreated: ifCreated?.problems ?? [],
      onBase: onBase?.problems ?? [],
      versionChanged: before.id.version !== after.id.version,
    };
    return { ...judgement, problems: weighUpdate(judgement.problems, history, delivery) };
  }

  async deletion(
    scope: LoadedScope,
    before: Manifest,
    delivery: Delivery,
    deleted: readonly Manifest[],
  ): Promise<{ problems: Problem[]; deletion: Deletion }> {
    const { id } = before;
    const views = {
      scope: new ScopeView(scope.head, id.namespace, deleted),
      oldScope: new ScopeView(scope.base, id.namespace),
    };
    const deletion: Deletion = { id, releases: this.releases, delivery, old: new Field(before.object), ...views };
    const rules = await this.rulebook.forKind(id.groupKind);
    return {
      deletion,
      problems: runRules(rules, this.releases, (rule, report) => rule.checkDeletion?.(deletion, report)),
    };
  }

  /** Whether the server is known to ignore the object's namespace. */
  async isClusterWide(manifest: Manifest, scope: LoadedScope, side: 'base' | 'head'): Promise<boolean> {
    return (await this.catalog({ manifest, scope, side, releases: this.releases }))?.schema?.namespaced === false;
  }

  async hear(
    hearing: Hearing,
    candidates = this.releasesFor(hearing.old, hearing.manifest),
  ): Promise<Judgement | undefined> {
    const { manifest, old, scope, side, delivery, deleted } = hearing;
    const { id } = manifest;
    const ofKind = await this.rulebook.forKind(id.groupKind);
    const trials: Trial[] = [];
    for (const releases of candidates) {
      const answer = await this.catalog({ manifest, side, scope, releases });
      if (!answer) return undefined;
      const submission = {
        id,
        delivery,
        written: old ? withKeptFields(manifest.object, old.object, delivery) : manifest.object,
        oldWritten: old?.object,
        scope: new ScopeView(scope[side], id.namespace, deleted),
        oldScope: new ScopeView(scope.base, id.namespace),
        rules: hearing.rules ?? ofKind,
      };
      const ran = runTrials(submission, answer, releases, this.modesFor(delivery), this.rulebook);
      trials.push(
        ...(candidates.length > 1
          ? ran.map((trial) => ({ ...trial, label: `Knative ${String(releases.knative)}` }))
          : ran),
      );
    }
    return { problems: agreeOn(trials), change: trials[0]?.change };
  }

  private modesFor({ mode }: Delivery): readonly Mode[] {
    if (mode !== 'replace' && this.config.apply !== 'auto') return [this.config.apply];
    return mode ? [mode] : ['client-side', 'server-side'];
  }

  private releasesFor(before: Manifest | undefined, after: Manifest): Releases[] {
    const implied = this.config.versions.knative ? [] : impliedKnativeReleases(before, after);
    return implied.length > 0 ? implied.map((knative) => ({ ...this.releases, knative })) : [this.releases];
  }
}

/** The owner sends the live value of a field whose differences it ignores. */
function withKeptFields(written: JsonObject, old: JsonObject, { keptFields = [] }: Delivery): JsonObject {
  if (keptFields.length === 0) return written;
  const copy = clone(written);
  for (const path of keptFields) {
    const { parent, key } = new Field(copy).at(path);
    const kept = clone(new Field(old).at(path).value);
    if (Array.isArray(parent?.value) && kept !== undefined) parent.value[Number(key)] = kept;
    else if (isObject(parent?.value) && kept !== undefined) setOwn(parent.value, String(key), kept);
    else if (isObject(parent?.value)) delete parent.value[key];
  }
  return copy;
}
