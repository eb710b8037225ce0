import { relative } from 'node:path'
import { gzip } from '#runtime'
import type { RunOptions } from '../build/run-options.js'
import { assemble } from '../config/assemble.js'
import { publicationOf } from '../config/publication.js'
import type { ResolvedConfig } from '../config/resolve.js'
import { failure, SitemapError } from '../problems/error.js'
import type { Report } from '../problems/report.js'
import { folderUrl } from '../protocol/url-encoding.js'
import type { Change } from '../publish/options.js'
import { verdictOf } from '../report/verdict.js'
import { type Input, kindOf } from '../sources/kinds.js'
import { untilAborted } from '../util/abort.js'
import { formatCount } from '../util/wording.js'
import { type BuildFlags, sourceOptionsFromFlags } from './build-flags.js'
import { exitCodeOf, interruption } from './exit.js'
import { Output } from './output.js'
import { planBuild } from './plan-build.js'
import { CHANGE_MARKS, printFiles, totals } from './summary.js'
import { print, printLines, tell } from './terminal.js'

/** What `build`, `crawl` and `index` share: plan, publish, and report. */
export async function runBuild(inputs: readonly Input[], flags: BuildFlags): Promise<void> {
  const signal = interruption()
  const resolved = await untilAborted(planBuild(inputs, flags, signal), signal)
  const { config, extensions } = resolved
  if (flags.listChanges && config.history === undefined)
    throw failure('invalid-option', '--list-changes needs --history.')
  const output = new Output('build', flags)
  const subject = config.baseUrl
  const run = { ...(await output.follow(extensions, config.now, folderUrl(subject))), signal }
  const changes: Change[] = []
  const onChange = flags.listChanges ? (change: Change) => void changes.push(change) : undefined
  try {
    const { report, place } =
      config.out === '-'
        ? await toStdout(resolved, flags, run)
        : await toDestination(resolved, inputs, flags, { ...run, onChange })

    const isDryRun = config.dryRun ?? false
    const outcome = `${isDryRun ? 'A dry run: nothing was changed in' : 'Published to'} ${place}${place.endsWith('.') ? '' : '.'}`
    const verdict = isDryRun ? `Dry run: ${verdictOf('build', report).toLowerCase()}` : undefined
    const json = onChange && { changeList: changes }
    await output.show(report, { subject, verdict, outcome, json })
    if (!flags.json)
      await printLines(changes.map(({ kind, loc }) => `${CHANGE_MARKS[kind]} ${loc}`))
    if (!flags.quiet) summarize(report, outcome, isDryRun, config.only?.length === 0)
  } catch (error) {
    if (!(error instanceof SitemapError) || !error.report) throw error
    const outcome = 'Nothing was written.'
    process.exitCode = exitCodeOf(error)
    await output.show(error.report, { subject, outcome })
    tell(`${totals(error.report)}. ${outcome}`)
  }
}

interface Outcome {
  report: Report
  place: string
}

async function toDestination(
  resolved: ResolvedConfig,
  inputs: readonly Input[],
  flags: BuildFlags,
  run: RunOptions & { onChange?: (change: Change) => void },
): Promise<Outcome> {
  const { out: usual, writeOptions } = await publicationOf(resolved)
  const [first, second] = inputs
  const out =
    resolved.config.out === undefined && first && !second
      ? (kindOf(first).defaultOut?.(first.location) ?? usual)
      : usual
  const report = await assemble(resolved, sourceOptionsFromFlags(flags)).write(out, {
    ...writeOptions,
    ...run,
  })
  const { out: named } = resolved.config
  const place =
    flags.out ??
    (typeof out === 'string'
      ? relative('', out) || 'the current folder'
      : typeof named === 'string'
        ? named
        : 'the destination')
  return { report, place }
}

/** Publishes to a destination that holds one file, so that nothing is printed unless all is well. */
async function toStdout(
  resolved: ResolvedConfig,
  flags: BuildFlags,
  run: RunOptions,
): Promise<Outcome> {
  if (flags.json || flags.listChanges || flags.listExcluded || flags.history || flags.robots) {
    throw failure(
      'invalid-option',
      '--out - prints the sitemap alone, so it cannot go with --json, --history, --list-changes, --list-excluded or --robots.',
    )
  }
  const { config } = resolved
  let xml: Uint8Array | undefined
  const site = assemble(
    { ...resolved, config: { ...config, gzip: false, index: 'auto' } },
    sourceOptionsFromFlags(flags),
  )
  const report = await site.write(
    {
      list: () => Promise.resolve([]),
      read: () => Promise.resolve(undefined),
      remove: () => Promise.resolve(),
      write(name, body) {
        if (name === `${config.name}.xml` && config.sitemaps.length === 0) xml = body
        else if (name.endsWith('.xml'))
          throw failure(
            'needs-several-files',
            'This sitemap needs more than one file, so it cannot go to stdout. Give --out a folder.',
          )
        return Promise.resolve()
      },
    },
    { ...run, dryRun: config.dryRun },
  )
  if (xml) await print(config.gzip ? await gzip(xml) : xml)
  return { report: { ...report, files: [] }, place: 'stdout' }
}

function summarize(report: Report, outcome: string, isDryRun: boolean, isJoining: boolean): void {
  const { files, changes } = report
  const urls = isJoining ? files.reduce((sum, file) => sum + file.urls, 0) : report.urls
  printFiles(files, isDryRun)
  if (changes)
    tell(
      `Since the last build: ${Object.entries(changes)
        .map(([kind, count]) => `${formatCount(count as number)} ${kind}`)
        .join(', ')}.`,
    )
  tell(`${totals({ ...report, urls })}. ${outcome}`)
}
