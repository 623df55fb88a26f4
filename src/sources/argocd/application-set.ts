import { Field } from '../../manifest/field.js';
import { isObject, type JsonObject } from '../../manifest/json.js';
import { noBuild, qualifiedName, type Surroundings, type Target } from '../discovery/target.js';
import { mapStrings } from '../placeholders.js';
import type { Built } from '../render/build.js';
import { applicationTargets } from './application.js';
import { generate } from './generators.js';
import { FINALIZER } from './policy.js';
import { mergePatch } from './source.js';
import { fill } from './template.js';

export function applicationSet(owner: Built, around: Surroundings): Target[] {
  const root = new Field(owner.object);
  const spec = root.get('spec');
  const isGo = spec.get('goTemplate').isTrue;
  if (!spec.get('templatePatch').empty) {
    const name = qualifiedName(root);
    const build = noBuild(`ApplicationSet ${name} has a templatePatch, which is not evaluated.`, spec);
    return [
      {
        name: `argocd:${name}`,
        why: `ApplicationSet ${name}`,
        build,
        policy: { applier: 'argocd' },
        owner: { ...owner, pathField: [] },
      },
    ];
  }
  const finalizers = spec.at('syncPolicy.preserveResourcesOnDeletion').isTrue ? [] : [FINALIZER];
  return spec.get('generators').items.flatMap((generator) => {
    const own = generator.entries.find((entry) => entry.get('template').present)?.get('template').value;
    const template = mergePatch(spec.get('template').value, own && withoutEmpty(own));
    if (!isObject(template)) return [];
    return generate(generator, isGo, around).flatMap((parameters) => {
      const filled = (text: string) => fill(text, parameters, isGo);
      const application = mapStrings(template, filled, filled);
      const metadata = {
        ...(isObject(application.metadata) && application.metadata),
        namespace: root.at('metadata.namespace').string,
        finalizers,
      };
      return applicationTargets(new Field({ ...application, metadata }), owner, ['spec', 'template'], around);
    });
  });
}

/** A generator's template must write the required fields, and leaves them empty to mean the set's own. */
function withoutEmpty(value: JsonObject[string]): JsonObject[string] {
  if (!isObject(value)) return value;
  const written = Object.entries(value).filter(([, item]) => !new Field(item).empty);
  return Object.fromEntries(written.map(([key, item]) => [key, withoutEmpty(item)]));
}
