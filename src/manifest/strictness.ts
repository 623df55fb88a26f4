// Valid YAML that kubectl's older parser refuses all the same. Kustomize reads some of it, so the values are kept.
import { COLLECTION_STYLE, EVENT_ID, SCALAR_STYLE, type ScalarEvent } from 'js-yaml';
import { isQuoted } from './construct.js';
import type { Parsed } from './events.js';
import { YamlError } from './yaml-error.js';

const SUSPECT = /[\t?]|\\[/u]/;
const LEADING_TAB = /^(?: |- )*-?\t/gm;
const BAD_ESCAPE = /\\(?:\/|u[dD][89a-fA-F])/;
const TAB = 'a tab stands where only spaces may';

export function kubectlRefusal({ events, text }: Parsed): YamlError | undefined {
  if (!SUSPECT.test(text) || /^\s*\{/.test(text)) return undefined;
  const tabs = [...text.matchAll(LEADING_TAB)].map((match) => match.index + match[0].length - 1).reverse();
  const open: { column: number; flow: boolean }[] = [];
  let mayHoldTab: (tab: number) => boolean = () => false;
  const strayTabBefore = (offset: number) => {
    while ((tabs.at(-1) ?? Infinity) < offset) {
      const tab = tabs.pop()!;
      if (!mayHoldTab(tab)) return new YamlError(TAB, tab);
    }
    return undefined;
  };
  for (const event of events) {
    const parent = open.at(-1) ?? { column: -1, flow: false };
    const start = 'start' in event ? event.start : event.type === EVENT_ID.SCALAR ? event.valueStart : -1;
    const refusal =
      strayTabBefore(start) ?? (event.type === EVENT_ID.SCALAR ? refusalOf(event, text, parent.flow) : undefined);
    if (refusal) return refusal;
    if (event.type === EVENT_ID.POP) open.pop();
    if ('start' in event) {
      const flow = event.style === COLLECTION_STYLE.FLOW;
      open.push({ column: flow ? 0 : columnOf(text, start), flow });
      mayHoldTab = () => flow;
    } else if (event.type === EVENT_ID.SCALAR && start >= 0) {
      mayHoldTab = (tab) => parent.flow || scalarHoldsTab(event, text, tab, parent.column);
    }
  }
  return strayTabBefore(Infinity);
}

function refusalOf(event: ScalarEvent, text: string, inFlow: boolean): YamlError | undefined {
  const written = text.slice(event.valueStart, event.valueEnd);
  if (event.style === SCALAR_STYLE.DOUBLE_QUOTED && !event.fast && BAD_ESCAPE.test(written.replaceAll('\\\\', ''))) {
    return new YamlError('"\\/" and halves of surrogate pairs are not escapes in its YAML', event.valueStart);
  }
  if (event.style === SCALAR_STYLE.PLAIN && inFlow && written.indexOf('?') > 0) {
    return new YamlError('a value with "?" needs quotes between brackets or braces', event.valueStart);
  }
  return undefined;
}

function scalarHoldsTab(event: ScalarEvent, text: string, tab: number, parentColumn: number): boolean {
  if (isQuoted(event)) return tab < event.valueEnd;
  // The blanks after a plain value are read as part of it, as long as they are indented like it.
  if (event.style === SCALAR_STYLE.PLAIN)
    return columnOf(text, tab) > parentColumn && text.slice(event.valueEnd, tab).trim() === '';
  const opensBlock = text.slice(event.valueStart, tab).trim() === '';
  const statesIndent = /[|>][+-]?\d/.test(
    text.slice(text.lastIndexOf('\n', event.valueStart - 2) + 1, event.valueStart),
  );
  return tab < event.valueEnd && (!opensBlock || statesIndent);
}

function columnOf(text: string, offset: number): number {
  return offset === 0 ? 0 : offset - text.lastIndexOf('\n', offset - 1) - 1;
}
