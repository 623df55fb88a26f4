import type { Field } from '../../manifest/field.js';
import { CONFIGURATION, REVISION, ROUTE, SERVICE } from '../../schema/knative/kinds.js';
import { revisionOf } from '../../schema/knative/layout.js';
import { FLAGS } from '../../schema/knative/settings.js';
import { createRule, type Details, type Neighbours } from '../rule.js';
import { refusalBy } from './cluster-settings.js';
import { onRelease, serving } from './examples.js';
import { clusterOf } from './knative-rule.js';
import { targetsOf } from './targets.js';

const REMEDY =
  'Send this traffic through one Route, with tags for more host names, or give each Route its own Configuration';
const GENERATED_NAME = /^(.+)-\d{5}$/;

const route = (name: string) =>
  serving('Route', name, 'spec:\n  traffic:\n    - configurationName: cart\n      percent: 100');

/** Something that the labeler marks as belonging to a Route. */
interface Claim {
  field: Field;
  /** Such as `Revision "cart-00001"`. */
  on: string;
  /** Set where it is only likely that the Revision belongs to this Configuration. */
  guessed?: boolean;
}

export const routeConflict = createRule({
  id: 'knative/route-conflict',
  kinds: [ROUTE, SERVICE],
  releases: { system: 'knative', to: '0.19' },
  reads: [ROUTE, SERVICE, CONFIGURATION, REVISION],
  consequence: 'The webhook accepts it, but the controller refuses the Route that comes second.',
  remedy: `${REMEDY}.`,
  docs: {
    summary: 'Up to 0.19, no two Routes reach the same Revision or Configuration.',
    why: "The controller labels each Revision in a Route's traffic, and its Configuration, with that one Route, and fails on a target that has the label of another. That holds at 0 percent, for two Revisions of one Configuration, and for the Route that a Service makes. In 0.17 to 0.19 the flag `responsive-revision-gc` lifts the limit.",
    example: { base: route('shop'), head: `${route('shop')}---\n${route('admin')}`, files: onRelease('0.9') },
  },
  check(change, report) {
    const { id, object, scope, oldScope } = change;
    const cluster = clusterOf(change);
    const shared = cluster.enables(FLAGS.sharedTargets);
    if (shared === 'yes') return;
    const wanted = claimsOf(object, scope);
    const heldBy = (groupKind: string, name: string) => {
      const old = oldScope.find(groupKind, name);
      return old ? claimsOf(old, oldScope) : [];
    };
    const held = heldBy(id.groupKind, id.name);
    const reported = new Set<Field>();
    for (const rival of [ROUTE, SERVICE].flatMap((kind) => scope.ofKind(kind))) {
      const [kind, name] = [rival.get('kind').string, rival.at('metadata.name')];
      if (name.value === id.name) continue;
      const claims = claimsOf(rival, scope);
      for (const claim of wanted) {
        const other = findClaim(claims, claim);
        if (!other || reported.has(claim.field)) continue;
        // The one that was there first keeps its label.
        if (findClaim(held, claim) && !findClaim(heldBy(`${id.group}/${kind}`, name.string), claim)) continue;
        reported.add(claim.field);
        const details = doubtAbout([claim, other]) ?? refusalBy(FLAGS.sharedTargets, shared, cluster, REMEDY);
        report(claim.field, `reaches ${claim.on}, which ${kind} ${name.shown} also uses`, details);
      }
    }
  },
});

function findClaim(claims: readonly Claim[], { on }: Claim): Claim | undefined {
  return claims.find((claim) => claim.on === on);
}

function doubtAbout(claims: readonly Claim[]): Details | undefined {
  const namespaces = new Set(claims.map(({ field }) => field.root.at('metadata.namespace').string));
  if (namespaces.size > 1) return { dependsOn: 'whether the two are applied to the same namespace' };
  return claims.some(({ guessed }) => guessed) ? { dependsOn: 'which Configuration made the Revision' } : undefined;
}

function claimsOf(router: Field, scope: Neighbours): Claim[] {
  const named = (kind: string, name: string) => `${kind} ${JSON.stringify(name)}`;
  return targetsOf(router).flatMap(({ field, kind, name }) => {
    const claim = { field, on: named(kind, name) };
    const owner = kind === 'Revision' ? ownerOf(name, scope) : undefined;
    return owner ? [claim, { field, on: named('Configuration', owner.name), guessed: owner.guessed }] : [claim];
  });
}

/** Revisions are seldom in git, so their Configuration is mostly told by the name. */
function ownerOf(revision: string, scope: Neighbours): { name: string; guessed?: boolean } | undefined {
  const manifest = scope.find(REVISION, revision);
  if (manifest) {
    const owners = manifest.at('metadata.ownerReferences').items;
    const owner = owners.find((each) => each.get('kind').value === 'Configuration' && each.get('controller').isTrue);
    return owner && { name: owner.get('name').string };
  }
  const makers = [CONFIGURATION, SERVICE].flatMap((kind) => scope.ofKind(kind));
  const nameOf = (maker: Field) => maker.at('metadata.name').string;
  const maker = makers.find((each) => revisionOf(each).at('metadata.name').value === revision);
  const certain = maker ? nameOf(maker) : GENERATED_NAME.exec(revision)?.[1];
  if (certain !== undefined) return { name: certain };
  const prefixes = makers.map(nameOf).filter((name) => revision.startsWith(`${name}-`));
  const [longest] = prefixes.sort((a, b) => b.length - a.length);
  return longest === undefined ? undefined : { name: longest, guessed: true };
}
