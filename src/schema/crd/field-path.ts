import { memberOf, type Structural } from './structural.js';

const STEP = /\.([^.[\]]+)|\['((?:[^'\\]|\\[abfnrtv'\\])*)'\]/gy;

/** Follows a path such as `.spec.labels['a.b']` through a schema. Undefined if it is malformed or leads nowhere. */
export function followFieldPath(text: string, root: Structural): { path: string[]; schema: Structural } | undefined {
  const path: string[] = [];
  let schema: Structural | undefined = root;
  let read = 0;
  for (const [step, name, inQuotes = ''] of text.matchAll(STEP)) {
    const key = name ?? inQuotes.replace(/\\(['\\])/g, '$1');
    schema &&= memberOf(schema, key) ?? (schema.additionalProperties && !schema.properties ? {} : undefined);
    path.push(key);
    read += step.length;
  }
  return schema && read === text.length ? { path, schema } : undefined;
}
