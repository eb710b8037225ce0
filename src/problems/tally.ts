import type { ProblemLog } from './log.js'
import type { FileReport, Report } from './report.js'

/** The running figures of one build or validation. */
export class Tally {
  urls = 0
  duplicates = 0
  skipped = 0
  /** The first thing that was thrown, to become the cause of the failure. */
  cause: unknown
  readonly #exclusions = new Map<string, number>()
  readonly #notes = new Set<string>()

  constructor(readonly log: ProblemLog) {}

  exclude(reason: string, count = 1): void {
    this.#exclusions.set(reason, (this.#exclusions.get(reason) ?? 0) + count)
  }

  note(text: string): void {
    this.#notes.add(text)
  }

  report(files: FileReport[]): Report {
    const { errors, warnings, problems, counts } = this.log
    return {
      ok: errors === 0,
      urls: this.urls,
      duplicates: this.duplicates,
      excluded: [...this.#exclusions.values()].reduce((sum, count) => sum + count, 0),
      skipped: this.skipped,
      errors,
      warnings,
      files,
      problems: [...problems],
      problemCounts: counts,
      exclusions: Object.fromEntries(this.#exclusions),
      notes: [...this.#notes],
    }
  }
}
