import { dns1035Label, dnsLabel, dnsSubdomain, type NameFormat } from '../../formats/names.js';
import { NEWEST, Release, type Releases } from '../../formats/release.js';
import { Field } from '../../manifest/field.js';
import type { ObjectId } from '../../manifest/manifest.js';
import { UNKNOWN_FIELD } from '../faults.js';
import type { KindSchema, SchemaFault } from '../kind-schema.js';
import { typedKind } from '../typed-kind.js';
import { Cluster, type StatedSettings } from './cluster.js';
import { applyKnativeDefaults } from './defaults.js';
import { drop } from './fill.js';
import { DOMAIN_MAPPING } from './kinds.js';
import { ignoresUnknownKey } from './open-fields.js';
import { typeOf } from './versions.js';

export const IGNORED_FIELD = 'knative/ignored-field';

const hostName: NameFormat = {
  test: (text) => text.includes('.') && dnsSubdomain.test(text) && text.split('.').every((part) => dnsLabel.test(part)),
  expects: 'a host name of two or more parts, each of up to 63 lower-case letters, digits and inner "-"',
};

export function knativeKind(id: ObjectId, releases: Releases, settings: StatedSettings): KindSchema {
  const release = releases.knative;
  const cluster = new Cluster(release, settings);
  // The webhook has its own copy of the pod's types, so the release of the cluster does not limit them.
  const decoding = { ...releases, kubernetes: Release.of(NEWEST.kubernetes) };
  const typed = typedKind({ type: typeOf(id), namespaced: true, custom: true, releases: decoding, defaults: [] });
  return {
    ...typed,
    settings,
    nameFormat: id.groupKind === DOMAIN_MAPPING ? hostName : release.atLeast('0.4') ? dns1035Label : dnsLabel,
    checkWritten: (written) => typed.checkWritten(written).map((fault) => weigh(fault, release)),
    applyDefaults(object, live) {
      const root = new Field(object);
      // The webhook writes the object out again from its Go types, which loses what they have no field for.
      for (const { rule, path } of typed.checkWritten(object)) {
        if (rule === UNKNOWN_FIELD) drop(root.at(path.slice(0, -1)), String(path.at(-1)));
      }
      typed.applyDefaults(object, live);
      applyKnativeDefaults(root, live && new Field(live), cluster);
    },
  };
}

function weigh(fault: SchemaFault, release: Release): SchemaFault {
  if (fault.rule !== UNKNOWN_FIELD) return fault;
  if (ignoresUnknownKey(fault.path, release)) return { ...fault, rule: IGNORED_FIELD };
  if (release.atMost(NEWEST.knative)) return fault;
  return {
    ...fault,
    dependsOn: `whether Knative added it after ${NEWEST.knative}, the newest release that preapply knows`,
  };
}
