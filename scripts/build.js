// Compiles into an empty dist, so that a renamed source leaves nothing behind in the package.
// With --quick, types are stripped and not checked, and no declarations are written.
import { spawnSync } from 'node:child_process'
import { chmodSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'

rmSync('dist', { recursive: true, force: true })
if (process.argv.includes('--quick')) {
  const { buildSync } = await import('esbuild')
  buildSync({
    entryPoints: ['src/**/*.ts', 'extensions/**/*.ts'],
    outdir: 'dist',
    outbase: '.',
    target: 'es2023',
  })
} else {
  const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc')
  const { status } = spawnSync(process.execPath, [tsc, '-p', 'tsconfig.build.json'], {
    stdio: 'inherit',
  })
  if (status !== 0) process.exit(1)
}
chmodSync('dist/src/cli/main.js', 0o755)

const { withBuiltIns } = await import('../dist/src/config/built-ins.js')
const { configJsonSchema } = await import('../dist/src/config/json-schema.js')
writeFileSync('dist/schema.json', `${JSON.stringify(configJsonSchema(withBuiltIns()), null, 2)}\n`)
