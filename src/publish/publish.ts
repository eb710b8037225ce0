import { temporaryStage } from '#disk'
import { Build } from '../build/build.js'
import { contentFiles, reportOf } from '../build/files.js'
import type { Plan } from '../build/plan.js'
import { failure, SitemapError } from '../problems/error.js'
import type { FileReport, Report } from '../problems/report.js'
import { parseOptions } from '../problems/schema-problems.js'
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
  try {
    plugins = await openPlugins(context)
    const pageHooks = plugins.flatMap((plugin) => plugin.pageHooks ?? [])
    build = await Build.start(plan, { ...options, groups: context.groups, pageHooks })
    const files = await stageAndRelease(build, destination, plugins, context)
    if (!options.dryRun) {
      outcome = 'The new sitemap is live.'
      for (const callback of build.afterPublish) await callback()
      for (const plugin of plugins) await plugin.published?.()
    }
    const report = build.tally.report(files)
    return plugins.reduce((whole, plugin) => ({ ...whole, ...plugin.report?.() }), report)
  } catch (error) {
    if (options.signal?.aborted && error === options.signal.reason) throw error
    throw plugins.reduce(redacted, writeFailure(error, outcome))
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
): Promise<FileReport[]> {
  const { dryRun = false, signal } = context.options
  const stage = (dryRun ? undefined : destination.stage?.()) ?? temporaryStage()
  let unlock: Unlock | undefined
  let release: Release | undefined
  try {
    const built: WaitingFile[] = []
    for await (const file of contentFiles(build)) built.push(await stageFile(stage, file))

    if (!dryRun) unlock = await destination.lock?.(signal)
    const previousUrls = plugins.find((plugin) => plugin.previousUrls)?.previousUrls
    const planned = await planRelease({ build, context, destination, stage, previousUrls }, built)
    release = new Release(planned, destination, stage, dryRun)
    for (const plugin of plugins) await plugin.prepare?.(release)

    await runSteps(dryRun ? [] : release.steps(), async () => unlock?.check?.(), signal)
    return release.files.map((file) => ({ ...reportOf(file), status: file.status }))
  } finally {
    await release?.close()
    await unlock?.()
    await stage.close()
  }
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
