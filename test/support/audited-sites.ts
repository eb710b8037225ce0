import { extname } from 'node:path'
import { folderWith } from './files.js'
import { serve } from './processes.js'
import { BASE, urlset } from './sitemaps.js'

const TYPES = {
  '.pdf': 'application/pdf',
  '.jpg': 'image/jpeg',
  '.xml': 'text/xml',
  '.txt': 'text/plain',
}

export const NOT_FOUND = page('Page not found')
export const ROBOTS = `Sitemap: ${BASE}/sitemap.xml\n`

export function page(title, { head = '', links = [] } = {}) {
  const anchors = links.map((href) => `<a href="${href}">link</a>`).join('')
  return `<!doctype html><html><head><title>${title}</title>${head}</head><body><nav>${anchors}</nav><main>About ${title}</main></body></html>`
}

/** A sound site of these pages, each linked from the home page. `more` adds or replaces routes. */
export function soundSite(paths, more = {}) {
  return {
    '/robots.txt': ROBOTS,
    '/sitemap.xml': urlset('/', ...paths),
    '/': page('Home', { links: paths }),
    ...Object.fromEntries(paths.map((path) => [path, page(path, { links: ['/'] })])),
    ...more,
  }
}

/**
 * Serves routes that are written for `BASE`: a body, `[status, headers, body]`, or a function that
 * gives one. The server takes the place of `BASE`, unless it is a preview.
 */
export function serveSite(routes, { isPreview = false, headers = {}, intercept } = {}) {
  return serve((request, response) => {
    const given = intercept?.(request) ?? routes[request.url] ?? routes['*'] ?? [404, {}, NOT_FOUND]
    const route = typeof given === 'function' ? given(request) : given
    if (route === 'hang') return
    const [status, own = {}, body = ''] = Array.isArray(route) ? route : [200, {}, route]
    const type =
      (status === 200 && !body.startsWith('<!doctype') && TYPES[extname(request.url)]) ||
      'text/html'
    response
      .writeHead(status, { 'content-type': type, ...headers, ...own })
      .end(isPreview ? body : body.replaceAll(BASE, `http://${request.headers.host}`))
  })
}

/** The routes that are plain files, as a built folder. */
export function builtSite(routes) {
  const files = Object.entries(routes)
    .filter(([, route]) => typeof route === 'string' && route !== 'hang')
    .map(([path, body]) => [extname(path) ? path : `${path}/index.html`, body])
  return folderWith({ '404.html': NOT_FOUND, ...Object.fromEntries(files) })
}

/** A report's problems as `code path`, sorted. */
export function findings({ problems }) {
  return problems.map(({ code, loc }) => (loc ? `${code} ${new URL(loc).pathname}` : code)).sort()
}
