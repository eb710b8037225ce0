import { relative } from 'node:path'
import { gzip } from '#runtime'
import type { RunOptions } from '../build/run-options.js'
import { assemble } from '../config/assemble.js'
import { publicationOf } from '../config/publication.js'
import type { ResolvedConfig } from '../config/resolve.js'
import { failure, SitemapError } from '../problems/error.js'
import type { Report } from '../problems/report.js'
import { Tally } from '../problems/tally.js'
import { folderUrl } from '../protocol/url-encoding.js'
import type { Change } from '../publish/options.js'
import { type Input, kindOf } from '../sources/kinds.js'
import { untilAborted } from '../util/abort.js'
import { formatCount } from '../util/wording.js'
import { type BuildFlags, sourceOptionsFromFlags } from './build-flags.js'
import { exitCodeOf, interruption } from './exit.js'
import { Output } from './output.js'
import { planBuild } from './plan-build.js'
import { CHANGE_MARKS, printFiles, totals } from './summary.js'
import { print, tell } from './terminal.js'

/** What `build`, `crawl` and `index` share: plan, publish, and tell. */
export async function runBuild(inputs: readonly Input[], flags: BuildFlags): Promise<void> {
  const signal = interruption()
  const output = new Output(flags)
  const changes: Change[] = []
  let subject = ''
  try {
    const resolved = await untilAborted(planBuild(inputs, flags, signal), signal)
    const { config, extensions } = resolved
    subject = config.baseUrl
    if (flags.listChanges && config.history === undefined)
      throw failure('invalid-option', '--list-changes needs --history.')
    const run = {
      ...(await output.follow(extensions, config.now, folderUrl(config.baseUrl))),
      signal,
    }
    const onChange = flags.listChanges ? (change: Change) => void changes.push(change) : undefined
    const { report, place } =
      config.out === '-'
        ? await toStdout(resolved, flags, run)
        : await toDestination(resolved, inputs, flags, { ...run, onChange })

    await output.show(report, subject, onChange && { changeList: changes })
    if (!flags.json)
      await print(changes.map(({ kind, loc }) => `${CHANGE_MARKS[kind]} ${loc}\n`).join(''))
    if (!flags.quiet) summarize(report, place, config.dryRun ?? false, config.only?.length === 0)
  } catch (error) {
    if (!(error instanceof SitemapError)) throw error
    const report = error.report ?? failureReport(error)
    await output.show(report, subject)
    if (error.report) tell(`${totals(report)}. Nothing was written.`)
    process.exitCode = exitCodeOf(error)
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
  if (flags.json || flags.listChanges || flags.history || flags.robots) {
    throw failure(
      'invalid-option',
      '--out - prints the sitemap alone, so it cannot go with --json, --history, --list-changes or --robots.',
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

function summarize(report: Report, place: string, isDryRun: boolean, isJoining: boolean): void {
  const { files, changes } = report
  const urls = isJoining ? files.reduce((sum, file) => sum + file.urls, 0) : report.urls
  printFiles(files, isDryRun)
  if (changes)
    tell(
      `Since the last build: ${Object.entries(changes)
        .map(([kind, count]) => `${formatCount(count as number)} ${kind}`)
        .join(', ')}.`,
    )
  tell(
    `${totals({ ...report, urls })}. ${isDryRun ? 'A dry run: nothing was changed in' : 'Published to'} ${place}${place.endsWith('.') ? '' : '.'}`,
  )
}

function failureReport({ problems }: SitemapError): Report {
  const tally = new Tally()
  for (const problem of problems) tally.log.add(problem)
  return tally.report([])
}
