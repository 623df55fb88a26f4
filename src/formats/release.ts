/** A release of Kubernetes or of a system on it. One given without a patch number stands for its newest patch. */
export class Release {
  private constructor(
    readonly major: number,
    readonly minor: number,
    readonly patch: number,
  ) {}

  /** Reads `1.34`, `v1.34.3` or `1.34.3-eks-1`. */
  static parse(text: string): Release | undefined {
    const match = /^v?(\d+)\.(\d+)(?:\.(\d+))?(?:[-+].*)?$/.exec(text);
    return match ? new Release(Number(match[1]), Number(match[2]), Number(match[3] ?? Infinity)) : undefined;
  }

  /** For releases that are written in our own source. */
  static of(text: string): Release {
    let release = known.get(text);
    if (!release) {
      release = Release.parse(text);
      if (!release) throw new Error(`"${text}" is not a release`);
      known.set(text, release);
    }
    return release;
  }

  atLeast(text: string): boolean {
    return this.compare(Release.of(text)) >= 0;
  }

  atMost(text: string): boolean {
    return this.compare(Release.of(text)) <= 0;
  }

  /** Both ends are included. */
  within({ from, to }: ReleaseRange): boolean {
    return (from === undefined || this.atLeast(from)) && (to === undefined || this.atMost(to));
  }

  toString(): string {
    return `${this.major}.${this.minor}`;
  }

  private compare(bound: Release): number {
    return (
      this.major - bound.major || this.minor - bound.minor || (bound.patch < Infinity ? this.patch - bound.patch : 0)
    );
  }
}

const known = new Map<string, Release>();

export interface ReleaseRange {
  from?: string;
  to?: string;
}

export const NEWEST = { kubernetes: '1.34', knative: '1.23', 'argo-rollouts': '1.9', openshift: '4.22' } as const;

export type System = keyof typeof NEWEST;
export type Releases = Readonly<Record<System, Release>>;

const OLDEST_KUBERNETES = '1.29';

/** Says which of the stated releases lie outside those that we know, and how they are checked. */
export function notesOnReleases(stated: Partial<Releases>): string[] {
  return Object.entries(stated).flatMap(([system, release]) => {
    const lead = `versions.${system} is ${String(release)},`;
    const newest = NEWEST[system as System];
    if (!release.atMost(newest))
      return `${lead} newer than this preapply knows. It is checked as ${newest}, and an unknown field is only a warning.`;
    if (system === 'kubernetes' && !release.atLeast(OLDEST_KUBERNETES))
      return `${lead} older than this preapply knows. Fields are checked as in ${OLDEST_KUBERNETES}.`;
    return [];
  });
}
