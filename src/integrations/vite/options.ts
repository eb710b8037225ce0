import type { ExtensionList } from '../../config/types.js'
import type { IntegrationOptions } from '../options.js'
import type { RouteConfig } from './routes.js'

/** What the Vite plugin takes. */
export interface ViteOptions<Listed extends ExtensionList = []> extends IntegrationOptions<Listed> {
  /** The site's address. Vite's `base` is appended, unless it is there already. */
  baseUrl: string | undefined
  /**
   * The routes of a single-page app: a list of paths or of route objects, or the path of a module
   * that exports such a list as `routes` or by default.
   */
  routes?: string | readonly RouteConfig[] | undefined
}
