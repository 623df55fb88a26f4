import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { execFileSync } from 'node:child_process';
import { posix } from 'node:path';
import picomatch from 'picomatch';
import { substitute, SubstitutionSyntaxError } from '../../src/formats/envsubst.js';
import { globMatcher } from '../../src/formats/glob.js';
import { isUnknown } from '../../src/manifest/unknown.js';
import { fill } from '../../src/sources/argocd/template.js';
import { editsBetween, linesOf } from '../../src/sources/locate/lines.js';
import { within } from '../../src/sources/render/snapshot.js';
import { describeWith } from '../support/tools.js';

const SEEDED = { seed: 6, numRuns: 500 };
const holds = (...parts) => fc.assert(fc.property(...parts), SEEDED);
const textOf = (pieces, limits) => fc.string({ unit: fc.constantFrom(...pieces), ...limits });

describe("Flux's substitution", () => {
  const noisy = textOf(['$', '{', '}', '${', 'A', ':', '-', '=', '/', '#', '%', '^', '\\', ' ', '1', '*', '[']);

  test('gives back any text whose dollars are doubled', () => {
    holds(noisy, (text) => substitute(text.split('$').join('$$'), () => 'x').text === text);
  });

  test('never reads a value as more syntax', () => {
    holds(noisy, (value) => substitute('<${A}>', () => value).text === `<${value}>`);
  });

  test('fails only with its own error', () => {
    holds(noisy, (text) => {
      try {
        return typeof substitute(text, () => 'value').text === 'string';
      } catch (error) {
        return error instanceof SubstitutionSyntaxError;
      }
    });
  });

  test.each(['${a.b}', '${a-b}', '${', '${a', '${}'])('refuses %s', (text) => {
    expect(() => substitute(text, () => 'x')).toThrow(SubstitutionSyntaxError);
  });

  test('names the unset variables that have no default', () => {
    expect(substitute('${A}${B:=b}${C^^}$D', () => undefined)).toEqual({ text: 'b$D', unset: ['A', 'C'] });
  });
});

describeWith(['bash'], 'substitution against bash', () => {
  test('gives the same text', () => {
    const word = textOf('abB.', { minLength: 1, maxLength: 2 });
    const glob = textOf('ab.*?', { minLength: 1, maxLength: 3 });
    const operation = fc.oneof(
      fc.constantFrom('', '^', '^^', ',', ',,'),
      fc.tuple(fc.constantFrom(':-', ':='), word).map((parts) => parts.join('')),
      fc.tuple(fc.constantFrom('#', '##', '%', '%%'), glob).map((parts) => parts.join('')),
      fc.tuple(fc.constantFrom('/', '//', '/#', '/%'), word, word).map(([how, old, fresh]) => `${how}${old}/${fresh}`),
      fc.tuple(fc.nat(8), fc.nat(8)).map(([from, length]) => `:${from}:${length}`),
    );
    const cases = fc.sample(
      fc.tuple(
        textOf('abB.', { maxLength: 7 }),
        operation.map((rest) => `\${V${rest}}`),
      ),
      SEEDED,
    );
    const script = cases.map(([value, text]) => `V='${value}'; echo "${text}"`).join('\n');
    const printed = execFileSync('bash', { input: script, encoding: 'utf8' }).split('\n');
    expect(cases.map(([value, text]) => [value, text, substitute(text, () => value).text])).toEqual(
      cases.map((one, n) => [...one, printed[n]]),
    );
  });
});

describe('a glob', () => {
  test('matches as picomatch does, where their dialects agree', () => {
    const pathOf = (segment) => fc.array(segment, { minLength: 1, maxLength: 3 }).map((parts) => parts.join('/'));
    const segment = fc.constantFrom('a', 'b', '*', 'a*', '*b', '?', '[ab]', '{a,bb}', '**/a');
    const name = textOf('ab', { minLength: 1, maxLength: 2 });
    holds(
      pathOf(segment),
      pathOf(name),
      (glob, path) => globMatcher(glob, { braces: true })(path) === picomatch(glob)(path),
    );
  });

  test('never throws', () => {
    holds(textOf('a*?[]{},\\!^-/('), (glob) => typeof globMatcher(glob, { braces: true })('a/a') === 'boolean');
  });
});

describe("an ApplicationSet's template", () => {
  const parameters = { site: 'North_1', path: { segments: ['apps', 'cart'] } };

  test.each([
    ['{{ .site | lower | replace "_" "-" }}', 'north-1'],
    ['{{ normalize .site }}', 'north-1'],
    ['a {{- index .path.segments 1 -}} b', 'acartb'],
    ['{{ printf "%s/%s" (upper .site) "x" }}', 'NORTH_1/x'],
    ['{{ .absent | default "south" }}', 'south'],
    ['{{ dig "site" "south" . }} {{ dig "path" "absent" "south" . }}', 'North_1 south'],
  ])('%s gives %s', (template, text) => expect(fill(template, parameters, true)).toBe(text));

  test.each(['{{ .absent }}', '{{ sha1sum .site }}', '{{ if .site }}a{{ end }}'])('%s is unknown', (template) => {
    expect(isUnknown(fill(template, parameters, true))).toBe(true);
  });

  test('puts in any value as it is, and never throws', () => {
    const noisy = textOf(['{{', '}}', '.site', '(', ')', '|', '"', ' ', 'index', 'default', '$&', '-']);
    holds(noisy, fc.boolean(), (text, isGo) => {
      expect(fill(isGo ? '<{{ .site }}>' : '<{{site}}>', { site: text }, isGo)).toBe(`<${text}>`);
      expect(typeof fill(text, parameters, isGo)).toBe('string');
    });
  });
});

test('a path is joined exactly where it stays in the repository', () => {
  const path = fc.array(fc.constantFrom('..', '.', 'a', '..a')).map((parts) => parts.join('/'));
  holds(path, (text) => {
    const resolved = posix.resolve('/repository/app', text);
    const inside = /^\/repository(?:\/(.*))?$/.exec(resolved);
    expect(within('app', text)).toBe(inside ? (inside[1] ?? '') : undefined);
  });
});

test('an edit is found on the line that was inserted', () => {
  const line = fc.constantFrom('a: 1', '  b: 2', '  - c', '# note', '', '---');
  holds(fc.array(line), fc.array(line), (above, below) => {
    const [old, now] = [
      [...above, ...below],
      [...above, 'new: line', ...below],
    ].map((lines) => linesOf('file', lines.join('\n')));
    expect(editsBetween(old, now)).toMatchObject([
      { line: { number: above.length + 1, value: 'line' }, removed: false },
    ]);
  });
});
