import { folder, History, temporaryStage } from '#publish-disk'
import { Build } from '../build/build.js'
import { contentFiles, reportOf } from '../build/files.js'
import type { Plan } from '../build/plan.js'
import type { Stage } from '../io/stage.js'
import { failure, messageOf, SitemapError } from '../problems/error.js'
import type { FileReport, Report } from '../problems/report.js'
import { parseOptions } from '../problems/schema-problems.js'
import { counted, quote, suggestion } from '../util/wording.js'
import { keyFileStep, publishing, robotsStep } from './companions.js'
import type { Destination } from './destinations/destination.js'
import { type WriteOptions, writeOptionsSchema } from './options.js'
import { IndexNow } from './plugins/index-now.js'
import { ReleasePlanner, stageFile, type WaitingFile } from './release.js'

/** Stages every file, replaces the children, then the index, and then deletes what is stale. */
export async function publish(plan: Plan, target: unknown, given: unknown): Promise<Report> {
  const options: WriteOptions = parseOptions(writeOptionsSchema, given)
  const destination = destinationOf(target)
  const groups = options.only && groupsNamed(options.only, plan)
  const indexNow = IndexNow.from(options)
  let history: History | undefined
  try {
    // Joining reads no pages, so it has nothing to remember.
    if (options.history && groups?.length !== 0)
      history = await History.open(options.history, plan.settings.name, groups, options)
    const build: Build = await Build.start(plan, {
      ...options,
      groups,
      pageHooks: history && [
        {
          prepare: (page, group) => history?.revise(page, group, build),
          skipped: history.skip.bind(history),
        },
      ],
    })
    const files = await stageAndRelease(build, destination, options, indexNow)
    history?.finish()
    if (!options.dryRun) await afterPublishing(build, history, indexNow)
    return { ...build.tally.report(files), ...(history && { changes: history.changes }) }
  } catch (error) {
    if (options.signal?.aborted && error === options.signal.reason) throw error
    const known =
      error instanceof SitemapError
        ? error
        : failure('write-failed', `The sitemap could not be written: ${messageOf(error)}`, {
            cause: error,
          })
    throw indexNow?.concealed(known) ?? known
  } finally {
    await history?.close()
  }
}

async function stageAndRelease(
  build: Build,
  destination: Destination,
  options: WriteOptions,
  indexNow: IndexNow | undefined,
): Promise<FileReport[]> {
  const stage = (options.dryRun ? undefined : destination.stage?.()) ?? temporaryStage()
  let unlock: (() => Promise<void>) | undefined
  try {
    const built: WaitingFile[] = []
    for await (const file of contentFiles(build)) built.push(await stageFile(stage, file))
    if (!options.dryRun) unlock = await destination.lock?.(options.signal)
    return await release(build, built, destination, stage, options, indexNow)
  } finally {
    await unlock?.()
    await stage.close()
  }
}

async function release(
  build: Build,
  built: WaitingFile[],
  destination: Destination,
  stage: Stage,
  options: WriteOptions,
  indexNow: IndexNow | undefined,
): Promise<FileReport[]> {
  const planned = await ReleasePlanner.plan(build, built, destination, stage, options)
  const { files, stale } = planned
  const steps = [
    ...files.map((file) =>
      'staged' in file && file.status === 'written'
        ? publishing(destination, file.name, file.staged)
        : undefined,
    ),
    options.robots
      ? await robotsStep(build, planned, options.robots, destination, stage)
      : undefined,
    indexNow && (await keyFileStep(indexNow.key, destination, stage)),
    ...stale.map(
      ({ name }) =>
        () =>
          destination.remove(name),
    ),
  ]
  // The last chance to stop: from here on, finishing is what keeps the set consistent.
  options.signal?.throwIfAborted()
  if (!options.dryRun) for (const step of steps) await step?.()
  return [...stale, ...files.map((file) => ({ ...reportOf(file), status: file.status }))]
}

async function afterPublishing(
  build: Build,
  history: History | undefined,
  indexNow: IndexNow | undefined,
): Promise<void> {
  const { log } = build.tally
  // Saved before submitting, with the changes marked as pending, so that a crash loses none.
  await history?.save()
  for (const callback of build.afterPublish) await callback()
  if (!history || !indexNow) return
  let count = 0
  await indexNow.submit(history.pending(), build.folder, {
    signal: build.options.signal,
    report: log.add.bind(log),
    accepted(urls) {
      history.announced(urls)
      count += urls.length
    },
  })
  if (count > 0) build.tally.note(`IndexNow took ${counted(count, 'URL')}.`)
  await history.save()
}

function destinationOf(target: unknown): Destination {
  if (typeof target === 'string' && target !== '' && !target.includes('://')) return folder(target)
  const methods = ['list', 'read', 'write', 'remove']
  if (typeof target === 'object' && target !== null && methods.every((name) => name in target))
    return target as Destination
  const message = `${quote(target)} is neither the path of a folder nor a destination, such as s3({ bucket }).`
  throw failure('invalid-option', message)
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
