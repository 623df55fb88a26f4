#!/usr/bin/env node
import { main } from './cli/main.js';
import { AS_WORKER } from './threads/argument.js';

if (process.argv[2] === AS_WORKER) await import('./threads/worker.js');
else process.exitCode = await main(process.argv.slice(2));
