// Columns that send a crawler on to another page.
import type { SourceContext } from '../../../build/source.js'
import { pageKey } from '../../../protocol/same-url.js'
import { looksLikeUrl } from '../typed-url.js'
import { simplify } from './field-names.js'
import { OWN_PART } from './judges.js'
import { NOT_CANONICAL, type Reason, REDIRECT } from './verdicts.js'

/** Why a row is left out if this column names another page. */
export function reasonIfOtherPage(name: string): Reason | undefined {
  const simple = simplify(name.replace(OWN_PART, ''))
  if (/^(?:rel)?canonical(?:url|link(?:element)?)?1?$/.test(simple)) return NOT_CANONICAL
  return /^redirect(?:s?to|ur[li]|target)?$/.test(simple) ? REDIRECT : undefined
}

/** The scheme, www and a final slash do not make another page. */
export function isOtherPage(value: string, loc: string, { pageUrl }: SourceContext): boolean {
  if (value === loc || !looksLikeUrl(value)) return false
  const keyOf = (url: string): string => pageKey(url.replace(/^https?:\/\/(?:www\.)?|#.*/gi, ''))
  return keyOf(pageUrl(value) ?? value) !== keyOf(pageUrl(loc) ?? loc)
}
