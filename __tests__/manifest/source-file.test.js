import { describe, expect, test } from '@jest/globals';
import fc from 'fast-check';
import { dump } from 'js-yaml';
import { Field } from '../../src/manifest/field.js';
import { LIMITS } from '../../src/manifest/limits.js';
import { SourceFile } from '../../src/manifest/source-file.js';

const read = (content) => new SourceFile('a.yaml', content);
const valuesOf = (content) => read(content).documents.map(({ value }) => value);

const text = fc.oneof(fc.string(), fc.constantFrom('yes', 'n', '0o7', '1e3', '~', '- a', 'a: b', '---', 'é\nü', '#'));
const { map } = fc.letrec((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    text,
    fc.integer(),
    fc.boolean(),
    tie('map'),
    fc.array(tie('value'), { maxLength: 3 }),
  ),
  map: fc.dictionary(fc.stringMatching(/^k[a-z./-]{1,6}$/), tie('value'), {
    minKeys: 1,
    maxKeys: 4,
    noNullPrototype: true,
  }),
}));
const styles = fc.record({
  indent: fc.constantFrom(2, 4),
  flowLevel: fc.constantFrom(-1, 1, 2),
  lineWidth: fc.constant(-1),
});

function leavesOf(field) {
  const members = [...field.items, ...field.entries];
  return typeof field.value === 'object' ? members.flatMap(leavesOf) : [field];
}

describe('values', () => {
  test.each([
    ['yes', true],
    ['On', true],
    ['N', false],
    ['yEs', 'yEs'],
    ['"yes"', 'yes'],
    ['~', null],
    ['0777', 511],
    ['0o17', 15],
    ['0x1F', 31],
    ['-0b11', -3],
    ['089', 89],
    ['1_000', 1000],
    ['1e3', 1000],
    ['1.10', 1.1],
    ['1.2.3', '1.2.3'],
    ['12:30', '12:30'],
    ['2024-01-01', '2024-01-01'],
    ['!!str 12', '12'],
    ['!!int "12"', 12],
    ['!!binary aGk=', 'hi'],
    ['!Ref name', 'name'],
    ['"a\nb"', 'a b'],
    ['[a,\nb]', ['a', 'b']],
    ['"a"#note', 'a'],
  ])('%j is read as %j', (written, value) => expect(valuesOf(`key: ${written}\n`)).toEqual([{ key: value }]));

  test('keys become text', () => expect(valuesOf('on: 1\n0x10: 2\n')).toEqual([{ true: 1, 16: 2 }]));

  test('a merge overrides the keys before it, and the first of several maps wins', () => {
    const [{ merged }] = valuesOf('a: &a {x: 1, z: 1}\nb: &b {x: 2, w: 2}\nmerged:\n  w: 0\n  <<: [*a, *b]\n  z: 3\n');
    expect(merged).toEqual({ x: 1, w: 2, z: 3 });
  });

  test('the last of two keys wins, and is noted', () => {
    const [document] = read('a:\n  - b: 1\n    b: 2\n').documents;
    expect([document.value, document.duplicateKeys]).toEqual([{ a: [{ b: 2 }] }, [['a', 0, 'b']]]);
  });

  test('__proto__ is a key like any other', () => {
    const [value] = valuesOf('__proto__: {polluted: true}\n');
    expect([Object.keys(value), value.polluted, {}.polluted]).toEqual([['__proto__'], undefined, undefined]);
  });

  test('empty documents are left out', () => {
    expect(valuesOf('---\n# none\n---\na: 1\n--- # next\n\n---\nb: 2\n...\n')).toEqual([{ a: 1 }, { b: 2 }]);
  });

  test('JSON objects may follow one another', () => {
    expect(valuesOf('{"a": "}"} {"b": {"c": 1}}\n')).toEqual([{ a: '}' }, { b: { c: 1 } }]);
  });

  test('what is written as YAML or JSON is read back, however the file is saved', () => {
    const saves = fc.constantFrom(
      (yaml) => Buffer.from(yaml),
      (yaml) => Buffer.from(yaml.replaceAll('\n', '\r')),
      (yaml) => Buffer.from(`\ufeff${yaml.replaceAll('\n', '\r\n')}`),
      (yaml) => Buffer.from(`\ufeff${yaml}`, 'utf16le'),
      (yaml) => Buffer.from(`\ufeff${yaml}`, 'utf16le').swap16(),
    );
    const property = fc.property(
      fc.array(map, { minLength: 1, maxLength: 3 }),
      styles,
      saves,
      (values, style, save) => {
        expect(valuesOf(save(values.map((value) => dump(value, style)).join('---\n')))).toEqual(values);
        expect(valuesOf(save(values.map((value) => JSON.stringify(value, null, style.indent)).join('\n')))).toEqual(
          values,
        );
      },
    );
    fc.assert(property, { seed: 1, numRuns: 100 });
  });
});

describe('places', () => {
  test('the span of every leaf holds its value', () => {
    const property = fc.property(map, map, styles, fc.constantFrom('\n', '\r\n'), (first, value, style, ending) => {
      const file = read(`${dump(first)}---\n# A comment.\n${dump(value, style)}`.replaceAll('\n', ending));
      for (const leaf of leavesOf(new Field(value)).filter((field) => !field.string.includes('\n'))) {
        const { line, value: span } = file.documents[1].locate(leaf.path);
        expect(valuesOf(`v: ${file.lines.line(line).slice(span.start - 1, span.end - 1)}`)).toEqual([
          { v: leaf.value },
        ]);
      }
    });
    fc.assert(property, { seed: 2, numRuns: 100 });
  });

  const sample = 'base: &base\n  port: 80\nspec:\n  <<: *base\n  items:\n  - name: a\n    text: |\n      long\n';
  test.each([
    ['an absent field is at its parent', ['spec', 'absent', 'deeper'], 3, 1],
    ['a merged field is at its anchor', ['spec', 'port'], 2, 9],
    ['an item is at its first key', ['spec', 'items', 0], 6, 5],
    ['a block of text is at its key', ['spec', 'items', 0, 'text'], 7, 5],
  ])('%s', (_, path, line, column) => expect(read(sample).documents[0].locate(path)).toMatchObject({ line, column }));
});

describe('failures', () => {
  const doubling = Array.from({ length: 40 }, (_, i) => `a${i + 1}: &a${i + 1} [*a${i}, *a${i}]\n`).join('');
  test.each([
    ['a colon in a plain value', 'a: 1\nb: c: d\n', 2, 'without quotes', false],
    ['a no-break space', 'a:\u00a01\nb: 2\n', 1, 'no-break space', false],
    ['a template', 'a: 1\nb: {{ name }}\n', 2, 'unrendered', false],
    ['an open quote', 'a: "one\nb: 2\n', 2, 'not closed', false],
    ['a cyclic alias', 'a: &a\n  b: *a\n', 2, 'no finished anchor', false],
    ['an alias of another document', 'a: &a 1\n---\nb: *a\n', 3, 'no finished anchor', false],
    ['text after a separator', 'a: 1\n--- b: 2\n', 2, 'only a comment', false],
    ['infinity', 'a: .inf\n', 1, 'infinite', false],
    ['binary content', Buffer.from([0x61, 0x0a, 0, 1]), 2, 'binary', false],
    ['deep nesting', `a: ${'['.repeat(100_000)}`, 1, 'nested more than', true],
    ['doubling aliases', `a0: &a0 x\n${doubling}`, 19, 'aliases expand', true],
    ['too many items', `a: [${'1,'.repeat(LIMITS.documentItems + 1)}]`, 1, 'lines and list items', true],
  ])('%s', (_, content, line, reason, overLimit) => {
    const { failure, documents } = read(content);
    expect(failure).toMatchObject({ at: { line }, reason: expect.stringContaining(reason), overLimit });
    expect(documents).toEqual([]);
  });

  test.each(['a:\n  - b\n\t\nc: 1\n', 'a: "x\\/y"\n', 'a: [http://x?y]\n'])('only kubectl refuses %j', (content) => {
    const { failure, kubectlRefusal, documents } = read(content);
    expect([failure, kubectlRefusal === undefined, documents.length]).toEqual([undefined, false, 1]);
  });

  test('any text gives documents or a failure on one of its lines, which does not quote it', () => {
    const piece = fc.constantFrom(...'\n\n  \t:-[]{},"\'#&*!|>?%\\', ': ', '- ', '---', '<<', 'hunter2', '&a ', '*a');
    const property = fc.property(fc.string({ unit: piece, maxLength: 30 }), (content) => {
      const { failure, documents } = read(content);
      const lines = [failure?.at ?? [], documents.map((document) => document.locate(['hunter2', 0]))].flat();
      for (const { line } of lines) expect(line).toBeLessThanOrEqual(content.split('\n').length);
      expect(failure?.reason ?? '').not.toContain('hunter2');
    });
    fc.assert(property, { seed: 3, numRuns: 1500 });
  });
});
