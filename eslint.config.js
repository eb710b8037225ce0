import js from '@eslint/js'
import { defineConfig, includeIgnoreFile } from 'eslint/config'
import globals from 'globals'
import { fileURLToPath } from 'node:url'
import tseslint from 'typescript-eslint'
import noCycle from './scripts/lint-no-cycle.js'

/** A folder of src may import its own layer and those after it. */
const layers = [
  ['cli', 'integrations'],
  ['audit'],
  ['config', 'testing'],
  ['report'],
  ['sources'],
  ['builder'],
  ['serve', 'publish'],
  ['validate'],
  ['web'],
  ['read'],
  ['build'],
  ['extension'],
  ['xml'],
  ['io'],
  ['protocol'],
  ['problems'],
  ['util'],
]

/** From here down is the core, which knows no extension. */
const CORE = layers.findIndex((folders) => folders.includes('builder'))

const forbid = (files, patterns) => ({
  files,
  rules: { 'no-restricted-imports': ['error', { patterns }] },
})

const layerRules = layers.flatMap((folders, depth) => {
  const above = layers.slice(0, depth).flat()
  if (depth >= CORE) above.push('extensions')
  return forbid(
    folders.map((folder) => `src/${folder}/**`),
    [
      {
        regex: `^(\\.\\./)+(${above.join('|')})/|^sitemapsmith(/|$)`,
        message: 'Imports run one way: see docs/architecture.md.',
      },
      {
        regex: '/extensions/(?!index\\.js$)',
        message: 'Import only what extensions/index.ts exports.',
      },
    ],
  )
})

export default defineConfig(
  includeIgnoreFile(fileURLToPath(new URL('.gitignore', import.meta.url))),
  { languageOptions: { globals: globals.node } },
  js.configs.recommended,
  tseslint.configs.strict,
  {
    files: ['src/**/*.ts', 'extensions/**/*.ts'],
    extends: [tseslint.configs.strictTypeChecked],
    languageOptions: { parserOptions: { projectService: true } },
    plugins: { local: { rules: { 'no-cycle': noCycle } } },
    rules: {
      'local/no-cycle': 'error',
      'no-console': 'error',
      // Zod's transforms return z.NEVER after an issue.
      '@typescript-eslint/no-unsafe-never': 'off',
      '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }],
      '@typescript-eslint/restrict-template-expressions': ['error', { allowNumber: true }],
    },
  },
  { files: ['**/*.cjs'], rules: { '@typescript-eslint/no-require-imports': 'off' } },
  layerRules,
  forbid(
    ['extensions/**'],
    [
      {
        regex: '(^|/)(src|dist)/|^#|^sitemapsmith/|^node:',
        message: 'Built-in extensions import only "sitemapsmith" and portable libraries.',
      },
    ],
  ),
)
