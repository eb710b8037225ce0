import { namesFile } from '../../protocol/file-endings.js'
import { folderUrl, isInScope } from '../../protocol/url-encoding.js'
import { webAddress } from '../../web/addresses.js'

/** Where a crawl may go, and how the crawled addresses map to the public ones. */
export class CrawledSite {
  readonly start: string
  readonly origin: string
  readonly publicOrigin: string
  readonly #folder: string
  /** The same place, as it is crawled and as it is published. */
  readonly #crawledRoot: string
  readonly #publicRoot: string
  /** Where links that were written for the public path, such as /shop/a, lead in the preview. */
  readonly #publicPath: string

  constructor(start: string, baseUrl: string | undefined) {
    this.start = webAddress(start) ?? start
    this.origin = new URL(start).origin
    // `/docs` is taken for a folder, as that is the narrower reading.
    this.#folder = folderUrl(namesFile(this.start) ? new URL('.', start).href : start)
    const base = new URL(folderUrl(baseUrl ?? this.origin))
    const sharesPath =
      this.#folder.startsWith(this.origin + base.pathname) || base.origin === this.origin
    this.publicOrigin = base.origin
    this.#crawledRoot = sharesPath ? `${this.origin}/` : this.#folder
    this.#publicRoot = sharesPath ? `${base.origin}/` : base.href
    this.#publicPath = this.origin + this.#publicRoot.slice(base.origin.length)
  }

  /** The address to request for a link, or `undefined` if it leads outside. */
  target(link: string): string | undefined {
    const url = swapRoot(this.toPublic(link), this.#publicRoot, this.#crawledRoot)

    return isInScope(url, this.#folder) ? url : undefined
  }

  readonly toPublic = (url: string): string =>
    swapRoot(
      url,
      url.startsWith(this.#publicPath) ? this.#publicPath : this.#crawledRoot,
      this.#publicRoot,
    )
}

function swapRoot(url: string, from: string, to: string): string {
  if (url.startsWith(from)) return to + url.slice(from.length)
  return `${url}/` === from ? to : url
}
