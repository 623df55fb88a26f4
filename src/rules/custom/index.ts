import type { Config, CustomRuleSetting } from '../../config/config.js';
import { dnsLabel } from '../../formats/names.js';
import { didYouMean } from '../../formats/wording.js';
import type { FieldPath } from '../../manifest/field.js';
import { builtInApis } from '../../schema/kubernetes/apis.js';
import { namesKind } from '../../config/kinds.js';
import { createRule, type Rule } from '../rule.js';
import { immutableCheck } from './immutable.js';
import type { Source } from './source.js';

const KIND = /^(?:[a-z0-9.-]+\.[a-z0-9-]+\/|[a-z]+\/)?[A-Z][-A-Za-z0-9]*$/;

/** The team's own rules. A mistake in one ends the run. */
export async function loadCustomRules(config: Config): Promise<readonly Rule[]> {
  const rules: Rule[] = [];
  for (const [index, setting] of config.customRules.entries()) {
    const refuse = (path: FieldPath, reason: string) => config.refuse(['custom-rules', index, ...path], reason);
    const rule = await ruleOf({ setting, refuse });
    if (rules.some(({ id }) => id === rule.id)) refuse(['name'], 'is that of an earlier rule; give each its own');
    rules.push(rule);
  }
  return rules;
}

async function ruleOf(source: Source): Promise<Rule> {
  const { name, kinds, immutable, expression, path, message, severity = 'error' } = source.setting;
  if (!dnsLabel.test(name)) source.refuse(['name'], `must be ${dnsLabel.expects}`);
  checkKinds(source);
  if ((immutable === undefined) === (expression === undefined))
    source.refuse([], 'needs either immutable or expression');
  if (immutable && path !== undefined) source.refuse(['path'], 'goes only with expression; remove it');
  const check = immutable ? immutableCheck(source) : (await import('./expression.js')).expressionCheck(source);
  return createRule({
    id: `custom/${name}`,
    kinds: '*',
    severity,
    consequence: sentence(message) ?? `The rule ${name} of this repository does not allow that.`,
    remedy: immutable ? 'Keep the old value.' : 'Change the object so that the rule holds.',
    docs: { summary: summaryOf(source.setting), why: 'It is defined in the configuration.', example: { head: '' } },
    check(change, report) {
      if (namesKind(kinds, change.id)) check(change, report);
    },
  });
}

/** A misspelt kind would make a rule that never runs. */
function checkKinds(source: Source): void {
  const { kinds } = source.setting;
  if (kinds.length === 0) source.refuse(['kinds'], 'must name a kind');
  for (const [index, named] of kinds.entries()) {
    if (!KIND.test(named))
      source.refuse(
        ['kinds', index],
        'must be a kind such as Deployment, or a group and a kind such as apps/Deployment',
      );
    if (named.includes('.') || builtInApis().some((api) => namesKind([named], api))) continue;
    const meant = didYouMean(named.replace(/.*\//, ''), [...new Set(builtInApis().map(({ kind }) => kind))]);
    // A CRD's group has a dot.
    if (meant || named.includes('/')) {
      const remedy = `${meant ? `write ${meant}, or ` : ''}name a custom kind with its group, as in example.com/Widget`;
      source.refuse(['kinds', index], `is not a kind of Kubernetes; ${remedy}`);
    }
  }
}

function sentence(message: string | undefined): string | undefined {
  const text = message?.trim().replace(/\s+/g, ' ');
  return text ? text.replace(/(?<![.!?])$/, '.') : undefined;
}

function summaryOf({ message, immutable, expression }: CustomRuleSetting): string {
  return (
    sentence(message) ?? (immutable ? `These do not change: ${immutable.join(', ')}.` : `This holds: ${expression}`)
  );
}
