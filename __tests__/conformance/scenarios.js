// Runs scenarios on the source: npx tsx __tests__/conformance/scenarios.js [NAME...]
import compileSchemas from '../support/setup.js';
import { faultIn, SCENARIOS } from './scenario.js';

compileSchemas();
for (const name of process.argv.length > 2 ? process.argv.slice(2) : SCENARIOS) {
  console.log(`${name}: ${(await faultIn(name).catch((error) => error.message)) ?? 'holds'}`);
}
