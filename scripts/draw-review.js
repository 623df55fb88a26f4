// Draws docs/images/review.png from what the built Action posts to the tests' stand-in for GitHub. Needs `chromium`.
import { execFileSync } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { marked } from 'marked';
import { deployment, UNKNOWN_KIND } from '../__tests__/github/manifests.js';
import { createProject, removeProjects } from '../__tests__/github/stand-in/project.js';

const WIDTH = 820;
const STYLE = `${readFileSync(createRequire(import.meta.url).resolve('github-markdown-css/github-markdown-light.css'), 'utf8')}
  body { margin: 0; padding: 1px 12px; }
  body, .markdown-body { font: 14px/1.5 Inter, sans-serif, 'Noto Color Emoji'; }
  .frame { border: 1px solid #d1d9e0; border-radius: 6px; margin: 12px 0; overflow: hidden; }
  .title { background: #f6f8fa; border-bottom: 1px solid #d1d9e0; color: #59636e; font-size: 12px; padding: 6px 16px; }
  .comment { padding: 14px 16px; }
  .row { font: 12px/20px monospace; padding: 0 16px; white-space: pre; }
  .added { background: #dafbe1; }
  .removed { background: #ffebe9; }`;

const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
const row = (text) => `<div class="row ${{ '+': 'added', '-': 'removed' }[text[0]] ?? ''}">${escaped(text)}</div>`;
const frame = (title, content) => `<div class="frame"><div class="title">${escaped(title)}</div>${content}</div>`;

/** GitHub shortens commit ids, and draws a suggestion as a diff. */
function comment(body, line) {
  const html = marked
    .parse(body.replace(/(?<= )([0-9a-f]{7})[0-9a-f]{33}\b/, '[`$1`]()'))
    .replace(/<pre><code class="language-suggestion">([^]*?)\n<\/code><\/pre>/, (_, text) =>
      frame('Suggested change', `${row(`-${line}`)}<div class="row added">+${text}</div>`),
    );
  return `<div class="comment markdown-body">${html}</div>`;
}

/** As on GitHub, a thread shows the diff's last four rows down to its line. */
function thread({ path, line, body }, { origin, pull }) {
  const text = origin.read(pull.head, path).split('\n')[line - 1];
  const rows = pull.files.find(({ filename }) => filename === path).patch.split('\n');
  const end = rows.indexOf(`+${text}`) + 1;
  return frame(
    path,
    rows
      .slice(Math.max(1, end - 4), end)
      .map(row)
      .join('') + comment(body, text),
  );
}

const till = deployment({ name: 'till' });
const project = await createProject({
  base: { 'apps/cart/deployment.yaml': deployment(), 'apps/till/deployment.yaml': till },
  change: {
    'apps/cart/deployment.yaml': deployment({ app: 'basket' }),
    'apps/till/deployment.yaml': till.replace('1.4.0', '1.5.0'),
    'apps/till/widget.yaml': UNKNOWN_KIND,
  },
});
try {
  await project.run();
  const frames = [
    ...project.pull.threads.map((posted) => thread(posted, project)),
    ...project.pull.timeline.map(({ body }) => frame('Summary comment', comment(body))),
  ];
  const page = join(project.directory, 'review.html');
  const measure = '<script>document.title = document.body.offsetHeight</script>';
  writeFileSync(page, `<!doctype html><meta charset="utf-8"><style>${STYLE}</style>${frames.join('')}${measure}`);

  // Chromium's sandbox does not start for root, which is the user of many containers.
  const flags = [
    '--headless',
    '--hide-scrollbars',
    '--disable-background-networking',
    ...(process.getuid?.() === 0 ? ['--no-sandbox'] : []),
  ];
  const chromium = (...args) =>
    execFileSync('chromium', [...flags, ...args, page], { encoding: 'utf8', stdio: 'pipe' });
  const [, height] = /<title>(\d+)/.exec(chromium(`--window-size=${WIDTH},600`, '--dump-dom'));
  chromium(
    `--window-size=${WIDTH},${height}`,
    '--force-device-scale-factor=1.5',
    '--screenshot=docs/images/review.png',
  );
} finally {
  removeProjects();
}
