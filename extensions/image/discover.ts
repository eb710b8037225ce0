import type { DiscoveredPage } from 'sitemapsmith'
import { some } from '../shared/from-text.js'

/** The images in the page's main content. */
export function discoverImages({ images }: DiscoveredPage): string[] | undefined {
  return some([...new Set(images)])
}
