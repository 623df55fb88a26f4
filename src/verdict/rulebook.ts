import { memoize } from '../collections.js';
import type { Config } from '../config/config.js';
import { pathMatcher, type PathMatcher } from '../config/globs.js';
import { didYouMean } from '../formats/wording.js';
import type { FieldPath } from '../manifest/field.js';
import { allRules } from '../rules/index.js';
import type { Rule } from '../rules/rule.js';

type Settings = Config['rules'];

/** The rules of one run, and how the configuration sets them. */
export class Rulebook {
  private readonly byId: Map<string, Rule>;

  private constructor(
    readonly rules: readonly Rule[],
    private readonly layers: readonly { matches: PathMatcher; rules: Settings }[],
  ) {
    this.byId = new Map(rules.map((rule) => [rule.id, rule]));
  }

  static async load(config: Config): Promise<Rulebook> {
    const custom =
      config.customRules.length > 0 ? await (await import('../rules/custom/index.js')).loadCustomRules(config) : [];
    const rules = [...allRules, ...custom];
    refuseUnknownIds(config, config.rules, ['rules'], rules);
    const layers = [{ matches: (() => true) as PathMatcher, rules: config.rules }];
    for (const [index, override] of config.overrides.entries()) {
      refuseUnknownIds(config, override.rules, ['overrides', index, 'rules'], rules);
      layers.push({ matches: await pathMatcher(override.paths), rules: override.rules });
    }
    return new Rulebook(rules, layers);
  }

  /** The rules for a kind, ready to run. */
  readonly forKind = memoize(async (groupKind: string): Promise<readonly Rule[]> => {
    const rules = this.rules.filter(({ kinds }) => kinds === '*' || kinds.includes(groupKind));
    await Promise.all(rules.flatMap((rule) => rule.prepare?.() ?? []));
    return rules;
  });

  get(id: string): Rule {
    const rule = this.byId.get(id);
    if (!rule) throw new Error(`no rule has the id ${id}`);
    return rule;
  }

  /** A later layer wins, and within one the most specific id. */
  setting(id: string, file: string): Settings[string] | undefined {
    for (const { matches, rules } of this.layers.toReversed()) {
      const patterns = Object.keys(rules).filter((pattern) => covers(pattern, id));
      const best = patterns.includes(id) ? id : patterns.sort((a, b) => b.length - a.length)[0];
      if (best !== undefined && matches(file)) return rules[best];
    }
    return undefined;
  }
}

function covers(pattern: string, id: string): boolean {
  return pattern.endsWith('*') ? id.startsWith(pattern.slice(0, -1)) : pattern === id;
}

function refuseUnknownIds(config: Config, settings: Settings, path: FieldPath, rules: readonly Rule[]): void {
  for (const pattern of Object.keys(settings)) {
    if (!rules.some(({ id }) => covers(pattern, id)))
      config.refuse([...path, pattern], `names no rule; ${suggestRule(pattern, rules)}`);
  }
}

/** Ends a sentence about an id that no rule has. */
export function suggestRule(wrongId: string, rules: readonly Rule[]): string {
  const ids = rules.map(({ id }) => id);
  const meant = ids.find((id) => id.endsWith(`/${wrongId}`)) ?? didYouMean(wrongId, ids);
  return meant ? `did you mean "${meant}"?` : '"preapply rules" lists them.';
}
