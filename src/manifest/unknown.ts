import { isObject, type Json } from './json.js';

// A value that git cannot know (SOPS, a cluster variable, Helm's lookup) travels as a string that starts with a
// character that YAML files may not hold. It keeps its text, so an object named by one still pairs with itself.
const MARK = '\uffff';

export function unknown(text: string): string {
  return isUnknown(text) ? text : MARK + text;
}

export function isUnknown(value: unknown): boolean {
  return typeof value === 'string' && value.charCodeAt(0) === 0xffff;
}

/** Whether the value, or any key or value under it, is unknown. */
export function holdsUnknown(value: Json | undefined): boolean {
  if (Array.isArray(value)) return value.some(holdsUnknown);
  if (isObject(value)) return Object.entries(value).some(([key, item]) => isUnknown(key) || holdsUnknown(item));
  return isUnknown(value);
}

export function mentionsUnknown(text: string): boolean {
  return text.includes(MARK);
}

export function withoutMarks(text: string): string {
  return text.replaceAll(MARK, '');
}
