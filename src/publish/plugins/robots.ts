import { failure } from '../../problems/error.js'
import { decodePath } from '../../protocol/url-encoding.js'

/** robots.txt with a `Sitemap:` line for each address, or `undefined` if it has them already. */
export function withSitemapLines(
  robots: Uint8Array | undefined,
  addresses: readonly string[],
): Uint8Array | undefined {
  const before = robots ?? new Uint8Array()
  if (before.includes(0)) {
    throw failure(
      'robots-encoding',
      'robots.txt is in UTF-16, which crawlers do not read. Save it as UTF-8.',
    )
  }
  const text = new TextDecoder().decode(before)
  const named = [...text.matchAll(/^[ \t]*sitemap[ \t]*:[ \t]*([^\s#]+)/gim)].map(
    ([, address = '']) => decodePath(address),
  )
  const missing = addresses.filter((address) => !named.includes(decodePath(address)))
  if (missing.length === 0) return undefined

  const lineEnd = /\r\n|\r|\n/.exec(text)?.[0] ?? '\n'
  const opening = text === '' || /[\r\n]$/.test(text) ? '' : lineEnd
  const added = new TextEncoder().encode(
    opening + missing.map((address) => `Sitemap: ${address}${lineEnd}`).join(''),
  )
  const after = new Uint8Array(before.length + added.length)
  after.set(before)
  after.set(added, before.length)
  return after
}
