import { expect, test } from '@jest/globals';
import { LineIndex } from '../../src/manifest/text.js';
import { waiversCovering } from '../../src/manifest/waivers.js';

const W = '# preapply-allow: known';

// The field at fault is the one named `here`.
test.each([
  ['on the line', `a:\n  here: 1 ${W}`, true],
  ['above the line', `a:\n  ${W}\n  # More.\n  here: 1`, true],
  ['on a parent', `a: ${W}\n  b: 1\n  c:\n    here: 1`, true],
  ['above a parent', `${W}\na:\n  - b: 1\n    c:\n      here: 1`, true],
  ['above its list item', `a:\n${W}\n- b: 1\n  here: 1`, true],
  ['on the key of an unindented list', `a: ${W}\n- b: 1\n- here: 1`, true],
  ['with CRLF', `a:\r\n  here: 1 ${W}\r\n`, true],
  ['on a sibling', `a:\n  b: 1 ${W}\n  here: 1`, false],
  ['above a sibling', `a:\n  ${W}\n  b: 1\n  here: 1`, false],
  ['on the first key of its item', `a:\n  - b: 1 ${W}\n    here: 1`, false],
  ['above another item', `a:\n  ${W}\n  - b: 1\n  - here: 1`, false],
  ['above a blank line', `a:\n  ${W}\n\n  here: 1`, false],
  ['below the line', `here: 1\n${W}`, false],
  ['in the document before', `${W}\n---\nhere: 1`, false],
  ['in quotes', `here: "a ${W}"`, false],
  ['at the end of a block of text', `a: |\n  ${W}\nhere: 1`, false],
  ['with no reason', 'here: 1 # preapply-allow:', false],
])('a waiver %s', (_, text, covers) => {
  const line = text.split('\n').findIndex((one) => one.includes('here')) + 1;
  expect(waiversCovering(new LineIndex(text), line)).toEqual(covers ? ['known'] : []);
});
