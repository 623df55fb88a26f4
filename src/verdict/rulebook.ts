import { memoize } from '../collections.js';
import type { Config } from '../config/config.js';
import { pathMatcher, type PathMatcher } from '../config/globs.js';
import { ADD_ONS, addOnOf, type AddOn } from '../formats/add-ons.js';
import { didYouMean } from '../formats/wording.js';
import type { FieldPath } from '../manifest/field.js';
import type { Rule } from '../rules/rule.js';
import { ADD_ON_RULES, commonRules } from '../rules/sets.js';

type Settings = Config['rules'];

/** The rules of one run, and how the configuration sets them. */
export class Rulebook {
  /** The common ones, the team's, and those of the add-ons that the run has met. */
  readonly rules: Rule[] = [...commonRules];
  private readonly layers: { matches: PathMatcher; rules: Settings }[] = [];

  static async load(config: Config): Promise<Rulebook> {
    const rulebook = new Rulebook();
    if (config.customRules.length > 0)
      rulebook.rules.push(...(await (await import('../rules/custom/index.js')).loadCustomRules(config)));
    await rulebook.addLayer(config, ['rules'], config.rules, () => true);
    for (const [index, { rules, paths }] of config.overrides.entries())
      await rulebook.addLayer(config, ['overrides', index, 'rules'], rules, await pathMatcher(paths));
    return rulebook;
  }

  private async addLayer(config: Config, path: FieldPath, rules: Settings, matches: PathMatcher): Promise<void> {
    for (const pattern of Object.keys(rules)) {
      const isKnown = () => this.rules.some(({ id }) => covers(pattern, id));
      if (!isKnown()) await Promise.all(ADD_ONS.map(this.include));
      if (!isKnown()) config.refuse([...path, pattern], `names no rule; ${suggestRule(pattern, this.rules)}`);
    }
    this.layers.push({ matches, rules });
  }

  readonly include = memoize(async (addOn: AddOn): Promise<void> => {
    this.rules.push(...(await ADD_ON_RULES[addOn]()));
  });

  /** The rules for a kind, ready to run. */
  readonly forKind = memoize(async (groupKind: string): Promise<readonly Rule[]> => {
    const addOn = addOnOf(groupKind);
    if (addOn) await this.include(addOn);
    const rules = this.rules.filter(
      (rule) => ('check' in rule || 'checkDeletion' in rule) && (rule.kinds === '*' || rule.kinds.includes(groupKind)),
    );
    await Promise.all(rules.flatMap((rule) => rule.prepare?.() ?? []));
    return rules;
  });

  get(id: string): Rule {
    const rule = this.rules.find((candidate) => candidate.id === id);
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

/** Ends a sentence about an id that no rule has. */
export function suggestRule(wrongId: string, rules: readonly Rule[]): string {
  const ids = rules.map(({ id }) => id);
  const meant = ids.find((id) => id.endsWith(`/${wrongId}`)) ?? didYouMean(wrongId, ids);
  return meant ? `did you mean "${meant}"?` : '"preapply rules" lists them.';
}
