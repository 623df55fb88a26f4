import type { Release } from '../../formats/release.js';
import { isUnknown, unknown } from '../../manifest/unknown.js';
import { settingId, type Flag, type Setting } from './settings.js';

/**
 * The values that the repository gives each setting, one for each place that configures Knative. An empty value is one
 * that is left unset there, and an unknown value is one that may have been set in some way that we cannot read.
 */
export type StatedSettings = ReadonlyMap<string, readonly string[]>;

/** `maybe` is a refusal under the default value, or in only some environments. */
export type Admitted = 'yes' | 'maybe' | 'no';

/** One release of Knative, and what is known of its config maps. */
export class Cluster {
  constructor(
    readonly release: Release,
    private readonly stated?: StatedSettings,
  ) {}

  fallback({ fallback, later }: Setting): string {
    return later && this.release.atLeast(later.since) ? later.fallback : fallback;
  }

  /** The values that it may have. Where nothing is known, that is the default. */
  values(setting: Setting): readonly string[] {
    const fallback = this.fallback(setting);
    const values = this.statedValues(setting)?.map((value) => (value === '' || isUnknown(value) ? fallback : value));
    return values ? [...new Set(values)] : [fallback];
  }

  /** Unknown where environments disagree. */
  value(setting: Setting): string {
    const [first = '', second] = this.values(setting);
    return second === undefined ? first : unknown(setting.key);
  }

  admits(setting: Setting, test: (value: string) => boolean): Admitted {
    const values = this.values(setting);
    if (values.every(test)) return 'yes';
    const certain = !this.release.atLeast(setting.since) || this.statedValues(setting)?.some(isUnknown) === false;
    return certain && !values.some(test) ? 'no' : 'maybe';
  }

  enables(flag: Flag): Admitted {
    const allowed = flag.allowedUntil && this.release.atMost(flag.allowedUntil) ? ['Allowed'] : [];
    const isAmong = (value: string, words: readonly string[]) =>
      words.some((word) => word.toLowerCase() === value.toLowerCase());
    return this.admits(flag, (value) => {
      // Knative passes over a word that it does not know, such as `true`.
      const meant = isAmong(value, [...flag.on, 'Allowed', 'Disabled']) ? value : this.fallback(flag);
      return isAmong(meant, [...flag.on, ...allowed]);
    });
  }

  private statedValues(setting: Setting): readonly string[] | undefined {
    return this.stated && this.release.atLeast(setting.since) ? this.stated.get(settingId(setting)) : undefined;
  }
}
