// Shares nothing with src/github/patch.ts, so that a fault there shows.

const STATUSES = { A: 'added', D: 'removed', M: 'modified', R: 'renamed' };
const MOST_FILES = 3000;

/** What `GET /pulls/N/files` lists: the change from the merge base, with three lines of context. */
export function changedFiles(origin, base, head) {
  const range = `${base}...${head}`;
  const fields = origin.git('diff', '-M', '--name-status', '-z', range).split('\0');
  const patches = origin.git('diff', '-M', '-U3', range).split(/^diff --git .*\n/m);
  const files = [];
  while (fields.length > 1) {
    const status = STATUSES[fields.shift()[0]];
    const previous_filename = status === 'renamed' ? fields.shift() : undefined;
    const patch = /^@@ [^]*/m.exec(patches[files.length + 1])?.[0].replace(/\n$/, '');
    const shown = patch?.length <= 500_000 && patch.split('\n').length <= 20_000;
    files.push({ filename: fields.shift(), status, previous_filename, patch: shown ? patch : undefined });
  }
  return files.slice(0, MOST_FILES);
}

/** The rows of a patch, each with its number on the left, on the right or on both. */
export function rowsOf(patch = '') {
  let left, right;
  return patch.split('\n').flatMap((row) => {
    if (row.startsWith('@@')) [left, right] = row.match(/(?<=[-+])\d+/g).map(Number);
    if (left === undefined || !'-+ '.includes(row[0])) return [];
    return { sign: row[0], left: row[0] === '+' ? null : left++, right: row[0] === '-' ? null : right++ };
  });
}

/** Where a push takes a line. Null if it edits or removes it. */
export function lineAfterPush(origin, before, after, path, line) {
  const patch = origin.git('--literal-pathspecs', 'diff', '--no-renames', '-U1000000', before, after, '--', path);
  return patch === '' ? line : (rowsOf(patch).find(({ left }) => left === line)?.right ?? null);
}
