import { execFileSync } from 'node:child_process';

/** The source reads its precompiled schemas from dist/schemas. This does nothing when they are fresh. */
export default function compileSchemas() {
  execFileSync(process.execPath, ['--import', 'tsx', 'scripts/compile-schemas.ts'], { stdio: 'inherit' });
}
