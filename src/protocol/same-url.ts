const LOWER_CASE_ESCAPE = /%(?:[a-f].|.[a-f])/g

/**
 * The form in which to compare two normalised URLs: `%c3` and `%C3` are the same byte.
 *
 * @param url - An absolute, encoded URL, such as a page's `loc`.
 * @example
 * ```ts
 * import { urlKey } from 'sitemapsmith'
 *
 * urlKey('https://example.com/%c3%a4') === urlKey('https://example.com/%C3%A4') // true
 * ```
 */
export function urlKey(url: string): string {
  // Replacing by a function is slow even where nothing matches.
  return url.includes('%') && url.search(LOWER_CASE_ESCAPE) !== -1
    ? url.replace(LOWER_CASE_ESCAPE, (escape) => escape.toUpperCase())
    : url
}
