// The library parses. Typing and evaluation are ours, as Kubernetes' dialect rests on the schema: lists that compare
// as sets, escaped names, RE2 patterns, and a cost for every call.
import { Environment, ParseError, type ASTNode } from '@marcbachmann/cel-js';
import { CompileError, Undecided } from './errors.js';

export type Syntax<Op extends ASTNode['op'] = ASTNode['op']> = Extract<ASTNode, { op: Op }>;

const STRING = String.raw`\b[rR](?:"""[^]*?"""|'''[^]*?'''|"[^"\n]*"|'[^'\n]*')|"""(?:\\[^]|[^\\])*?"""|'''(?:\\[^]|[^\\])*?'''|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'`;
const RESPELT = new RegExp(String.raw`${STRING}|//.*|(?<=[[{,]\s{0,80})\?|(?<![\w)\]])\.(?=\d)`, 'g');
/** Valid CEL that the library does not read: a name that starts with a dot, and a message literal. */
const UNREAD = /(?:^|[(,&|!])\s*\.[A-Za-z_]|\.\w+\s*\{/;
const OPTIONAL = '__optional__';
const LONGEST = 100_000;

let parser: Environment | undefined;

export function parse(source: string): Syntax {
  if (source.length > LONGEST) throw new CompileError(`it is longer than ${LONGEST} characters`);
  parser ??= new Environment({
    enableOptionalTypes: true,
    limits: { maxListElements: LONGEST, maxMapEntries: LONGEST },
  });
  try {
    return parser.parse(source.replace(RESPELT, respell)).ast;
  } catch (error) {
    if (!(error instanceof ParseError)) throw error;
    if (error.code === 'limit_exceeded' || UNREAD.test(source)) throw new Undecided('its syntax is not supported');
    throw new CompileError(`it is not valid CEL (${error.summary})`);
  }
}

/** Spells `r'\'`, `.5` and the `?` of `[?x]` and `{?k: v}` in ways that the library reads. */
function respell(token: string): string {
  if (token === '.') return '0.';
  if (token === '?') return `${OPTIONAL} ? null : `;
  if (!/^[rR]/.test(token)) return token;
  const quotes = /^.("""|''')./s.test(token) ? 3 : 1;
  return JSON.stringify(token.slice(1 + quotes, -quotes));
}

/** Tells an index, a list item or a map key that is written with `?` from one that is not. */
export function unwrapOptional(syntax: Syntax): { syntax: Syntax; optional: boolean } {
  const optional = syntax.op === '?:' && syntax.args[0].op === 'id' && syntax.args[0].args === OPTIONAL;
  return { syntax: optional ? syntax.args[2] : syntax, optional };
}
