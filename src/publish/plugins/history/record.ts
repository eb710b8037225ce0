/** What the history knows of one URL. An empty string stands for "none". */
export interface PageRecord {
  loc: string
  /** The groups that hold it, with `.` for no group. None, once the page has been removed. */
  groups: string[]
  /** Of its last `contentHash`. */
  digest: string
  /** The last `lastmod` that its entry gave. */
  stated: string
  /** When it is last known to have changed. */
  date: string
  /** Whether a change has yet to reach IndexNow. */
  isPending: boolean
}

export const NO_GROUP = '.'

export function parseRecord(line: string): PageRecord {
  // Several times as fast as `split`.
  let start = 0
  const next = (): string => {
    const tab = line.indexOf('\t', start)
    const end = tab === -1 ? line.length : tab
    const field = line.slice(start, end)
    start = end + 1
    return field
  }
  const loc = next()
  const groups = next()
  return {
    loc,
    groups: groups.includes(',') ? groups.split(',') : groups === '' ? [] : [groups],
    digest: next(),
    stated: next(),
    date: next(),
    isPending: next() === '1',
  }
}

export function formatRecord({ loc, groups, digest, stated, date, isPending }: PageRecord): string {
  return [loc, groups.join(','), digest, stated, date, isPending ? '1' : '0'].join('\t')
}
