/** Stands for every item of a list, or every member of a map. */
export const EVERY = Symbol('every');

export type PathPattern = (string | number | typeof EVERY)[];

const STEP = /(\.\*|\[\*\])|\.([^\s.[\]*'"]+)|\[(\d+)\]|\[(?:'([^']*)'|"([^"]*)")\]/gy;

/** Reads a path such as `spec.containers[*].image` or `metadata.labels['example.com/team']`. */
export function parsePathPattern(text: string): PathPattern | undefined {
  const dotted = /^[.[]/.test(text) ? text : `.${text}`;
  const steps = [...dotted.matchAll(STEP)];
  if (steps.map(([step]) => step).join('') !== dotted) return undefined;
  return steps.map(([, every, name, index, single, double]) =>
    every ? EVERY : (name ?? single ?? double ?? Number(index)),
  );
}
