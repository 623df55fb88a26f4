import { groupBy, lazy, memoize } from '../../collections.js';
import type { Comparison } from '../../git/tree.js';
import { formatPath } from '../../manifest/field.js';
import { isYamlOrJson } from '../../manifest/file-names.js';
import type { Side } from '../../sources/scope.js';
import type { SchemaAnswer, SchemaFault, SchemaProvider, SchemaRequest } from '../kind-schema.js';
import { definitionOf, type Definition } from './definition.js';
import { CRD_MARK, definitionsIn } from './definition-files.js';
import { CRD } from './structural.js';

/** Answers from a CRD in the object's own scope, or else from the nearest one in the repository. */
export function repositoryProvider({ base, head, changed }: Comparison): SchemaProvider {
  const unchanged = lazy(async () => {
    const files = await head.search([CRD_MARK]);
    return definitionsIn(head.read(files.filter((file) => !changed.has(file))));
  });
  const edited = memoize((side: 'base' | 'head') =>
    definitionsIn({ base, head }[side].read([...changed.keys()].filter(isYamlOrJson))),
  );
  const scopes = new WeakMap<Side, Map<string, Definition[]>>();

  function inScope({ scope, side, manifest }: SchemaRequest): Definition[] | undefined {
    const objects = scope[side];
    if (!scopes.has(objects)) {
      // The search finds a directory's untouched CRDs without parsing them all.
      const manifests = scope.scope.type === 'directory' ? objects.touched : objects.ofKind(CRD);
      scopes.set(
        objects,
        groupBy(
          manifests.flatMap((one) => definitionOf(one) ?? []),
          ({ groupKind }) => groupKind,
        ),
      );
    }
    return scopes.get(objects)?.get(manifest.id.groupKind);
  }

  return async (request) => {
    const { manifest, scope, side, releases } = request;
    const { groupKind, version } = manifest.id;
    const found = inScope(request) ?? [...(await unchanged())(groupKind), ...edited(side)(groupKind)];
    const from = scope.scope.type === 'directory' ? manifest.file : `${scope.scope.directory}/`;
    const answers = await Promise.all(nearest(found, from).map((definition) => definition.answer(version, releases)));
    return agreed(answers.filter((answer) => answer !== undefined));
  };
}

/** Those that share the most folders with the path, and of them the least deep. */
function nearest(definitions: Definition[], path: string): Definition[] {
  if (definitions.length < 2) return definitions;
  const folders = path.split('/').slice(0, -1);
  const ranks = groupBy(definitions, ({ file }) => {
    const own = file.split('/').slice(0, -1);
    const differing = own.findIndex((folder, index) => folder !== folders[index]);
    return (differing < 0 ? own.length : differing) + 1 / (2 + own.length);
  });
  return ranks.get(Math.max(...ranks.keys())) ?? [];
}

/** Equally near CRDs may be those of two clusters, so only what all of them refuse is an error. */
function agreed(answers: SchemaAnswer[]): SchemaAnswer | undefined {
  const answer = answers.find(({ schema }) => schema) ?? answers[0];
  const schemas = answers.flatMap(({ schema }) => schema ?? []);
  if (!answer?.schema || schemas.length < 2) return answer;
  return {
    ...answer,
    schema: {
      ...answer.schema,
      checkWritten: (written) => merged(schemas.map((schema) => schema.checkWritten(written))),
      checkStored: (stored, live) => merged(schemas.map((schema) => schema.checkStored(stored, live))),
    },
  };
}

/** For each place, the faults of the first CRD that finds any there. */
function merged(faultsOfEach: SchemaFault[][]): SchemaFault[] {
  const places = faultsOfEach.map((faults) => groupBy(faults, ({ path }) => formatPath(path)));
  const dependsOn = 'which of the CRDs in the repository the cluster has';
  return [...new Set(places.flatMap((ofOne) => [...ofOne.keys()]))].flatMap((place) => {
    const found = places.map((ofOne) => ofOne.get(place));
    const faults = found.find(Boolean) ?? [];
    return found.every(Boolean) ? faults : faults.map((fault) => ({ ...fault, dependsOn }));
  });
}
