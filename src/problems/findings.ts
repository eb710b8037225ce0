import { pathTo } from '../util/plain-data.js'
import type { Notice, Place, Problem } from './problem.js'
import { formatPath, type Issue } from './schema-problems.js'

/** A finding about a value, whose field is looked up only when it is reported. */
type Pending = Problem & { given?: unknown }

/** Each problem's field and line are searched for, so a monstrous entry must not have millions. */
const MAX_PER_ENTRY = 200

/** The problems of the entry in hand, held until its verdict and its place are known. */
export class Findings {
  hasError = false
  #pending: Pending[] = []

  get isEmpty(): boolean {
    return this.#pending.length === 0
  }

  add(problem: Pending): void {
    const isFirstError = problem.severity === 'error' && !this.hasError
    if (isFirstError) this.hasError = true
    if (this.#pending.length < MAX_PER_ENTRY || isFirstError) this.#pending.push(problem)
  }

  error(code: string, message: string, field?: string): void {
    this.add({ severity: 'error', code, message, field })
  }

  issues(issues: readonly Issue[]): void {
    for (const { code, message, path } of issues) this.error(code, message, formatPath(path))
  }

  /** Schemas may see a value more than once, so a finding about it is kept only the first time. */
  aboutValue(severity: Problem['severity'], code: string, message: string, given: unknown): void {
    if (this.#pending.some((other) => other.code === code && other.given === given)) return
    this.add({ severity, code, message, given })
  }

  readonly notice: Notice = (code, message, given) => {
    this.aboutValue('warning', code, message, given)
  }

  /** Hands over the problems, each with its field and place, and starts afresh. */
  take(entry: unknown, loc: string | undefined, place?: Place): Problem[] {
    const problems = this.#pending.map(({ severity, code, message, given, ...own }) => {
      const path = given === undefined ? undefined : pathTo(given, entry)
      const field = own.field ?? (path && formatPath(path))
      const line = own.line ?? place?.line
      return { severity, code, message, loc: own.loc ?? loc, field, source: place?.source, line }
    })
    this.#pending = []
    this.hasError = false
    return problems
  }
}
