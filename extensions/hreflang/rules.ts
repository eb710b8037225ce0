import type { RunContext, RunHooks } from 'sitemapsmith'
import { judgeCode } from './codes.js'
import { LinkGraph } from './link-graph.js'

type Links = Record<string, string>

export function hreflangRules(context: RunContext): RunHooks<Links> {
  const { warn, excludes } = context
  const graph = new LinkGraph(context)
  const codesSeen = new Set<string>()

  function checkSupport(alternates: Links): void {
    for (const code in alternates) {
      if (codesSeen.has(code)) continue
      codesSeen.add(code)
      const message = judgeCode(code)?.message
      if (message) warn({ code: 'hreflang-unsupported', message, path: ['alternates', code] })
    }
  }

  return {
    entry(given, { loc }) {
      let alternates = given
      let urls = given ? Object.values(given) : []
      if (given && urls.some(excludes)) {
        alternates = Object.fromEntries(Object.entries(given).filter(([, url]) => !excludes(url)))
        urls = Object.values(alternates)
      }
      const namesItself = graph.add(loc, urls)
      if (!alternates || urls.length === 0) return undefined
      checkSupport(alternates)
      if (!namesItself) {
        const message =
          'The page is not among its own alternates. Add it under its language; translations() does that.'
        warn({ code: 'hreflang-no-self', message })
      }
      return alternates
    },
    end() {
      const { absent, oneWay } = graph.close()
      const told = new Set<string>()
      for (const loc of absent) {
        if (told.has(loc) || !excludes(loc)) continue
        told.add(loc)
        const message =
          'This page was excluded after links to it had been written. Exclude it with a glob on the builder, which is known in time.'
        warn({ code: 'hreflang-excluded', message, loc })
      }
      for (const { from, to } of oneWay) {
        const message = `${to} does not link back to this page, so Google ignores the link. Give both the same alternates.`
        warn({ code: 'hreflang-no-return', message, loc: from })
      }
    },
  }
}
