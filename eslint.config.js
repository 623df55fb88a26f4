import js from '@eslint/js';
import { defineConfig } from 'eslint/config';
import globals from 'globals';
import ts from 'typescript-eslint';

// Data flows one way: each folder of src/ imports only from those before it.
const layers = [
  'formats',
  'manifest',
  'git',
  'config',
  'sources',
  'schema',
  'rules',
  'forecast',
  'verdict',
  'report',
  'github',
];

const oneWay = layers.slice(0, -1).map((layer, index) => ({
  files: [`src/${layer}/**`],
  rules: {
    'no-restricted-imports': [
      'error',
      {
        patterns: [
          { regex: `^(\\.\\./)+(${layers.slice(index + 1).join('|')})/`, message: 'Import only from earlier folders.' },
        ],
      },
    ],
  },
}));

export default defineConfig(
  { ignores: ['dist', '.build', '.tools', 'coverage', 'src/config/data', '__tests__/conformance/scenarios'] },
  js.configs.recommended,
  { languageOptions: { globals: globals.node } },
  {
    files: ['**/*.ts'],
    extends: [ts.configs.recommendedTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
  },
  oneWay,
);
