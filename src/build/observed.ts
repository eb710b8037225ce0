import type { Fields } from '../util/plain-data.js'

/** What a scan or a crawl saw of a page, beyond the fields of its entry. A history dates it by this. */
export interface Observed {
  /** The entry's `contentHash`, which `blocks` refine. */
  contentHash: string
  /** Short hashes of its blocks of text. */
  blocks?: string | undefined
  /** The entry's `lastmod`, if that is only a `Last-Modified` header, which any deploy may move. */
  servedDate?: string | undefined
}

/** What still describes the entry. A user's rule may have given it a hash or a date of its own. */
export function observedOf(entry: Fields, observed: Observed | undefined): Observed | undefined {
  return (
    observed && {
      contentHash: observed.contentHash,
      blocks: entry.contentHash === observed.contentHash ? observed.blocks : undefined,
      servedDate: entry.lastmod === observed.servedDate ? observed.servedDate : undefined,
    }
  )
}
