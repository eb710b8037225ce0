// Compiles into an empty dist, so that a renamed source leaves nothing behind in the package.
import { spawnSync } from 'node:child_process'
import { chmodSync, rmSync, writeFileSync } from 'node:fs'
import { createRequire } from 'node:module'

const tsc = createRequire(import.meta.url).resolve('typescript/bin/tsc')

rmSync('dist', { recursive: true, force: true })
const { status } = spawnSync(process.execPath, [tsc, '-p', 'tsconfig.build.json'], {
  stdio: 'inherit',
})
if (status !== 0) process.exit(1)
chmodSync('dist/src/cli/main.js', 0o755)

const { withBuiltIns } = await import('../dist/src/config/built-ins.js')
const { configJsonSchema } = await import('../dist/src/config/json-schema.js')
writeFileSync('dist/schema.json', `${JSON.stringify(configJsonSchema(withBuiltIns()), null, 2)}\n`)
