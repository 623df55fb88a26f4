import type { Rule } from '../../rule.js';
import { controllerRevision, workloadCounts, workloadSelector } from './controllers.js';
import { cronJobSettings, cronSchedule } from './cron-job.js';
import { immutableField } from './immutable.js';
import { podFailurePolicy, successPolicy } from './job-policies.js';
import { jobSelector } from './job-selector.js';
import { jobName, jobSettings } from './job.js';
import { podRules, restartPolicy } from './pod-rules.js';
import { podUpdate } from './pod-update.js';
import { serviceWithoutPods } from './service-endpoints.js';
import { statefulSet } from './stateful-set.js';
import { deletedWhileUsed } from './still-used.js';
import { updateStrategy } from './strategy.js';
import { gatedField, millibytes } from './surprises.js';

export const workloadRules: readonly Rule[] = [
  immutableField,
  ...podRules,
  restartPolicy,
  podUpdate,
  workloadSelector,
  workloadCounts,
  updateStrategy,
  statefulSet,
  controllerRevision,
  jobSettings,
  jobName,
  jobSelector,
  podFailurePolicy,
  successPolicy,
  cronSchedule,
  cronJobSettings,
  millibytes,
  gatedField,
  serviceWithoutPods,
  deletedWhileUsed,
];
