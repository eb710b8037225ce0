export const html = (head = '', body = 'Text') =>
  `<!doctype html><html><head><meta charset="utf-8">${head}</head><body>${body}</body></html>`
export const links = (...hrefs) => hrefs.map((href) => `<a href="${href}">x</a>`).join('')
export const canonical = (href) => `<link rel="canonical" href="${href}">`
export const alternate = (code, href) => `<link rel="alternate" hreflang="${code}" href="${href}">`
export const robots = (content) => `<meta name="robots" content="${content}">`
export const jsonLd = (data) =>
  `<script type="application/ld+json">${JSON.stringify(data)}</script>`

/** Builds without publishing, and gives the report with the pages and what was left out, by path. */
export async function outcomeOf(builder) {
  const pathOf = (url) => url.replace(/^https?:\/\/[^/]+/, '')
  const [entries, leftOut] = [[], {}]
  const report = await builder.check({
    onPage: (page) => entries.push(structuredClone(page)),
    onExclude: ({ loc, reason }) => (leftOut[pathOf(loc)] = reason),
  })
  const codes = report.problems.map(({ code }) => code)
  return { report, codes, entries, leftOut, paths: entries.map(({ loc }) => pathOf(loc)) }
}
