import type { Rule } from '../rules/rule.js';

/** A rule's documentation in Markdown, for `docs/rules` and `preapply explain`. */
export function formatRulePage(rule: Rule): string {
  const { id, kinds, severity, consequence, remedy, docs } = rule;
  const { base, head, files = {} } = docs.example;
  const facts = [
    `- Severity: ${severity}`,
    ...(kinds.length > 0 ? [`- Kinds: ${kinds === '*' ? 'all' : kinds.join(', ')}`] : []),
    ...(rule.releases ? [`- Releases: ${describeReleases(rule)}`] : []),
  ];
  const listing = (title: string, text: string) => `${title}\n\n\`\`\`yaml\n${text.trimEnd()}\n\`\`\``;
  const parts = [
    `# ${id}`,
    docs.summary,
    facts.join('\n'),
    docs.why.trim(),
    '## Example',
    ...Object.entries(files).map(([name, text]) => listing(`With \`${name}\`:`, text)),
    ...(base === undefined ? [] : [listing('On the base:', base)]),
    head.trim() === ''
      ? 'The change deletes it.'
      : listing(base === undefined ? 'The change adds:' : 'After the change:', head),
    consequence,
    '## Ways out',
    [
      `- ${remedy}`,
      '- Accept one finding with `# preapply-allow: REASON` on or above the field.',
      `- Set \`${id}\` to another severity, or to \`off\`, under \`rules\` in \`.preapply.yaml\`.`,
    ].join('\n'),
  ];
  return `${parts.join('\n\n')}\n`;
}

export function describeReleases({ releases }: Rule): string {
  if (!releases) return 'all';
  const { system, from, to } = releases;
  return `${system} ${from && to ? `${from} to ${to}` : from ? `${from} and later` : `up to ${to}`}`;
}
