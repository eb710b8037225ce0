import { decodeBuffer } from 'encoding-sniffer'
import { Parser } from 'htmlparser2'
import { pastLimit } from '../io/limits.js'
import { formatCount } from '../util/wording.js'
import { MainContent } from './content.js'

type Attributes = Record<string, string | undefined>

/** The parser's time grows with the square of this. */
const MAX_OPEN_ELEMENTS = 20_000

const ROBOTS_NAMES = ['robots', 'googlebot', 'bingbot']
const MODIFIED_NAMES = [
  'article:modified_time',
  'og:updated_time',
  'datemodified',
  'dcterms.modified',
  'dc.date.modified',
  'last-modified',
]

/** What a page's HTML says, with addresses as they stand. */
export class Markup {
  base: string | undefined
  canonical: string | undefined
  refresh: string | undefined
  modified: string | undefined
  title = ''
  readonly robots: string[] = []
  readonly alternates: [code: string, href: string][] = []
  readonly links: string[] = []
  readonly jsonLd: string[] = []
  readonly content = new MainContent()
  /** Depth inside elements whose markup does not take effect. */
  #inert = 0
  #isInBody = false
  #capture: 'title' | 'json' | undefined

  constructor(bytes: Buffer, url: string, charset?: string) {
    let depth = 0
    const parser = new Parser({
      onopentag: (name, attributes) => {
        if (++depth > MAX_OPEN_ELEMENTS)
          throw pastLimit(
            `This page has over ${formatCount(MAX_OPEN_ELEMENTS)} unclosed elements`,
            { source: url },
          )
        this.#open(name, attributes)
      },
      ontext: (text) => {
        if (this.#capture === 'title') this.title += text
        else if (this.#capture === 'json') this.jsonLd.push((this.jsonLd.pop() ?? '') + text)
        else this.content.text(text)
      },
      onclosetag: (name) => {
        depth--
        if (isInert(name)) this.#inert--
        this.#capture = undefined
        this.content.close()
      },
    })
    parser.end(
      decodeBuffer(bytes, { defaultEncoding: 'utf-8', transportLayerEncodingLabel: charset }),
    )
  }

  #open(name: string, attributes: Attributes): void {
    const { href, rel = '', type = '' } = attributes
    this.content.open(name, attributes)
    if (isInert(name)) this.#inert++
    if ((name === 'a' || name === 'area') && href !== undefined && !/\bnofollow\b/i.test(rel))
      this.links.push(href)
    if (this.#inert > 0) return

    if (name === 'meta') this.#meta(attributes)
    else if (name === 'link' && href !== undefined && !this.#isInBody)
      this.#link(href, rel, attributes)
    else if (name === 'base') this.base ??= href
    else if (name === 'body') this.#isInBody = true
    else if (name === 'title' && this.title === '') this.#capture = 'title'
    else if (name === 'script' && /^application\/ld\+json/i.test(type)) {
      this.#capture = 'json'
      this.jsonLd.push('')
    }
  }

  #meta({ name, property, itemprop, 'http-equiv': header, content = '' }: Attributes): void {
    for (const key of [name, property, itemprop, header].map(
      (given) => given?.trim().toLowerCase() ?? '',
    )) {
      if (ROBOTS_NAMES.includes(key)) this.robots.push(content)
      else if (MODIFIED_NAMES.includes(key) && content.trim() !== '')
        this.modified ??= content.trim()
    }
    if (header?.toLowerCase() === 'refresh') this.refresh ??= refreshTarget(content)
  }

  #link(href: string, rel: string, { hreflang, type = 'html' }: Attributes): void {
    const relations = rel.toLowerCase().split(/\s+/)
    if (relations.includes('canonical')) this.canonical ??= href
    // A feed may have a language too, and is no translation.
    if (relations.includes('alternate') && hreflang?.trim() && /html/i.test(type))
      this.alternates.push([hreflang.trim(), href])
  }
}

function isInert(name: string): boolean {
  return name === 'template' || name === 'noscript' || name === 'svg'
}

/** The address in `5; url=/next`, as a meta tag or a header has it. */
export function refreshTarget(content: string): string | undefined {
  return /^\s*[\d.]+\s*[;, ]\s*(?:url\s*=\s*)?["']?([^"']+)/i.exec(content)?.[1]
}
