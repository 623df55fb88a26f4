// Files that a tool such as Ansible or helmfile fills in before anything is applied.

export function isNamedAsTemplate(file: string): boolean {
  return /(?:^|\/)templates\/|\.(?:template|tmpl|gotmpl|tpl|j2|jinja2?)\./i.test(file);
}

/** As Go's templates and Jinja write them. */
export function holdsAction(text: string): boolean {
  return /\{[{%]/.test(text);
}
