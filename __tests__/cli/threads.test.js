import { expect, test } from '@jest/globals';
import { Directory } from '../support/repository.js';

const FILES = 10_100;
const FOUR_CORES = `data:text/javascript,import os from 'node:os'; os.availableParallelism = () => 4;
  process.on('worker', () => console.error('thread'));`;
const namespace = (name) => `apiVersion: v1\nkind: Namespace\nmetadata:\n  name: ${name}\n`;

test('an audit that is shared between threads finds what its shards find, each too small to be shared', () => {
  const files = Array.from({ length: FILES }, (_, i) => [`${i % 300}/${i}.yaml`, namespace(i % 7 ? `a${i}` : `A${i}`)]);
  const directory = new Directory(Object.fromEntries(files));
  let stderr = '';
  const audit = (...args) => {
    const run = directory.preapply(['check', '--all', '--format=json', ...args], {
      nodeFlags: ['--import', FOUR_CORES],
    });
    stderr += run.stderr;
    return JSON.parse(run.stdout);
  };
  const prints = (...reports) =>
    reports.flatMap(({ findings }) => findings.map(({ fingerprint }) => fingerprint)).sort();

  const whole = audit();
  expect(whole.summary).toMatchObject({ checked: FILES, errors: Math.ceil(FILES / 7) });
  expect(prints(whole)).toEqual(prints(audit('--shard=1/2'), audit('--shard=2/2')));
  expect(stderr).toBe('thread\n');
});
