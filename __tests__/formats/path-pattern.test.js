import { expect, test } from '@jest/globals';
import fc from 'fast-check';
import { EVERY, parsePathPattern } from '../../src/formats/path-pattern.js';

test.each([
  ['spec.containers[*].image', ['spec', 'containers', EVERY, 'image']],
  ['.data.*', ['data', EVERY]],
  ['a[0]["b.c"][\'*\']', ['a', 0, 'b.c', '*']],
  ...['', '.', 'a.', 'a..b', 'a b', 'a[', 'a[]', 'a[b]', 'a[-1]', 'a*', 'a[0]b'].map((text) => [text, undefined]),
])('%j', (text, pattern) => expect(parsePathPattern(text)).toEqual(pattern));

test('any steps are read back, however each is spelt', () => {
  const spelt = fc.oneof(
    fc.stringMatching(/^[-\w/]+$/).map((name) => [name, `.${name}`]),
    fc.stringMatching(/^[^']*$/).map((name) => [name, `['${name}']`]),
    fc.stringMatching(/^[^"]*$/).map((name) => [name, `["${name}"]`]),
    fc.nat().map((index) => [index, `[${index}]`]),
    fc.constantFrom([EVERY, '.*'], [EVERY, '[*]']),
  );
  const property = fc.property(fc.array(spelt, { minLength: 1 }), (steps) => {
    expect(parsePathPattern(steps.map(([, text]) => text).join(''))).toEqual(steps.map(([step]) => step));
  });
  fc.assert(property, { seed: 1 });
});

test('text that is left over is never dropped', () => {
  const property = fc.property(fc.string({ unit: fc.constantFrom('a', '.', '[', ']', '*', '0', ' ') }), (text) => {
    const pattern = parsePathPattern(text);
    const letters = (steps) =>
      steps
        .filter((step) => typeof step === 'string')
        .join('')
        .replace(/[^a]/g, '');
    if (pattern) expect(letters(pattern)).toBe(letters([text]));
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
});
