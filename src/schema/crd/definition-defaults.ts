import { isObject } from '../../manifest/json.js';
import type { Defaults } from '../defaults.js';

export const definitionDefaults: Defaults = {
  byType: {
    'apiextensions.v1.CustomResourceDefinitionSpec'(spec) {
      spec.conversion ??= { strategy: 'None' };
      const { names } = spec;
      if (!isObject(names) || typeof names.kind !== 'string') return;
      names.singular ||= names.kind.toLowerCase();
      names.listKind ||= `${names.kind}List`;
    },
    'apiextensions.v1.ServiceReference'(service) {
      service.port ??= 443;
    },
  },
};
