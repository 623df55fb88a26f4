import type { Rule } from '../../rule.js';
import { deprecatedApi, removedApi, unknownApi } from './apis.js';
import { lastAppliedSize, listKeys, lostListItem, managedFields, unmergeableList } from './apply-modes.js';
import { truncatedNumber, unknownField, wrongFormat, wrongType } from './fields.js';

export const structureRules: readonly Rule[] = [
  unknownField,
  wrongType,
  wrongFormat,
  truncatedNumber,
  removedApi,
  deprecatedApi,
  unknownApi,
  listKeys,
  managedFields,
  unmergeableList,
  lostListItem,
  lastAppliedSize,
];
