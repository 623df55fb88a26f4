import type { Field } from '../../../manifest/field.js';
import { required } from '../../expect.js';
import type { Report } from '../../rule.js';

/** An optional reference to a Secret. */
export function checkSecretReference(reference: Field, report: Report): void {
  if (reference.present) required(reference.get('name'), report);
}
