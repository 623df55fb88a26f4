import type { Release } from '../formats/release.js';
import type { Shape } from './shape.js';

/** The first and the last release that have a field or an API. Either is left out where it is beyond those we know. */
export interface Lifetime {
  since?: string;
  until?: string;
}

/** A shape that stands for a Go type, as the files `data/types.json` hold them. */
export interface TypeShape extends Shape, Lifetime {
  /** The name of another type, such as `core.v1.Container`. It stays on the shape once that is resolved. */
  $ref?: string;
  /** The field is no pointer: a scalar's zero is the same as none, and a struct is always there. */
  byValue?: boolean;
  properties?: Record<string, TypeShape>;
  additionalProperties?: TypeShape | boolean;
  items?: TypeShape;
}

export function livesIn({ since, until }: Lifetime, release: Release): boolean {
  return release.within({ from: since, to: until });
}

/** `core.v1` for `core.v1.Container`. The types of one package are compiled into one file. */
export function packageOf(type: string): string {
  return type.slice(0, type.lastIndexOf('.'));
}
