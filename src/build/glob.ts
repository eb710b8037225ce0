import picomatch from 'picomatch/posix.js'
import { failure } from '../problems/error.js'
import { decodePath, folderUrl, pathEnd, pathStart } from '../protocol/url-encoding.js'
import { quote, quoteWhole } from '../util/wording.js'

/** Tests a normalised page URL. */
export type UrlTest = (loc: string) => boolean

export function globFault(glob: string): string | undefined {
  if (!glob.startsWith('/') && !glob.startsWith('**')) {
    const path = glob.replace(/^https?:\/\/[^/]*\/?|^\.\//, '')
    const example = glob.startsWith('*') ? `**/${glob}` : `/${path}`
    return `${quote(glob)} is not a glob: one starts with / or **. Try ${quoteWhole(example)}.`
  }
  if (/\?.*=/.test(glob)) {
    return `${quote(glob)} looks for a query, but a glob sees only the path. Use a regular expression.`
  }
  return undefined
}

export function globTest(glob: string, baseUrl: string): UrlTest {
  const fault = globFault(glob)
  if (fault) throw failure('invalid-option', fault)
  // Both sides get a first segment, since picomatch has no way to speak of the root itself.
  const anchored = glob.startsWith('/') ? `site${glob}` : glob.replace(/^\*\*(?=[^/])/, '**/*')
  const pattern = withoutFinalSlash(decodeSegments(anchored)).replace(/(?<!\\)[()|+"]/g, '\\$&')
  const expression = picomatch.makeRe(pattern, { dot: true, noextglob: true, flags: 's' })
  const pathOf = relativePath(baseUrl)
  return (loc) => {
    const { path, isInside } = pathOf(loc)
    return expression.test(withoutFinalSlash((isInside ? 'site' : 'outside') + path))
  }
}

/** An expression that starts with `^\/` can only mean the path; any other sees the whole URL. */
export function expressionTest(given: RegExp, baseUrl: string): UrlTest {
  // These flags would make each test start where the last one ended.
  const expression = new RegExp(given.source, given.flags.replace(/[gy]/g, ''))
  if (!given.source.startsWith('^\\/')) return (loc) => expression.test(loc)
  const pathOf = relativePath(baseUrl)
  return (loc) => {
    const { path, isInside } = pathOf(loc)
    return isInside && expression.test((path || '/') + loc.slice(pathEnd(loc)))
  }
}

/** Gives the decoded path of a page, from `baseUrl` if the page is under it. */
export function relativePath(
  baseUrl: string,
): (loc: string) => { path: string; isInside: boolean } {
  const folder = folderUrl(baseUrl)
  const base = decodeSegments(folder.slice(pathStart(folder), -1))
  return (loc) => {
    const path = decodeSegments(loc.slice(pathStart(loc), pathEnd(loc)))
    const isInside = path.startsWith(base) && (path[base.length] ?? '/') === '/'
    return { path: isInside ? path.slice(base.length) : path, isInside }
  }
}

/** An encoded slash stays encoded, since it parts no folders. */
function decodeSegments(path: string): string {
  return path.includes('%') ? decodePath(path.replace(/%2F/gi, '%252F')) : path
}

function withoutFinalSlash(path: string): string {
  return path.endsWith('/') ? path.slice(0, -1) : path
}
