import { substitute, SubstitutionSyntaxError } from '../../formats/envsubst.js';
import { listOf } from '../../formats/wording.js';
import { Field, type FieldPath } from '../../manifest/field.js';
import { getOwn, type Json, type JsonObject } from '../../manifest/json.js';
import { SourceFile } from '../../manifest/source-file.js';
import { isUnknown, unknown } from '../../manifest/unknown.js';
import { mapStrings } from '../placeholders.js';
import type { Variables } from '../render/build.js';
import type { Flaw } from '../render/finish.js';

/** What makes Kustomize print a string in quotes or as a block, where it stays a string whatever is put into it. */
const NEEDS_QUOTES = /^[\s#,[\]{}&*!|>'"%@`]|^[-?:](\s|$)|^(---|\.\.\.)|[\n\t]|: |:$| #|\s$/;

/** Does what `postBuild` does: it edits the printed object, so `"${PORT}"` may come back as a number. */
export function withVariables(object: JsonObject, variables: Variables, flaws: Flaw[]): JsonObject {
  const expand = (text: string, path: FieldPath, reread: boolean): Json => {
    if (isUnknown(text) || !/\$[{$]/.test(text)) return text;
    const refuse = (what: string, rule: Flaw['rule'] = 'source/substitution') => {
      flaws.push({ rule, severity: 'error', path, what });
      return unknown(text);
    };
    const result = expandText(text, variables);
    if (!result) return refuse('holds a ${…} expression that Flux cannot parse');
    if (result.unset.length > 0) {
      // In a Secret, what looks like a variable may be part of a password.
      const names = new Field(object).at(path).secret ? 'a variable' : listOf([...new Set(result.unset)], 'and');
      const what = `uses ${names}, which its Flux Kustomization does not define`;
      if (!variables.lenient) return refuse(what, 'source/unset-variable');
      flaws.push({ rule: 'source/unset-variable', severity: 'warning', path, what });
    }
    if (result.unknown) return unknown(result.text);
    if (!reread || NEEDS_QUOTES.test(text)) return result.text;
    const { documents, failure } = new SourceFile('', `value: ${result.text}`);
    if (failure) return refuse('is no longer valid YAML once its variables are filled in');
    return new Field(documents[0]?.value).get('value').value ?? null;
  };
  return mapStrings(
    object,
    (text, path) => expand(text, path, true),
    (key, path) => expand(key, path, false) as string,
  );
}

function expandText(text: string, { values, open }: Variables) {
  let isKnown = true;
  const valueOf = (name: string) => {
    const value = getOwn(values, name);
    if (value !== null && (value !== undefined || !open)) return value;
    isKnown = false;
    return `\${${name}}`;
  };
  try {
    return { ...substitute(text, valueOf), unknown: !isKnown };
  } catch (error) {
    if (error instanceof SubstitutionSyntaxError) return undefined;
    throw error;
  }
}
