import { create } from 'xmlbuilder2'
import { markFor, STYLESHEET_NAME } from '../protocol/file-names.js'
import { SITEMAP_NAMESPACE } from '../protocol/limits.js'
import { escapeQuietly } from './escape.js'
import type { Namespace } from './namespaces.js'

/** The text before a file's entries, and after them. */
export interface Frame {
  head: string
  tail: string
}

export function renderFrame(
  root: 'urlset' | 'sitemapindex',
  namespaces: readonly Namespace[],
  { name, stylesheet }: { name: string; stylesheet: boolean | string },
): Frame {
  const document = create({ version: '1.0', encoding: 'UTF-8' }).com(markFor(name))
  if (stylesheet !== false) {
    const href = stylesheet === true ? STYLESHEET_NAME : stylesheet
    const type = /\.xslt?(?:$|[?#])/i.test(href) ? 'text/xsl' : 'text/css'
    document.ins('xml-stylesheet', `type="${type}" href="${escapeQuietly(href)}"`)
  }
  const element = document.ele(SITEMAP_NAMESPACE, root)
  for (const { prefix, uri } of namespaces.toSorted(byPrefix)) {
    element.att(`xmlns:${prefix}`, escapeQuietly(uri))
  }
  const empty = document.end({ prettyPrint: true, allowEmptyTags: true })
  const end = empty.lastIndexOf('</')
  return { head: `${empty.slice(0, end)}\n`, tail: `${empty.slice(end)}\n` }
}

function byPrefix(a: Namespace, b: Namespace): number {
  return a.prefix < b.prefix ? -1 : 1
}
