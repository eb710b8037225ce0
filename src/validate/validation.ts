import { extensionSet } from '../extension/set.js'
import { problemsOf } from '../problems/error.js'
import type { FileReport, Report } from '../problems/report.js'
import { checkSeverities } from '../problems/severity.js'
import { Tally } from '../problems/tally.js'
import { type Opened, openInput, optionsFor } from '../read/location.js'
import type { ValidateSettings } from '../read/options.js'
import { type FileVisit, Walk } from '../read/walk.js'
import { EntryCheck } from './entry.js'
import { FileCheck } from './file.js'
import { robotsBeside } from './robots.js'

/** Several inputs count as one set, so that links back are found across them. */
export async function validateAll(
  inputs: readonly unknown[],
  settings: ValidateSettings,
): Promise<Report> {
  const extensions = extensionSet(settings.extensions)
  checkSeverities(settings.severity, extensions)
  const tally = new Tally(settings)
  const entries = new EntryCheck(extensions, settings, tally)
  const files: FileReport[] = []

  for (const input of inputs) {
    const indexes: FileReport[] = []
    let current: { visit: FileVisit; check: FileCheck } | undefined
    const open = (): Promise<Opened> => openInput(input, optionsFor(input, inputs, settings))
    for await (const step of new Walk(settings).from(open)) {
      if (step.type === 'failure') {
        for (const problem of step.problems) {
          // Neither says that anything is wrong: only that it could not be checked from here.
          const isElsewhere =
            step.unopened?.isOthers && ['missing-child', 'not-followed'].includes(problem.code)
          tally.log.add(isElsewhere ? { ...problem, severity: 'warning' } : problem)
        }
        continue
      }
      const { visit } = step
      if (current?.visit !== visit) {
        if (!visit.listing) entries.isBlocked = await robotsBeside(visit.opened, settings.baseUrl)
        current = { visit, check: new FileCheck(visit, entries, settings, tally.log) }
      }
      if (step.type === 'elements')
        for (const element of step.elements) current.check.element(element)
      else (visit.document.kind === 'index' ? indexes : files).push(current.check.end(step.isWhole))
      settings.onProgress?.({ urls: tally.urls })
    }
    files.push(...indexes.reverse())
  }
  try {
    entries.end()
  } catch (error) {
    for (const problem of problemsOf(error, 'extension-failed')) tally.log.add(problem)
  }
  return tally.report(files)
}
