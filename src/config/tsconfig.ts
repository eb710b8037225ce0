import { existsSync } from 'node:fs'
import { dirname, join, resolve } from 'node:path'
import { createPathsMatcher, getTsconfig, parseTsconfig, type TsConfigResult } from 'get-tsconfig'
import type { JitiOptions, JSXOptions } from 'jiti'
import { ASSET } from './assets.js'

/** How the project's tsconfig or jsconfig has imports resolved and JSX compiled, as options of jiti. */
export function compilerSettings(folder: string): {
  alias: Record<string, string>
  jsx: JSXOptions
  transformOptions: JitiOptions['transformOptions']
} {
  const tsconfig = getTsconfig(folder)
  const nearest = tsconfig ?? getTsconfig(folder, 'jsconfig.json')
  // In Vite's templates, tsconfig.json only refers to the files that have the settings.
  const all = nearest ? [nearest, ...referencesOf(nearest)] : []
  const withPaths = all.find(({ config }) => config.compilerOptions?.paths)
  const { jsxFactory, jsxFragmentFactory, jsxImportSource } =
    all
      .map(({ config }) => config.compilerOptions)
      .find((options) => options?.jsxFactory ?? options?.jsxImportSource) ?? {}
  const aliases = withPaths ? aliasesOf(withPaths) : {}
  return {
    transformOptions: { babel: { plugins: [withoutJsEndings(Object.keys(aliases))] } },
    // jiti reads the paths of tsconfig.json itself, but those of no other file.
    alias: withPaths === tsconfig ? {} : aliases,
    jsx:
      jsxFactory === undefined
        ? {
            runtime: 'automatic',
            importSource: jsxImportSource ?? 'react',
            throwIfNamespace: false,
          }
        : { runtime: 'classic', pragma: jsxFactory, pragmaFrag: jsxFragmentFactory },
  }
}

/** A Babel plugin. TypeScript imports x.tsx as ./x.js, but jiti finds it only with no ending. */
function withoutJsEndings(aliases: readonly string[]): object {
  const visit = ({ node: { source } }: { node: { source?: { value: string } | null } }): void => {
    if (!source || !['.', '..', ...aliases].some((start) => source.value.startsWith(`${start}/`)))
      return
    const bare = source.value.replace(/\.js$/, '')
    // Without its ending, theme.css.js would be a stylesheet.
    if (!ASSET.test(bare) && !bare.endsWith('.json')) source.value = bare
  }
  return { visitor: { 'ImportDeclaration|ExportDeclaration': visit } }
}

function referencesOf({ path, config }: TsConfigResult): TsConfigResult[] {
  return (config.references ?? [])
    .map((reference) => resolve(dirname(path), reference.path))
    .map((file) => (file.endsWith('.json') ? file : join(file, 'tsconfig.json')))
    .filter((file) => existsSync(file))
    .map((file) => ({ path: file, config: parseTsconfig(file) }))
}

function aliasesOf(tsconfig: TsConfigResult): Record<string, string> {
  const targetsOf = createPathsMatcher(tsconfig)
  const prefixOf = (pattern = ''): string => pattern.replace(/\/\*$/, '')
  return Object.fromEntries(
    Object.keys(tsconfig.config.compilerOptions?.paths ?? {}).map((pattern) => [
      prefixOf(pattern),
      prefixOf(targetsOf?.(pattern)[0]),
    ]),
  )
}
