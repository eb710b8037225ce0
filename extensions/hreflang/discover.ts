import type { DiscoveredPage } from 'sitemapsmith'

/** The page's hreflang links. A code with several URLs gets a list, which the schema refuses. */
export function discoverAlternates(page: DiscoveredPage): Record<string, unknown> | undefined {
  // Codes ignore case, so each is kept under its first spelling.
  const byCode = new Map<string, { code: string; urls: Set<string> }>()
  for (const { hreflang = '', href, type = 'html' } of page.links('alternate')) {
    const lower = hreflang.trim().toLowerCase()
    // A feed may have a language too, and is no translation.
    if (lower === '' || !/html/i.test(type)) continue
    const code = lower === 'x-default' ? lower : hreflang.trim()
    const found = byCode.get(lower) ?? { code, urls: new Set<string>() }
    found.urls.add(href)
    byCode.set(lower, found)
  }
  if (byCode.size === 0) return undefined
  return Object.fromEntries(
    Array.from(byCode.values(), ({ code, urls }) => [
      code,
      urls.size === 1 ? [...urls][0] : [...urls],
    ]),
  )
}
