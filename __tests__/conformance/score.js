// Scores the source on the recorded cases: npx tsx __tests__/conformance/score.js [--list] [--id TEXT] [--kind KIND] [SET...]
import { parseArgs } from 'node:util';
import compileSchemas from '../support/setup.js';
import { readCases, score, SCORED } from './cases.js';

const options = { list: { type: 'boolean' }, id: { type: 'string', default: '' }, kind: { type: 'string' } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
compileSchemas();
for (const name of positionals.length > 0 ? positionals : SCORED) {
  const cases = readCases(name).filter(
    ({ id, kind }) => id.includes(values.id) && (values.kind?.split(',').includes(kind) ?? true),
  );
  const { refused, accepted, named, renamed, missed, falseAlarms, misplaced } = await score(cases);
  for (const [label, lines] of Object.entries(values.list ? { missed, 'false alarm': falseAlarms, misplaced } : {})) {
    for (const line of lines) console.log(`${label.padEnd(12)} ${line}`);
  }
  console.log(
    `${name}: caught ${refused - missed.length}/${refused}, false alarms ${falseAlarms.length}/${accepted}, at the named field ${named - misplaced.length}/${named} (${renamed} under the server's own name for it)`,
  );
}
