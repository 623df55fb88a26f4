import {
  isLinkLocalMulticast,
  isLinkLocalUnicast,
  isLoopback,
  isUnspecified,
  parseIp,
} from '../../../../formats/ip.js';
import type { Field } from '../../../../manifest/field.js';
import type { Report } from '../../../rule.js';
import { requiredFormat } from '../../common/expect.js';
import { ipAddress } from '../../common/names.js';

/** An address that traffic can be sent to from any node. */
export function checkEndpointIp(address: Field, report: Report): void {
  const ip = parseIp(address.string);
  if (!ip) requiredFormat(address, report, ipAddress);
  else if (isUnspecified(ip) || isLoopback(ip) || isLinkLocalUnicast(ip) || isLinkLocalMulticast(ip)) {
    report(address, `is ${address.shown}, but must not be an unspecified, loopback or link-local address`);
  }
}
