import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';

const PACKAGE_ROOT = /^.*node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+(?=[\\/].*\.[cm]?js$)/;

/** The licences of the packages that these files belong to. ncc's own list leaves out those in the entry's file. */
export function licencesOf(files: Iterable<string>): string {
  const roots = new Set([...files].flatMap((file) => PACKAGE_ROOT.exec(file)?.[0] ?? []));
  const notices = [...roots].map((root) => {
    const { name, license } = JSON.parse(readFileSync(join(root, 'package.json'), 'utf8')) as Record<string, string>;
    const texts = readdirSync(root)
      .filter((file) => /^licen[cs]e/i.test(file))
      .map((file) => readFileSync(join(root, file), 'utf8').replaceAll('\r', '').trim());
    return [`${name} (${license})`, ...texts].join('\n\n');
  });
  return `${[...new Set(notices)].sort().join('\n\n\n')}\n`;
}
