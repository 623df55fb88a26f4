import { expect, test } from '@jest/globals';
import { tune } from '../../scripts/tune-bundle.js';

test.each([
  ['f({...a,b},{b,...a},{...a})', 'f({...null,...a,b},{b,...a},{...a})'],
  ['f({...{...a,b},c})', 'f({...null,...{...null,...a,b},c})'],
  ['f("{...a,b}",[...a,b]);const{...c}=a', 'f("{...a,b}",[...a,b]);const{...c}=a'],
  ['export const modules={1:(a,b)=>{f({...a,b})}}', 'export const modules={1:(function(a,b){f({...null,...a,b})})}'],
  ['function f(){const modules={1:()=>{this.a}}}', 'function f(){const modules={1:()=>{this.a}}}'],
])('%s becomes %s', (code, tuned) => expect(tune(code, true)).toBe(tuned));
