// The parts of Astro's integration API that we read. They are written out, so that our types compile without Astro.

export interface AstroConfig {
  root: URL
  publicDir: URL
  site?: string | undefined
  base: string
  trailingSlash: 'always' | 'never' | 'ignore'
  build: { format: 'directory' | 'file' | 'preserve' }
  i18n?: AstroI18n | undefined
}

export interface AstroI18n {
  defaultLocale: string
  locales: (string | { path: string; codes: string[] })[]
  fallback?: Record<string, string> | undefined
  domains?: Record<string, string> | undefined
  routing?: 'manual' | { prefixDefaultLocale?: boolean; redirectToDefaultLocale?: boolean }
}

export interface AstroRoute {
  /** Astro 5 has it in lower case. */
  pattern: string
  segments: { content: string; dynamic: boolean }[][]
  /** Absent if the route has parameters. */
  pathname?: string | undefined
  type: 'page' | 'endpoint' | 'redirect' | 'fallback'
  origin: 'internal' | 'external' | 'project'
  isPrerendered: boolean
  /** Its source file, from the project's root. */
  entrypoint: string
}

/** What `astro:build:done` gets. */
export interface AstroOutput {
  /** The folder that is deployed. */
  dir: URL
  /** The prerendered pages. These are not encoded, and have no base and no leading slash. */
  pages: { pathname: string }[]
  /** The files of each route, by its pattern. */
  assets: Map<string, URL[]>
}
