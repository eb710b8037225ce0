import type { PageOutcome } from '../../web/page.js'

/** An address to fetch, and how the crawl came to it. */
export interface Task {
  url: string
  /** The page that links to it. */
  from?: string
  depth: number
  /** Redirects on the way from that page. */
  hops: number
}

/** A finished task: one line of the checkpoint. */
export interface Visit extends PageOutcome {
  url: string
  from?: string
  /** The status of a broken link. */
  broken?: number
  /** Whether a redirect led here, and no link. */
  isRedirectTarget?: boolean
  /** Where it redirects, if that is inside the crawl. */
  redirect?: string
  /** The tasks that it was the first to lead to. */
  found?: Task[]
}
