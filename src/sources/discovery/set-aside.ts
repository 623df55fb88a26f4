// Archives refer to what is long gone, and the fixtures of tests are often invalid or alike on purpose.
import { isGuessed, type Target } from './target.js';

const ARCHIVE = /(^|\/)[._]*(archive[ds]?|deprecated|disabled|graveyard|retired|unused)\//i;
/** Not `test`, which is as often an environment. */
const FIXTURES = /(^|\/)[._]*(tests|testdata|fixtures|(chainsaw|kuttl|kyverno)-tests?)_*\//i;

export const SET_ASIDE =
  'It lies in an archive or among tests, and nothing that was found applies it. If it is applied, name it under "scopes" in .preapply.yaml.';

/** Whether the name of a directory above this file says that it is not applied. */
export function liesAside(file: string): boolean {
  return ARCHIVE.test(file) || FIXTURES.test(file);
}

export function isSetAside(target: Target): boolean {
  return isGuessed(target) && liesAside(`${target.build.directory}/`);
}
