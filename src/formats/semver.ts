export interface Semver {
  /** Major, minor and patch. */
  numbers: bigint[];
  prerelease: (bigint | string)[];
}

const NUMBER = '(0|[1-9]\\d*)';
const PARTS = '([-\\dA-Za-z]+(?:\\.[-\\dA-Za-z]+)*)';
const SEMVER = new RegExp(`^${NUMBER}\\.${NUMBER}\\.${NUMBER}(?:-${PARTS})?(?:\\+${PARTS})?$`);

/** Strictly by Semantic Versioning 2.0. */
export function parseSemver(text: string): Semver | undefined {
  const match = SEMVER.exec(text);
  const parts = match?.[4]?.split('.') ?? [];
  if (!match || parts.some((part) => /^0\d+$/.test(part))) return undefined;
  const numbers = match.slice(1, 4).map(BigInt);
  const prerelease = parts.map((part) => (/^\d+$/.test(part) ? BigInt(part) : part));
  const fits = [...numbers, ...prerelease].every((part) => typeof part === 'string' || part < 2n ** 64n);
  return fits ? { numbers, prerelease } : undefined;
}

/** Drops a leading `v` and leading zeros, and fills in an absent minor or patch number. */
export function normaliseSemver(text: string): string {
  const parts = text.replace(/^v/, '').split('.');
  if (parts.length < 3 && /[-+]/.test(parts.at(-1) ?? '')) return text;
  const numbers = parts.slice(0, 3).map((part) => part.replace(/^0+(?=\d)/, '').replace(/^(?=\D.)/, '0'));
  return [...numbers, ...parts.slice(3), ...Array<string>(3 - numbers.length).fill('0')].join('.');
}

export function compareSemver(a: Semver, b: Semver): number {
  // A release comes after its pre-releases.
  const released = Number(a.prerelease.length === 0) - Number(b.prerelease.length === 0);
  return compareParts(a.numbers, b.numbers) || released || compareParts(a.prerelease, b.prerelease);
}

function compareParts(a: (bigint | string)[], b: (bigint | string)[]): number {
  const index = a.findIndex((part, i) => part !== b[i]);
  const [x, y] = [a[index], b[index]];
  if (x === undefined || y === undefined) return Math.sign(a.length - b.length);
  if (typeof x !== typeof y) return typeof x === 'string' ? 1 : -1;
  return x < y ? -1 : 1;
}
