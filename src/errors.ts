/** The run could not be made. The message is one sentence that names the cause and the remedy. */
export class CannotRunError extends Error {
  override name = 'CannotRunError';
}

export function messageOf(error: unknown): string {
  return typeof error === 'object' && error !== null && 'message' in error ? String(error.message) : String(error);
}
