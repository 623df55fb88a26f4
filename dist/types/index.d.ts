export { check } from './check.js';
export { CannotRunError } from './errors.js';
export type { CheckOptions, FailOn, Shard } from './options.js';
export type { CheckResult, Finding, ForecastEntry, NotChecked, Severity, Suggestion, Summary, } from './verdict/result.js';
