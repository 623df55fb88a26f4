import { dnsSubdomain } from '../../../formats/names.js';
import { parseUrl } from '../../../formats/url.js';
import type { Field } from '../../../manifest/field.js';
import { BUILD_CONFIG } from '../../../schema/openshift/kinds.js';
import { atMostOne, hasFormat, required, unique } from '../../expect.js';
import { requiredFormat } from '../../kubernetes/common/expect.js';
import { atMostBytes } from '../../kubernetes/resources/expect.js';
import { createRule, type Report } from '../../rule.js';
import { buildConfig } from '../examples.js';
import { ANY_IMAGE, checkImageReference } from '../image-references.js';
import { checkSecretReference } from './secret-reference.js';
import { absolutePath, fileName, notUpward, relativeDirectory } from './paths.js';

// These URLs often hold a password, so messages do not repeat them.
function checkGit(git: Field, report: Report): void {
  const uri = git.get('uri');
  // Without a scheme it is taken for `host:path` or a local path, and always passes.
  if (required(uri, report) && /^[a-z][-a-z0-9+.]*:/i.test(uri.string)) {
    const url = parseUrl(uri.string);
    if (!url) report(uri, 'is not a valid URL');
    else if (url.scheme === 'file' && url.host) report(uri, 'is a file URL with a host');
  }
  for (const proxy of [git.get('httpProxy'), git.get('httpsProxy')]) {
    if (!parseUrl(proxy.string) && !parseUrl(`http://${proxy.string}`)) report(proxy, 'is not a valid URL');
  }
}

function checkImages(images: readonly Field[], report: Report): void {
  for (const image of images) {
    checkImageReference(image.get('from'), report, ANY_IMAGE);
    checkSecretReference(image.get('pullSecret'), report);
    if (image.get('paths').empty && image.get('as').empty)
      report(image.get('paths'), 'is required where "as" is empty');
    for (const path of image.get('paths').items) {
      requiredFormat(path.get('sourcePath'), report, absolutePath);
      requiredFormat(path.get('destinationDir'), report, relativeDirectory);
    }
  }
  const aliases = images.flatMap((image) => image.get('as').items);
  for (const alias of aliases) required(alias, report);
  unique(aliases, report);
}

function checkInputsSuffice(source: Field, strategy: Field, report: Report): void {
  const jenkins = strategy.get('jenkinsPipelineStrategy');
  if (jenkins.present) {
    if (jenkins.get('jenkinsfile').empty && !source.get('git').present) {
      report(source.get('git'), 'is required by a Jenkins pipeline that has no inline jenkinsfile');
    }
  } else if (strategy.get('dockerStrategy').present) {
    const given = ['git', 'binary', 'dockerfile', 'images'].some((input) => source.get(input).present);
    if (!given) report(source, 'needs git, binary, dockerfile or images for a Docker build');
  }
  if (!strategy.get('customStrategy').present) atMostOne(source, report, ['git', 'binary']);
}

export const buildSource = createRule({
  id: 'openshift/build-source',
  kinds: [BUILD_CONFIG],
  remedy: 'Correct the source.',
  docs: {
    summary: 'A BuildConfig has the inputs that its strategy needs, and their paths stay inside the build',
    why: 'A Docker build needs `git`, `binary`, `dockerfile` or `images`. Only a custom build may have both `git` and `binary`; note that `type: Binary` alone adds `binary`.',
    example: {
      head: buildConfig(`source:
  git: {uri: https://git.example.com/cart.git}
  contextDir: ../shared
strategy:
  dockerStrategy: {}`),
    },
  },
  check({ object, written }, report) {
    const [source, strategy] = [object.at('spec.source'), object.at('spec.strategy')];
    if (!written.at('spec.source.type').unknown) checkInputsSuffice(source, strategy, report);
    if (source.get('git').present) checkGit(source.get('git'), report);
    hasFormat(source.at('binary.asFile'), report, fileName);
    atMostBytes(source.get('dockerfile'), report, 60_000);
    checkImages(source.get('images').items, report);
    checkSecretReference(source.get('sourceSecret'), report);
    hasFormat(source.get('contextDir'), report, notUpward);
    const destination = strategy.get('dockerStrategy').present ? relativeDirectory : notUpward;
    for (const member of ['secret', 'configMap']) {
      for (const input of source.get(`${member}s`).items) {
        requiredFormat(input.at([member, 'name']), report, dnsSubdomain);
        hasFormat(input.get('destinationDir'), report, destination);
      }
    }
  },
});
