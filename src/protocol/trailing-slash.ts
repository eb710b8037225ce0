import { namesFile } from './file-endings.js'
import { pathEnd, pathStart } from './url-encoding.js'

/** Adds or removes the final slash of a normalised page URL's path. */
export function withTrailingSlash(url: string, rule: 'add' | 'remove'): string {
  const end = pathEnd(url)
  if (rule === 'remove') {
    const afterRoot = pathStart(url) + 1
    let kept = end
    while (kept > afterRoot && url[kept - 1] === '/') kept--
    return kept === end ? url : url.slice(0, kept) + url.slice(end)
  }
  if (url[end - 1] === '/') return url
  return namesFile(url) ? url : `${url.slice(0, end)}/${url.slice(end)}`
}
