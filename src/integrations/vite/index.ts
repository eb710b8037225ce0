/**
 * The Vite plugin.
 *
 * @module sitemapsmith/vite
 */
import type { Plugin, ResolvedConfig } from 'vite'
import type { ExtensionList } from '../../config/types.js'
import type { ViteOptions } from './options.js'

export type { ViteOptions } from './options.js'
export type { RouteConfig } from './routes.js'

/** An item of `plugins`. This type needs no import from Vite. */
export interface VitePlugin {
  /** What Vite's log calls it. */
  name: string
}

/**
 * Writes the sitemap at the end of `vite build`, and serves it in `vite dev`.
 *
 * @param options - The keys of a config, `routes` and `params`.
 * @example
 * ```ts
 * import sitemap from 'sitemapsmith/vite'
 *
 * export default { plugins: [sitemap({ baseUrl: 'https://example.com', routes: './src/routes.jsx' })] }
 * ```
 */
export default function sitemap<const Listed extends ExtensionList = []>(
  options: ViteOptions<Listed>,
): VitePlugin {
  const given = { ...options } as ViteOptions<ExtensionList>
  let resolved: ResolvedConfig
  /** Set once the client build has been written, until its sitemap is. */
  let built: { config: ResolvedConfig; out: string } | undefined

  const plugin: Plugin = {
    name: 'sitemapsmith',
    configResolved: (config) => void (resolved = config),
    writeBundle({ dir }) {
      // Vite 5 has no environments.
      const { environment } = this as Partial<typeof this>
      const config = environment?.getTopLevelConfig() ?? resolved
      const isClient = environment ? environment.name === 'client' : !config.build.ssr
      if (isClient && dir !== undefined && !config.build.lib) built = { config, out: dir }
    },
    // It runs last, so that it sees the pages that a prerendering plugin writes.
    closeBundle: {
      order: 'post',
      // eslint-disable-next-line @typescript-eslint/no-deprecated -- Vite 7 and earlier need it
      sequential: true,
      async handler() {
        if (!built) return
        const { config, out } = built
        built = undefined
        const [{ publishApp }, { viteProject }] = await Promise.all([
          import('../app-config.js'),
          import('./project.js'),
        ])
        const log = (level: 'info' | 'warn') => (message: string) => {
          config.logger[level](`[sitemapsmith] ${message}`)
        }
        const logger = { info: log('info'), warn: log('warn') }
        await publishApp(given, viteProject(config, given, { out }), logger)
      },
    },
    async configureServer(server) {
      const [{ sitemapMiddleware }, { viteProject }] = await Promise.all([
        import('./dev-server.js'),
        import('./project.js'),
      ])
      server.middlewares.use(
        sitemapMiddleware(server, given, viteProject(server.config, given, { server })),
      )
    },
  }
  return plugin
}
