import { basename, dirname } from 'node:path'
import type { Command } from 'commander'
import type { RunOptions } from '../build/run-options.js'
import type { ExtensionSet } from '../extension/set.js'
import { failure, messageOf } from '../problems/error.js'
import type { Report } from '../problems/report.js'
import type { Survey } from '../report/survey.js'
import { exitCodeFor } from './exit.js'
import { printProblem, printProblems } from './problems.js'
import { printNotes } from './summary.js'
import { printJson, progressLine } from './terminal.js'

export interface OutputFlags {
  json?: boolean
  quiet?: boolean
  allProblems?: boolean
  html?: string
}

export function addOutputFlags(command: Command): void {
  command
    .optionsGroup('Output:')
    .option('--json', 'Print the report to stdout.')
    .option('--html <file>', 'Write the report as a page.')
    .option('--all-problems', 'List every problem as it is found, not 20 of each code.')
    .option('-q, --quiet', 'Print errors only.')
}

/** Follows a build or a validation, and then shows its report in each form that was asked for. */
export class Output {
  #survey: Survey | undefined
  #streamed = 0

  constructor(private readonly flags: OutputFlags) {}

  async follow(extensions: ExtensionSet, now = new Date(), folder?: string): Promise<RunOptions> {
    const { html, quiet, allProblems } = this.flags
    if (html !== undefined)
      this.#survey = new (await import('../report/survey.js')).Survey(
        now,
        extensions.map(({ key }) => key),
        folder,
      )
    const onProblem: RunOptions['onProblem'] = (problem) => {
      this.#streamed++
      printProblem(problem)
    }
    return {
      onProgress: progressLine(quiet),
      onPage: this.#survey?.add,
      onProblem: allProblems ? onProblem : undefined,
    }
  }

  async show(report: Report, subject: string, extra?: object): Promise<void> {
    const { json, quiet, html } = this.flags
    if (!quiet) printNotes(report)
    if (this.#streamed !== report.errors + report.warnings)
      printProblems(
        report.problems.filter(({ severity }) => !quiet || severity === 'error'),
        report.problemCounts,
      )
    if (json) await printJson({ ...report, ...extra })
    if (html === undefined || !this.#survey) return
    const [{ renderReport }, { replaceFile }] = await Promise.all([
      import('../report/page.js'),
      import('../io/disk-stage.js'),
    ])
    await replaceFile(dirname(html), basename(html), [
      renderReport(subject, report, this.#survey),
    ]).catch((cause: unknown) => {
      // The sitemap may be published by now, and its summary must still be told.
      process.exitCode = exitCodeFor(
        failure('write-failed', `The report could not be written: ${messageOf(cause)}`, {
          source: html,
          cause,
        }),
      )
    })
  }
}
