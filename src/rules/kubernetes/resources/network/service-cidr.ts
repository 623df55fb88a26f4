import { formatCidr, masked, parseCidr } from '../../../../formats/ip.js';
import type { Field } from '../../../../manifest/field.js';
import { required } from '../../../expect.js';
import { createRule, type Report } from '../../../rule.js';
import { requiredFormat } from '../../common/expect.js';
import { example } from '../example.js';
import { ipRange } from '../formats.js';

export const serviceCidr = createRule({
  id: 'kubernetes/service-cidr',
  kinds: ['networking.k8s.io/ServiceCIDR'],
  remedy: 'Give one range for each IP family, by its first address.',
  docs: {
    summary: 'A ServiceCIDR has one range for each of one or two IP families.',
    why: 'Each range is in its canonical spelling, with no bits set beyond its prefix.',
    example: { head: example('networking.k8s.io/v1 ServiceCIDR', 'extra', '\nspec:\n  cidrs: [10.112.0.1/16]') },
  },
  check({ object }, report) {
    const ranges = object.at('spec.cidrs');
    required(ranges, report);
    checkRangeForEachFamily(ranges, report);
    for (const range of ranges.items) {
      const cidr = parseCidr(range.string);
      const canonical = cidr && formatCidr(masked(cidr));
      if (canonical && canonical !== range.string) report(range, `is ${range.shown}, but must be spelt ${canonical}`);
    }
  },
});

export function checkRangeForEachFamily(ranges: Field, report: Report): void {
  const seen = new Set<number>();
  for (const range of ranges.items) {
    const family = parseCidr(range.string)?.ip.family;
    if (family === undefined) requiredFormat(range, report, ipRange);
    else if (seen.has(family)) report(range, `is a second IPv${family} range, but there may be one for each family`);
    else seen.add(family);
  }
}
