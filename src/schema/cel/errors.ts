/** The server does not compile the expression either. */
export class CompileError extends Error {}

/** The evaluation fails on the server too, as on reading an absent field. */
export class EvaluationError extends Error {}

/** The outcome rests on a value that git cannot know. */
export class UnknownValue extends Error {}

/** The server may well have an answer, but we cannot work it out. */
export class Undecided extends Error {}

export function fail(reason: string): never {
  throw new EvaluationError(reason);
}

/**
 * Whether `test` gives `decisive` for any item, by CEL's logic: an item that fails or is unknown matters only if no
 * other item decides.
 */
export function anyGives<T>(decisive: boolean, items: Iterable<T>, test: (item: T) => unknown): boolean {
  let pending: Error | undefined;
  for (const item of items) {
    try {
      const outcome = test(item);
      if (outcome === decisive) return true;
      if (typeof outcome !== 'boolean') fail('a condition is not a boolean');
    } catch (error) {
      if (error instanceof UnknownValue) pending = error;
      else if (error instanceof EvaluationError) pending ??= error;
      else throw error;
    }
  }
  if (pending) throw pending;
  return false;
}
