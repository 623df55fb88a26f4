import { Field, type FieldPath } from '../../manifest/field.js';
import { isUnknown } from '../../manifest/unknown.js';
import { noBuild, qualifiedName, type Surroundings, type Target } from '../discovery/target.js';
import type { Built } from '../render/build.js';
import { policyOf } from './policy.js';
import { buildOf } from './source.js';

/** One target for each source. `written` is where `application` lies in `owner`, which may be an ApplicationSet. */
export function applicationTargets(
  application: Field,
  owner: Built,
  written: FieldPath,
  around: Surroundings,
): Target[] {
  const spec = application.get('spec');
  const name = qualifiedName(application);
  const title = `Argo CD Application ${name}`;
  const all = spec.get('sources').empty ? [spec.get('source')] : spec.get('sources').items;
  // A source with only a `ref` lends its files to the others.
  const sources = all.filter(
    (source) =>
      source.get('path').present || source.get('chart').present || (source.present && !source.get('ref').present),
  );
  const builds = sources.map((source) => {
    const build = buildOf(source, around);
    return typeof build === 'string' ? noBuild(`${title} ${build}.`, source) : build;
  });
  const destination = spec.at('destination.server').string || spec.at('destination.name').string;
  const isHome = ['https://kubernetes.default.svc', 'in-cluster'].includes(destination);
  return sources.map((source, index) => ({
    name: `argocd:${name}${index > 0 ? `#${index + 1}` : ''}`,
    why: `a source of ${title}`,
    build: builds[index]!,
    policy: policyOf(application, title),
    owner: {
      ...owner,
      pathField: [...written, ...source.path, 'path'],
      source: `${source.get('repoURL').string} ${source.get('targetRevision').string}`,
    },
    cluster: isHome || isUnknown(destination) ? '' : destination,
    overriddenBy: index + 1 < builds.length ? builds.slice(index + 1) : undefined,
  }));
}

export function argoApplication(owner: Built, around: Surroundings): Target[] {
  return applicationTargets(new Field(owner.object), owner, [], around);
}
