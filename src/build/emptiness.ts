import type { Problem } from '../problems/problem.js'
import type { Report } from '../problems/report.js'
import { formatCount } from '../util/wording.js'

export type Counts = Pick<Report, 'errors' | 'excluded' | 'skipped'>

/** The error for a set or group that came to nothing, unless an earlier error explains that. */
export function emptiness(subject: string, before: Counts, after: Counts): Problem | undefined {
  if (after.errors > before.errors) return undefined
  const reasons = (['excluded', 'skipped'] as const)
    .filter((reason) => after[reason] > before[reason])
    .map((reason) => `${formatCount(after[reason] - before[reason])} ${reason}`)
  const why = reasons.length > 0 ? ` (${reasons.join(', ')})` : ''
  const message = `${subject} has no entries${why}, so it would replace what is published with nothing. Check its sources, or set allowEmpty.`
  return { severity: 'error', code: 'empty', message }
}
