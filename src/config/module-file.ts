import { createRequire } from 'node:module'
import { basename, dirname, resolve } from 'node:path'
import { createJiti } from 'jiti'
import { failure, messageOf, SitemapError } from '../problems/error.js'
import { type ConfigFile, lineFinder } from './config-file.js'

const OURS = [
  'sitemapsmith/extensions',
  'sitemapsmith/config',
  'sitemapsmith/sources',
  'sitemapsmith/s3',
  'sitemapsmith',
  'zod',
]

/** The default export of a TypeScript or JavaScript module, named as the file at `from` would. */
export async function importDefault(specifier: string, from: string): Promise<unknown> {
  const parent = resolve(from)
  const [theirs, ours] = [createRequire(parent), createRequire(import.meta.url)]
  // Under npx or a global install, the project has no copy of its own to import.
  const missing = OURS.filter((name) => !canResolve(theirs, name))
  const virtualModules = Object.defineProperties(
    {},
    Object.fromEntries(
      missing.map((name) => [name, { enumerable: true, get: (): unknown => ours(name) }]),
    ),
  )
  const jiti = createJiti(parent, {
    moduleCache: false,
    tsconfigPaths: true,
    interopDefault: false,
    virtualModules,
  })
  let exported: unknown = await jiti.import(specifier)
  // CommonJS that was compiled from ESM has its default one level further down.
  for (let depth = 0; depth < 2; depth++)
    exported = (exported as { default?: unknown } | undefined)?.default ?? exported
  return exported
}

function canResolve(require: NodeJS.Require, name: string): boolean {
  try {
    return Boolean(require.resolve(name))
  } catch {
    return false
  }
}

export async function readModule(path: string, text: string): Promise<ConfigFile> {
  const lineAt = lineFinder(text)
  let data: unknown
  try {
    data = await importDefault(resolve(path), path)
    if (typeof data === 'function') data = await (data as () => unknown)()
  } catch (cause) {
    const trace = cause instanceof Error ? (cause.stack ?? '') : ''
    const line = Number(/^:(\d+)/.exec(trace.split(basename(path))[1] ?? '')?.[1]) || undefined
    if (cause instanceof SitemapError)
      throw new SitemapError(
        cause.problems.map((problem) => ({ line, ...problem })),
        { cause },
      )
    throw failure(
      'invalid-config',
      `It could not be loaded: ${messageOf(cause).split('\n')[0] ?? ''}`,
      { source: path, line, cause },
    )
  }
  if (!/\bdefault\b|\bexports\b/.test(text))
    throw new Error('It exports no config. Write: export default defineConfig({ … }).')

  return {
    path,
    folder: dirname(path),
    data,
    // Code has no tree of its values, so each key is looked for in the text after the one before.
    lineOf(steps) {
      let offset: number | undefined
      for (const step of steps.filter((one) => typeof one === 'string')) {
        const key = new RegExp(`(?<![\\w$./-])${step.replace(/\W/g, '\\$&')}['"]?\\s*[:,(}]`, 'g')
        key.lastIndex = offset ?? 0
        offset = key.exec(text)?.index ?? offset
      }
      return offset === undefined ? undefined : lineAt(offset)
    },
  }
}
