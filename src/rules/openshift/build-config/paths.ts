// The server tidies a path before it looks at it, and is not of one mind about what leaves a directory.
import { posix } from 'node:path';
import type { NameFormat } from '../../../formats/names.js';

function clean(path: string): string {
  return posix.normalize(path).replace(/(?<=.)\/$/, '');
}

export const notUpward: NameFormat = {
  test: (path) => !clean(path).startsWith('..'),
  expects: 'a path that does not start with ".."',
};

export const relativeDirectory: NameFormat = {
  test: (path) => !path.startsWith('/') && notUpward.test(path),
  expects: 'a relative path that does not start with ".."',
};

export const fileInSource: NameFormat = {
  test: (path) => !/^(?:\/|\.\.(?:\/|$))/.test(clean(path)),
  expects: 'a relative path that stays inside the source',
};

export const absolutePath: NameFormat = { test: (path) => path.startsWith('/'), expects: 'an absolute path' };

export const mountPath: NameFormat = {
  test: (path) => path.startsWith('/') && !path.includes(':'),
  expects: 'an absolute path without ":"',
};

export const fileName: NameFormat = {
  test: (path) => !/^\.?$|^\.\.|[/\\]/.test(clean(path).replace(/^\//, '')),
  expects: 'the name of a file, without a directory',
};
