import type { Problem } from './problem.js'

const KEPT_PER_CODE = 20

/** Counts every problem and keeps the first few of each code, so memory stays flat. */
export class ProblemLog {
  errors = 0
  warnings = 0
  readonly problems: Problem[] = []
  readonly #counts = new Map<string, number>()
  readonly #listener: ((problem: Problem) => void) | undefined

  constructor(listener?: (problem: Problem) => void) {
    this.#listener = listener
  }

  get counts(): Record<string, number> {
    return Object.fromEntries(this.#counts)
  }

  add(problem: Problem): void {
    const count = (this.#counts.get(problem.code) ?? 0) + 1
    this.#counts.set(problem.code, count)
    // Warnings under the same code must not crowd out the only error.
    const isFirstError = problem.severity === 'error' && this.errors === 0
    if (problem.severity === 'error') this.errors++
    else this.warnings++
    if (count <= KEPT_PER_CODE || isFirstError) this.problems.push(withoutGaps(problem))
    this.#listener?.(problem)
  }
}

function withoutGaps(problem: Problem): Problem {
  const given = Object.entries(problem).filter(([, value]) => value !== undefined)
  return Object.fromEntries(given) as unknown as Problem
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
