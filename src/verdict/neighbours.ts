import { Field } from '../manifest/field.js';
import type { Manifest } from '../manifest/manifest.js';
import { isUnknown } from '../manifest/unknown.js';
import type { Neighbours } from '../rules/rule.js';
import type { Side } from '../sources/scope.js';

/** A scope as the rules see it from an object in `home`, its namespace. */
export class ScopeView implements Neighbours {
  constructor(
    private readonly side: Side,
    private readonly home: string,
    private readonly deleted: readonly Manifest[] = [],
  ) {}

  ofKind(groupKind: string, namespace = this.home): readonly Field[] {
    return fieldsIn(this.side.ofKind(groupKind), namespace);
  }

  mentioning(groupKind: string, text: string): readonly Field[] {
    return fieldsIn(this.side.mentioning(groupKind, text), this.home);
  }

  find(groupKind: string, name: string, namespace = this.home): Field | undefined {
    const named = this.side.ofKind(groupKind, name);
    const found =
      named.find(({ id }) => id.namespace === namespace) ?? named.find(({ id }) => mayShare(id.namespace, namespace));
    return found && new Field(found.object);
  }

  deletes(groupKind: string, name: string, namespace = this.home): boolean {
    return this.deleted.some(
      ({ id }) => id.groupKind === groupKind && id.name === name && mayShare(id.namespace, namespace),
    );
  }
}

function fieldsIn(manifests: readonly Manifest[], namespace: string): Field[] {
  return manifests.filter(({ id }) => mayShare(id.namespace, namespace)).map(({ object }) => new Field(object));
}

function mayShare(a: string, b: string): boolean {
  return a === b || a === '' || b === '' || isUnknown(a) || isUnknown(b);
}
