import { compareSemver, normaliseSemver, parseSemver, type Semver } from '../../../formats/semver.js';
import { fail } from '../errors.js';
import { Tagged } from '../values.js';
import { comparisons, scan, since, type Definition } from './overload.js';

const parse = (text: string, normalise = false) => parseSemver(normalise ? normaliseSemver(text) : text);
const isSemver = (text: string, normalise?: boolean) => parse(text, normalise) !== undefined;

export const semvers: Definition[] = since('1.33', [
  ['semver', 'string -> semver', semver, { cost: scan }],
  ['semver', 'string, bool -> semver', semver, { cost: scan }],
  ['isSemver', 'string -> bool', isSemver, { cost: scan }],
  ['isSemver', 'string, bool -> bool', isSemver, { cost: scan }],
  ...['.major', '.minor', '.patch'].map((name, index): Definition => [
    name,
    'semver -> int',
    ({ data }: Tagged<Semver>) => BigInt.asIntN(64, data.numbers[index] ?? 0n),
  ]),
  ...comparisons('semver', compareSemver),
]);

function semver(text: string, normalise?: boolean): Tagged<Semver> {
  const version = parse(text, normalise) ?? fail('a text is not a semantic version');
  return new Tagged('semver', version, [...version.numbers, ...version.prerelease].join('.'));
}
