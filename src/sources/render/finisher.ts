import { Field, formatPath, type FieldPath } from '../../manifest/field.js';
import { sameJson, type JsonObject } from '../../manifest/json.js';
import { describeObject, identify, type Manifest } from '../../manifest/manifest.js';
import { withoutMarks } from '../../manifest/unknown.js';
import type { Match } from '../discovery/match.js';
import type { Locator } from '../locate/locator.js';
import type { SourceFault } from '../scope.js';
import type { Built } from './build.js';
import { finish, type Flaw } from './finish.js';
import type { SideName } from './workspace.js';

export function identityOf(object: JsonObject): string {
  const { groupKind, namespace, name } = identify(object);
  return `${groupKind} ${namespace} ${name}`;
}

/** Turns what a tool gave into the objects that the owner sends. The base's must come first. */
export class Finisher {
  readonly installedOnce = new Set<Manifest>();
  private readonly olds = new Map<string, { object: JsonObject; flaws: Flaw[] }>();
  private readonly flawed: { manifest: Manifest; flaws: Flaw[] }[] = [];

  constructor(
    private readonly match: Match,
    private readonly locator: () => Locator,
    /** For objects that no file of the repository defines. */
    private readonly home: string,
  ) {}

  manifest(built: Built | Manifest, side: SideName): Manifest | undefined {
    const { object, flaws } = finish(built.object, this.match[side]?.build ?? {});
    if (!object) return undefined;
    const identity = identityOf(object);
    const file = built.file ?? this.home;
    const locate = (path: FieldPath) => {
      const old = side === 'head' ? this.olds.get(identity)?.object : undefined;
      const isAsWritten = sameJson(new Field(object).at(path).value, new Field(built.object).at(path).value);
      if ('locate' in built && isAsWritten && !this.isEdited(side)) return built.locate(path);
      return this.locator().field(side, { object, old, file }, path);
    };
    const manifest = { ...built, id: identify(object), object, file, locate };
    if (side === 'base') this.olds.set(identity, { object, flaws });
    else if (flaws.length > 0) this.flawed.push({ manifest, flaws });
    if ('installedOnce' in built && built.installedOnce) this.installedOnce.add(manifest);
    return manifest;
  }

  /** Those of the head's objects so far. One that an untouched object had already is not this change's concern. */
  faults(): SourceFault[] {
    return this.flawed.flatMap(({ manifest, flaws }) => {
      const old = this.olds.get(identityOf(manifest.object));
      const resource = describeObject(manifest.id);
      return flaws.flatMap(({ rule, severity, path, what }) => {
        const onBase = old?.flaws.some((flaw) => flaw.what === what && formatPath(flaw.path) === formatPath(path));
        if (onBase && sameJson(old?.object, manifest.object)) return [];
        const message = withoutMarks(`${resource}: ${formatPath(path)} ${what}.`);
        return { rule, severity, at: manifest.locate(path), onBase, message, resource, path };
      });
    });
  }

  /** A plain file says all there is to say of an object, unless the other side was built in another way. */
  private isEdited(side: SideName): boolean {
    return side === 'head' && this.match.base !== undefined && this.match.base.build.tool !== 'directory';
  }
}
