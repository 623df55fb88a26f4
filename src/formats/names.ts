/** A kind of name. `expects` completes the sentence "… must be". */
export interface NameFormat {
  test(text: string): boolean;
  expects: string;
}

export function nameFormat(pattern: RegExp, maxLength: number, expects: string): NameFormat {
  return { test: (text) => text.length <= maxLength && pattern.test(text), expects };
}

const LABEL = '[a-z0-9](?:[-a-z0-9]*[a-z0-9])?';
const WORD = /^[A-Za-z0-9](?:[-A-Za-z0-9_.]*[A-Za-z0-9])?$/;
const ENDS = 'starting and ending with a letter or digit';

export const dnsLabel = nameFormat(
  new RegExp(`^${LABEL}$`),
  63,
  `a DNS label: up to 63 lower-case letters, digits and "-", ${ENDS}`,
);

export const dns1035Label = nameFormat(
  /^[a-z](?:[-a-z0-9]*[a-z0-9])?$/,
  63,
  'a DNS label that starts with a letter: up to 63 lower-case letters, digits and "-", not ending with "-"',
);

export const dnsSubdomain = nameFormat(
  new RegExp(`^${LABEL}(?:\\.${LABEL})*$`),
  253,
  `a DNS name: up to 253 lower-case letters, digits, "-" and ".", each part ${ENDS}`,
);

export const labelValue: NameFormat = {
  test: (text) => text === '' || (text.length <= 63 && WORD.test(text)),
  expects: `a label value: up to 63 letters, digits, "-", "_" and ".", ${ENDS}`,
};

export const qualifiedName: NameFormat = {
  test(text) {
    const slash = text.indexOf('/');
    const name = text.slice(slash + 1);
    return name !== '' && labelValue.test(name) && (slash < 0 || dnsSubdomain.test(text.slice(0, slash)));
  },
  expects: `up to 63 letters, digits, "-", "_" and ".", ${ENDS}, after an optional DNS name and "/"`,
};

export const cIdentifier = nameFormat(
  /^[A-Za-z_][A-Za-z0-9_]*$/,
  Infinity,
  'letters, digits and "_", not starting with a digit',
);
