// Rewrites of the bundled code that keep its meaning, and make V8 run it sooner or faster.
import ts from 'typescript';

/** Replaces the text from `start` to `end`. */
type Edit = [start: number, end: number, text: string];

export function tune(code: string, isChunk: boolean): string {
  const edits: Edit[] = [];
  const visit = (node: ts.Node): void => {
    edits.push(...steadySpread(node), ...(isChunk ? eagerModule(node) : []));
    node.forEachChild(visit);
  };
  visit(ts.createSourceFile('bundle.js', code, ts.ScriptTarget.Latest, true));
  edits.sort(([a], [b]) => a - b);
  const parts = edits.map(([start, , text], index) => code.slice(edits[index - 1]?.[1], start) + text);
  return parts.join('') + code.slice(edits.at(-1)?.[1]);
}

/**
 * In Node 20, `{ ...a, b }` makes a new hidden class each time it runs, which slows every later use of the object.
 * That alone doubles the time of js-yaml's parser. `{ ...null, ...a, b }` does not.
 */
function steadySpread(node: ts.Node): Edit[] {
  const [first, second] = ts.isObjectLiteralExpression(node) ? node.properties : [];
  return first && second && ts.isSpreadAssignment(first) ? [[first.pos, first.pos, '...null,']] : [];
}

/** A chunk's modules run as soon as it is loaded. V8 parses an arrow twice, and a `(function` once. */
function eagerModule(node: ts.Node): Edit[] {
  if (!ts.isArrowFunction(node) || !ts.isBlock(node.body) || !ts.isPropertyAssignment(node.parent)) return [];
  const owner = node.parent.parent.parent;
  if (
    !ts.isVariableDeclaration(owner) ||
    owner.name.getText() !== 'modules' ||
    !ts.isSourceFile(owner.parent.parent.parent)
  )
    return [];
  const parameters = node.parameters.map((parameter) => parameter.getText()).join();
  return [
    [node.pos, node.body.pos, `(function(${parameters})`],
    [node.end, node.end, ')'],
  ];
}
