/** What a page's robots meta tags and its X-Robots-Tag header ask of us. */
export function directivesOf(
  metaContents: readonly string[],
  header: string,
): { mayIndex: boolean; mayFollow: boolean } {
  // In `max-image-preview: none`, "none" is a value, and no directive.
  const words = [...metaContents, forUs(header)]
    .join()
    .toLowerCase()
    .replace(/: */g, ':')
    .split(/[\s,;]+/)
  const forbids = (directive: string): boolean =>
    words.includes(directive) || words.includes('none')
  return { mayIndex: !forbids('noindex'), mayFollow: !forbids('nofollow') }
}

/** `otherbot: noindex, nofollow` is for that crawler alone. */
function forUs(header: string): string {
  return header
    .split(/, *(?=(?!max-|unavailable_after)[\w-]+ *:)/i)
    .map((part) => part.replace(/^ *(?:googlebot|bingbot|sitemapsmith) *:/i, ''))
    .filter((part) => !/^ *(?!max-|unavailable_after)[\w-]+ *:/i.test(part))
    .join()
}
