import { execFile } from 'node:child_process';
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { load } from 'js-yaml';
import { GIT_ENV } from './origin.js';

const ROOT = new URL('../../../', import.meta.url);
export const METADATA = load(readFileSync(new URL('action.yml', ROOT), 'utf8'));

const SEVERITIES = ['error', 'warning', 'notice'];
const MOST_ANNOTATIONS = 10;
const LONGEST_ANNOTATION = 4096;
const LARGEST_SUMMARY = 2 ** 20;

const unescaped = (text) => text.replace(/%(0D|0A|3A|2C|25)/g, decodeURIComponent);

/** The runner obeys `::name::` at the start of a line, and else `##[name]` anywhere in it. */
export function parseCommands(output) {
  return output.split(/\r\n|\r|\n/).flatMap((line) => {
    const [, name, properties = '', message] =
      /^\s*::([\w-]+)(?: (.*?))?::(.*)/s.exec(line) ?? /##\[([\w-]+)(?: (.*?))?\](.*)/s.exec(line) ?? [];
    if (name === undefined) return [];
    const pairs = [...properties.matchAll(/(\w+)=([^,]*)/g)].map(([, key, value]) => [key, unescaped(value)]);
    return { ...Object.fromEntries(pairs), name, message: unescaped(message) };
  });
}

function keptAnnotations(commands) {
  return SEVERITIES.flatMap((severity) =>
    commands.filter(({ name }) => name === severity).slice(0, MOST_ANNOTATIONS),
  ).map((command) => ({ ...command, message: command.message.slice(0, LONGEST_ANNOTATION) }));
}

function inputVariables(inputs) {
  const undeclared = Object.keys(inputs).filter((name) => !(name in METADATA.inputs));
  if (undeclared.length > 0) throw new Error(`action.yml does not declare ${undeclared}`);
  return Object.entries(METADATA.inputs).map(([name, input]) => [
    `INPUT_${name.toUpperCase()}`,
    String(inputs[name] ?? input.default ?? ''),
  ]);
}

/** Runs the built Action as the runner does, with nothing of this process's environment but PATH. */
export async function runAction({ workspace, temp, payload, inputs, env }) {
  mkdirSync(temp);
  const files = {
    GITHUB_EVENT_PATH: JSON.stringify(payload),
    GITHUB_OUTPUT: '',
    GITHUB_STEP_SUMMARY: '',
    WAITS_FILE: '',
  };
  for (const [name, text] of Object.entries(files)) writeFileSync(join(temp, name), text);
  const read = (name) => readFileSync(join(temp, name), 'utf8');

  const args = [
    '--import',
    new URL('no-waiting.js', import.meta.url).href,
    fileURLToPath(new URL(METADATA.runs.main, ROOT)),
  ];
  const variables = [...Object.keys(files).map((name) => [name, join(temp, name)]), ...inputVariables(inputs)];
  const options = {
    cwd: workspace,
    maxBuffer: 2 ** 28,
    env: {
      ...GIT_ENV,
      ...Object.fromEntries(variables),
      GITHUB_ACTIONS: 'true',
      GITHUB_WORKSPACE: workspace,
      RUNNER_TEMP: temp,
      ...env,
    },
  };
  const { status, log } = await new Promise((resolve) => {
    execFile(process.execPath, args, options, (error, stdout, stderr) =>
      resolve({ status: error ? error.code : 0, log: stdout + stderr }),
    );
  });

  const commands = parseCommands(log);
  const summary = read('GITHUB_STEP_SUMMARY');
  const written = [...read('GITHUB_OUTPUT').matchAll(/^(.+)<<(.+)\n([^]*?)\n\2$/gm)];
  const outputs = Object.fromEntries(written.map(([, name, , value]) => [name, value]));
  return {
    status,
    log,
    commands,
    outputs,
    annotations: keptAnnotations(commands),
    summary: Buffer.byteLength(summary) > LARGEST_SUMMARY ? '' : summary,
    waits: read('WAITS_FILE').split('\n').filter(Boolean).map(Number),
    report: outputs['json-file'] && JSON.parse(readFileSync(outputs['json-file'], 'utf8')),
  };
}
