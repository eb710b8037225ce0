import { finished, type Problem } from './problem.js'
import type { Severities } from './severity.js'

const KEPT_PER_CODE = 20

export interface LogOptions {
  onProblem?: ((problem: Problem) => void) | undefined
  severity?: Severities | undefined
  /** For a build, whose errors mean that its output would be wrong: `severity` cannot lower them. */
  keepsErrors?: boolean
}

/** Counts every problem and keeps the first few of each code, so memory stays flat. */
export class ProblemLog {
  errors = 0
  warnings = 0
  readonly problems: Problem[] = []
  readonly #counts = new Map<string, number>()

  constructor(private readonly options: LogOptions = {}) {}

  get counts(): Record<string, number> {
    return Object.fromEntries(this.#counts)
  }

  add(found: Problem): void {
    const { onProblem, severity: chosen = {}, keepsErrors } = this.options
    const isFixed =
      !Object.hasOwn(chosen, found.code) || (keepsErrors && found.severity === 'error')
    const severity = (isFixed ? undefined : chosen[found.code]) ?? found.severity
    if (severity === 'off') return
    const problem = { ...found, severity }
    const count = (this.#counts.get(problem.code) ?? 0) + 1
    this.#counts.set(problem.code, count)
    // Warnings under the same code must not crowd out the only error.
    const isFirstError = problem.severity === 'error' && this.errors === 0
    if (problem.severity === 'error') this.errors++
    else this.warnings++
    if (count <= KEPT_PER_CODE || isFirstError) this.problems.push(finished(problem))
    onProblem?.(finished(problem))
  }
}

/** The problems that share a code and a severity. */
export interface ProblemGroup extends Pick<Problem, 'code' | 'severity'> {
  problems: Problem[]
  /** How many more there were than a report keeps. */
  more: number
}

/** Errors first. `counts` are a report's `problemCounts`. */
export function groupProblems(
  problems: readonly Problem[],
  counts: Readonly<Record<string, number>> = {},
): ProblemGroup[] {
  const groups = new Map<string, ProblemGroup>()
  const unlisted = new Map(Object.entries(counts))
  for (const problem of problems) {
    const { code, severity } = problem
    const group = groups.get(severity + code) ?? { code, severity, problems: [], more: 0 }
    groups.set(severity + code, group)
    group.problems.push(problem)
    unlisted.set(code, (unlisted.get(code) ?? 0) - 1)
  }
  for (const group of [...groups.values()].sort((a, b) => b.problems.length - a.problems.length)) {
    group.more = Math.max(unlisted.get(group.code) ?? 0, 0)
    unlisted.delete(group.code)
  }
  return [...groups.values()].sort(
    (a, b) => Number(a.severity === 'warning') - Number(b.severity === 'warning'),
  )
}
