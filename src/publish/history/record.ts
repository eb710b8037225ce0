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
  const [loc = '', groups = '', digest = '', stated = '', date = '', pending] = line.split('\t')
  return {
    loc,
    groups: groups === '' ? [] : groups.split(','),
    digest,
    stated,
    date,
    isPending: pending === '1',
  }
}

export function formatRecord({ loc, groups, digest, stated, date, isPending }: PageRecord): string {
  return [loc, groups.join(','), digest, stated, date, isPending ? '1' : '0'].join('\t')
}
