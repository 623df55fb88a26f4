import * as core from '@actions/core';
import { statSync } from 'node:fs';
import { resolve } from 'node:path';
import { CannotRunError } from '../errors.js';
import { listOf } from '../formats/wording.js';
import { parseShard, type CheckOptions } from '../options.js';

const REPORTS = ['json', 'sarif', 'junit', 'markdown', 'github'] as const;
export type ReportName = (typeof REPORTS)[number];

export interface Inputs extends Pick<CheckOptions, 'config' | 'base' | 'failOn' | 'strict' | 'shard'> {
  token: string;
  workingDirectory: string;
  paths: string[];
  all: boolean;
  comments: boolean;
  commentKey: string | undefined;
  reports: ReportName[];
}

function text(name: string): string | undefined {
  return core.getInput(name) || undefined;
}

function oneOf<T extends string>(name: string, value: string, allowed: readonly T[]): T {
  const found = allowed.find((candidate) => candidate === value.toLowerCase());
  if (found !== undefined) return found;
  throw new CannotRunError(`The input \`${name}\` has "${value}"; give ${listOf(allowed, 'or')}.`);
}

function choice<T extends string>(name: string, allowed: readonly T[]): T | undefined {
  const value = text(name);
  return value === undefined ? undefined : oneOf(name, value, allowed);
}

function flag(name: string): boolean | undefined {
  const value = choice(name, ['true', 'false']);
  return value && value === 'true';
}

function directory(name: string): string {
  const path = text(name) ?? '.';
  if (statSync(resolve(path), { throwIfNoEntry: false })?.isDirectory()) return path;
  throw new CannotRunError(`The input \`${name}\` has "${path}", which is no directory; name one in the checkout.`);
}

export function readInputs(): Inputs {
  const reports = text('reports')?.match(/[^\s,]+/g) ?? [];
  const shard = text('shard');
  return {
    token: core.getInput('github-token'),
    workingDirectory: directory('working-directory'),
    paths: core.getMultilineInput('paths').filter(Boolean),
    config: text('config'),
    base: text('base'),
    all: flag('all') ?? false,
    failOn: choice('fail-on', ['error', 'warning', 'never']),
    strict: flag('strict'),
    shard: shard === undefined ? undefined : parseShard(shard),
    comments: flag('comments') ?? true,
    commentKey: text('comment-key'),
    reports: [...new Set<ReportName>(['json', ...reports.map((name) => oneOf('reports', name, REPORTS))])],
  };
}
