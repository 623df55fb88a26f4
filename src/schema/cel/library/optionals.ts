import { fail } from '../errors.js';
import { Optional, sizeOf, Tagged, type Value } from '../values.js';
import { since, UNBOUNDED, type Definition } from './overload.js';

const unwrap = (list: Optional[]) => list.map(({ value }) => value).filter((value) => value !== undefined);

export const optionals: Definition[] = since('1.28', [
  ['optional.of', 'A -> optional<A>', (value: Value) => new Optional(value)],
  ['optional.ofNonZeroValue', 'A -> optional<A>', (value: Value) => new Optional(isZero(value) ? undefined : value)],
  ['optional.none', '-> optional<A>', () => new Optional()],
  ['.hasValue', 'optional<A> -> bool', ({ value }: Optional) => value !== undefined],
  [
    '.value',
    'optional<A> -> A',
    ({ value }: Optional) => (value === undefined ? fail('an optional is empty') : value),
    UNBOUNDED,
  ],
  ['.or', 'optional<A>, optional<A> -> optional<A>', (a: Optional, b: Optional) => (a.value === undefined ? b : a)],
  ['.orValue', 'optional<A>, A -> A', (a: Optional, b: Value) => (a.value === undefined ? b : a.value), UNBOUNDED],
  ['optional.unwrap', 'list<optional<A>> -> list<A>', unwrap],
  ['.unwrapOpt', 'list<optional<A>> -> list<A>', unwrap],
  ['.first', 'list<A> -> optional<A>', (list: Value[]) => new Optional(list[0])],
  ['.last', 'list<A> -> optional<A>', (list: Value[]) => new Optional(list.at(-1))],
]);

function isZero(value: Value): boolean {
  if (value instanceof Tagged) return value.data === 0n && value.type !== 'timestamp';
  return !value || sizeOf(value) === 0;
}
