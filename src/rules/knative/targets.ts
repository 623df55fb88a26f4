import type { Field } from '../../manifest/field.js';
import { modeOf } from '../../schema/knative/layout.js';
import { tagOf } from './traffic.js';

/** Where a Route or a Service sends a share of its requests: to a Revision, or to the latest one of a Configuration. */
export interface Target {
  /** The field that names it, or the one that implies it. */
  field: Field;
  kind: 'Revision' | 'Configuration';
  name: string;
  /** Undefined where git cannot know it. */
  percent: number | undefined;
  tag: string;
}

export const LATEST = '@latest';

/** Reads every API version, with or without defaults. */
export function targetsOf(object: Field): Target[] {
  const own = object.at('metadata.name').string;
  const to = (field: Field, percent: number | undefined, tag = ''): Target => {
    if (field.key === 'configurationName') return { field, kind: 'Configuration', name: field.string, percent, tag };
    const latest = field.string === '' || field.string === LATEST;
    return { field, kind: latest ? 'Configuration' : 'Revision', name: latest ? own : field.string, percent, tag };
  };
  const mode = modeOf(object);
  if (mode?.key === 'manual') return [];
  if (mode?.key === 'release') {
    const candidate = percentOf(mode.get('rolloutPercent'));
    const shares = [candidate === undefined ? undefined : 100 - candidate, candidate];
    return mode.get('revisions').items.map((revision, index) => to(revision, shares[index]));
  }
  if (mode) return [to(mode.key === 'pinned' ? mode.get('revisionName') : mode, 100)];
  const list = object.at('spec.traffic');
  const isService = object.get('kind').value === 'Service';
  if (isService && list.empty) return [to(list, 100)];
  return list.items
    .map((target) => {
      const named = target.get(isService || !target.get('revisionName').empty ? 'revisionName' : 'configurationName');
      return to(isService && named.empty ? target : named, percentOf(target.get('percent')), tagOf(target).string);
    })
    .filter(({ name }) => name !== '' || isService);
}

function percentOf(field: Field): number | undefined {
  return field.present ? field.number : 0;
}
