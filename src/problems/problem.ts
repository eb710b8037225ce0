/** Something wrong, or unwise, and where it is. */
export interface Problem {
  /** An error fails the run; a warning does not. */
  severity: 'error' | 'warning'
  /** Stable, and listed in the manual. */
  code: string
  /** What was given, what is allowed, and the likely fix. */
  message: string
  /** The page that it concerns. */
  loc?: string
  /** A path into the entry, such as `videos[0].duration`. */
  field?: string
  /** The file or address that the entry came from. */
  source?: string
  /** The line in `source`, from 1. */
  line?: number
}

/** Where an entry stands in its input. */
export type Place = Pick<Problem, 'source' | 'line'>

/** Why a value cannot be used. It is returned, as throwing is too slow for a million bad rows. */
export class Refusal {
  constructor(
    readonly code: string,
    readonly message: string,
  ) {}
}

/** Reports a value that was usable only after a change that its owner should hear of. */
export type Notice = (code: string, message: string, given: unknown) => void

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

/** One line: `pages.csv:7: https://example.com/a: lastmod: …`. */
export function formatProblem({ source, line, loc, field, message }: Problem): string {
  const place = source !== undefined && line !== undefined ? `${source}:${line}` : source
  return [place, loc, field, message].filter((part) => part).join(': ')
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
