import {
  dns1035Label,
  dnsLabel,
  dnsSubdomain,
  labelValue,
  qualifiedName,
  type NameFormat,
} from '../../../formats/names.js';
import { openApiFormat } from '../../../formats/openapi-formats.js';
import { Optional, Tagged } from '../values.js';
import { scan, since, type Definition } from './overload.js';

/** The start of a generated name may end in a hyphen. */
function prefixOf(format: NameFormat): NameFormat {
  return { ...format, test: (text) => format.test(text.replace(/.-$/s, 'a')) };
}

const FORMATS = new Map(
  Object.entries({
    dns1123Label: dnsLabel,
    dns1123Subdomain: dnsSubdomain,
    dns1035Label,
    dns1123LabelPrefix: prefixOf(dnsLabel),
    dns1123SubdomainPrefix: prefixOf(dnsSubdomain),
    dns1035LabelPrefix: prefixOf(dns1035Label),
    qualifiedName,
    labelValue,
    ...Object.fromEntries(['uri', 'uuid', 'byte', 'date', 'datetime'].map((name) => [name, openApiFormat(name)])),
  }).map(([name, format]) => [name, new Tagged('format', format)]),
);

export const formats: Definition[] = since('1.31', [
  ...[...FORMATS].map(([name, format]): Definition => [`format.${name}`, '-> format', () => format]),
  ['format.named', 'string -> optional<format>', (name: string) => new Optional(FORMATS.get(name))],
  ['.validate', 'format, string -> optional<list<string>>', validate, { cost: (_, size) => 32 * scan(size) }],
]);

function validate({ data: format }: Tagged<NameFormat>, text: string): Optional {
  return new Optional(format.test(text) ? undefined : [`must be ${format.expects}`]);
}
