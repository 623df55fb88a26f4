import { expect, test } from '@jest/globals';
import { Release } from '../../src/formats/release.js';

test.each([
  ['1.30', { from: '1.4' }, true],
  ['v1.34.3-eks-1', { from: '1.34', to: '1.34' }, true],
  ['1.35.0', { to: '1.34' }, false],
  ['0.2', { from: '0.2.3' }, true],
  ['0.2.2', { from: '0.2.3' }, false],
])('%s within %j is %j', (text, range, within) => expect(Release.parse(text).within(range)).toBe(within));

test.each(['1', 'latest', '1.x', ''])('%j is no release', (text) => expect(Release.parse(text)).toBeUndefined());
