// The Docker distribution grammar for `registry/repository:tag@digest`.
import type { NameFormat } from './names.js';

export interface ImageReference {
  /** The registry, if any, and the repository. */
  name: string;
  tag: string;
  digest: string;
}

const HOST_PART = '[a-zA-Z0-9]+(?:-+[a-zA-Z0-9]+)*';
const PATH_PART = '[a-z0-9]+(?:(?:[._]|__|-+)[a-z0-9]+)*';
const NAME = `(?:${HOST_PART}(?:\\.${HOST_PART})*(?::\\d+)?/)?${PATH_PART}(?:/${PATH_PART})*`;
const DIGEST = 'sha256:[0-9a-fA-F]{64}|sha384:[0-9a-fA-F]{96}|sha512:[0-9a-fA-F]{128}';
const REFERENCE = new RegExp(`^(${NAME})(?::(\\w[\\w.-]{0,127}))?(?:@(${DIGEST}))?$`);
const LONGEST_NAME = 255;

export function parseImageReference(text: string): ImageReference | undefined {
  const [, name, tag = '', digest = ''] = REFERENCE.exec(text) ?? [];
  return name === undefined || name.length > LONGEST_NAME ? undefined : { name, tag, digest };
}

export const imageReference: NameFormat = {
  test: (text) => parseImageReference(text) !== undefined,
  expects: 'an image such as "registry.example.com/team/app:1.0", with its repository in lower case',
};
