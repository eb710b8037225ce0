import { decodePath, encodedAddress, parseUrl } from '../protocol/url-encoding.js'

/** An http(s) address, normalised and without its fragment. */
export function webAddress(href: string, base?: string | URL): string | undefined {
  const url = parseUrl(href, base)
  return url && /^https?:$/.test(url.protocol) ? encodedAddress(url) : undefined
}

/** Equal for addresses that differ only by index.html, .html, a final slash or their escapes. */
export function pageKey(url: string): string {
  return decodePath(url.replace(/(?:\/index\.html?|\/index|\.html?|\/)(?=\?|$)/, ''))
}
