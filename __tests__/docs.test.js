import { expect, test } from '@jest/globals';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { checkFiles } from './support/check.js';
import { runExample } from './support/example.js';
import { PROJECT } from './support/repository.js';

const pages = ['README.md', 'CHANGELOG.md', ...readdirSync(join(PROJECT, 'docs')).map((name) => `docs/${name}`)].filter(
  (page) => page.endsWith('.md'),
);
const read = (path) => readFileSync(join(PROJECT, path), 'utf8');
const anchorOf = (heading) =>
  heading
    .toLowerCase()
    .replace(/[^\w -]/g, '')
    .replaceAll(' ', '-');

test.each(pages)('every link in %s leads somewhere', (page) => {
  const broken = [...read(page).matchAll(/\]\((?!https?:)([^)#]*)(?:#([^)]*))?\)/g)].filter(([, path, anchor]) => {
    const target = path ? join(dirname(page), path) : page;
    if (!existsSync(join(PROJECT, target))) return true;
    return (
      anchor &&
      !read(target)
        .match(/(?<=^#+ ).*/gm)
        .map(anchorOf)
        .includes(anchor)
    );
  });
  expect(broken.map(([link]) => link)).toEqual([]);
});

test('the README quotes what its command prints', () => {
  const { status, stdout } = runExample('shop');
  expect(status).toBe(1);
  expect(read('README.md')).toContain(stdout.split('\n').slice(0, 4).join('\n'));
});

test('the sample configuration is valid', async () => {
  const [, config] = /```yaml\n([^`]*)```/.exec(read('docs/configuration.md'));
  expect((await checkFiles({ config })).summary.passed).toBe(true);
});
