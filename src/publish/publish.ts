import { temporaryStage } from '#disk'
import { Build } from '../build/build.js'
import { contentFiles, reportOf } from '../build/files.js'
import type { Plan } from '../build/plan.js'
import { failure, SitemapError } from '../problems/error.js'
import type { FileReport, Report } from '../problems/report.js'
import { parseOptions } from '../problems/schema-problems.js'
import type { Tally } from '../problems/tally.js'
import { folderUrl } from '../protocol/url-encoding.js'
import { quote, suggestion } from '../util/wording.js'
import { type Destination, type Unlock, withContext } from './destinations/destination.js'
import { destinationOf } from './destinations/folder.js'
import { type WriteOptions, writeOptionsSchema } from './options.js'
import { planRelease } from './planner.js'
import type { Plugin, PluginContext } from './plugin.js'
import { openPlugins } from './plugins/index.js'
import { Release, stageFile, type WaitingFile } from './release.js'
import { runSteps, writeFailure } from './steps.js'

/** Builds a plan and publishes it, with every plugin that the options call for. */
export async function publish(plan: Plan, target: unknown, given: unknown): Promise<Report> {
  const options: WriteOptions = parseOptions(writeOptionsSchema, given)
  const { settings } = plan
  let build: Build
  const warn = (code: string, message: string): void => {
    build.tally.log.add({ severity: 'warning', code, message })
  }
  const context: PluginContext = {
    settings,
    options,
    groups: options.only && groupsNamed(options.only, plan),
    folderUrl: folderUrl(settings.filesUrl ?? settings.baseUrl),
    today: () => build.today,
    note(text) {
      build.tally.note(text)
    },
    warn,
  }
  const destination = withContext(destinationOf(target), { signal: options.signal, warn })

  let plugins: Plugin[] = []
  let outcome: string | undefined
  let tally: Tally | undefined
  /** The release's files, from the moment that some of them may be live. */
  let touched: FileReport[] = []
  try {
    plugins = await openPlugins(context)
    const pageHooks = plugins.flatMap((plugin) => plugin.pageHooks ?? [])
    build = await Build.start(plan, { ...options, groups: context.groups, pageHooks })
    tally = build.tally
    const files = await stageAndRelease(build, destination, plugins, context, (planned) => {
      touched = planned
    })
    if (!options.dryRun) {
      outcome = 'The new sitemap is live.'
      for (const callback of build.afterPublish) await callback()
      for (const plugin of plugins) await plugin.published?.()
    }
    const report = build.tally.report(files)
    return plugins.reduce((whole, plugin) => ({ ...whole, ...plugin.report?.() }), report)
  } catch (error) {
    if (options.signal?.aborted && error === options.signal.reason) throw error
    const failed = plugins.reduce(redacted, writeFailure(error, outcome))
    const hasReport = error instanceof SitemapError && error.report !== undefined
    throw tally && !hasReport ? withReport(failed, tally, touched) : failed
  } finally {
    for (const plugin of plugins) await plugin.close?.()
  }
}

/** Stages every file, takes the lock, plans the release, and carries it out. */
async function stageAndRelease(
  build: Build,
  destination: Destination,
  plugins: readonly Plugin[],
  context: PluginContext,
  onStart: (files: FileReport[]) => void,
): Promise<FileReport[]> {
  const { dryRun = false, signal } = context.options
  const stage = (dryRun ? undefined : destination.stage?.()) ?? temporaryStage()
  let unlock: Unlock | undefined
  let release: Release | undefined
  try {
    const built: WaitingFile[] = []
    const onXml = (xml: Uint8Array): void => {
      for (const plugin of plugins) plugin.onXml?.(xml)
    }
    for await (const file of contentFiles(build, onXml)) built.push(await stageFile(stage, file))

    if (!dryRun) unlock = await destination.lock?.(signal)
    const previousUrls = plugins.find((plugin) => plugin.previousUrls)?.previousUrls
    const planned = await planRelease({ build, context, destination, stage, previousUrls }, built)
    release = new Release(planned, destination, stage, dryRun)
    for (const plugin of plugins) await plugin.prepare?.(release)

    onStart(release.files.filter(({ status }) => status !== 'removed').map(reportOf))
    await runSteps(dryRun ? [] : release.steps(), async () => unlock?.check?.(), signal)
    return release.files.map((file) => ({ ...reportOf(file), status: file.status }))
  } finally {
    await release?.close()
    await unlock?.()
    await stage.close()
  }
}

/** A failure to publish carries the figures of the build that came before it. */
function withReport(
  { problems, cause }: SitemapError,
  tally: Tally,
  files: FileReport[],
): SitemapError {
  for (const problem of problems) tally.log.add(problem)
  return new SitemapError(problems, { cause, report: tally.report(files) })
}

/** An error that held a secret also loses its cause, which would repeat it. */
function redacted(error: SitemapError, plugin: Plugin): SitemapError {
  const hide = (text: string): string => plugin.redact?.(text) ?? text
  if (hide(error.message) === error.message) return error
  return new SitemapError(error.problems.map((one) => ({ ...one, message: hide(one.message) })))
}

function groupsNamed(only: readonly string[], { groups, settings }: Plan): string[] {
  return only.map((name) => {
    if (groups.has(name)) return name
    if (name === settings.name) return ''
    const known = [...groups.keys(), settings.name]
    const message = `There is no group ${quote(name)}.${suggestion(name, known) || ` Known: ${known.join(', ')}.`}`
    throw failure('invalid-option', message, { path: ['only'] })
  })
}
