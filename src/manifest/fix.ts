import type { Scalar } from './json.js';
import type { Location } from './manifest.js';
import { resolvePlain } from './scalar.js';
import { isUnknown } from './unknown.js';

/** The one certain edit that clears a finding. */
export type Fix =
  /** A misspelt key. */
  | { rename: string }
  /** Text that YAML read as a number or a boolean: put it in quotes, as written. */
  | { quote: true }
  /** The same meaning, spelt as the server wants it. */
  | { set: Scalar }
  /** The old value. It undoes what the author meant, so it is suggested but never applied by `--fix`. */
  | { restore: Scalar };

/** The line with the fix made and all else kept, or undefined where the field is not written plainly on it. */
export function applyFix(fix: Fix, line: string, at: Location): string | undefined {
  const span = 'rename' in fix ? at.key : at.value;
  if (!span) return undefined;
  const written = line.slice(span.start - 1, span.end - 1);
  const isJson = at.file.toLowerCase().endsWith('.json');
  const value = 'rename' in fix ? fix.rename : 'quote' in fix ? written : 'set' in fix ? fix.set : fix.restore;
  if (('quote' in fix && /^["']/.test(written)) || isUnknown(value)) return undefined;
  return line.slice(0, span.start - 1) + spell(value, isJson ? '"' : written.charAt(0)) + line.slice(span.end - 1);
}

/** Keeps the author's quotes, and adds them only where YAML needs them. */
function spell(value: Scalar, quote: string): string {
  if (typeof value !== 'string' || quote === '"') return JSON.stringify(value);
  if (quote === "'" && /^[ -~]*$/.test(value)) return `'${value.replaceAll("'", "''")}'`;
  const plain = /^[\w/](?:[\w./@:+=%-]*[\w/%=])?$/.test(value) && resolvePlain(value) === value;
  return plain ? value : JSON.stringify(value);
}
