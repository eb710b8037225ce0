import { isAmong } from '#publish-disk'
import { areEqual } from '#runtime'
import type { Build } from '../build/build.js'
import { type BuiltFile, indexFile } from '../build/files.js'
import type { Stage, StagedFile } from '../io/stage.js'
import { failure } from '../problems/error.js'
import type { FileReport } from '../problems/report.js'
import { entryFileName, parseChildName, STYLESHEET_NAME } from '../protocol/file-names.js'
import { counted, formatCount } from '../util/wording.js'
import type { Destination } from './destinations/destination.js'
import { indexDate } from './index-dates.js'
import { Inventory } from './inventory.js'
import { childOrder, type KeptChild, keptChildren } from './kept-children.js'
import type { WriteOptions } from './options.js'
import { PublishedFile } from './published.js'

export type WaitingFile = Omit<BuiltFile, 'body'> & { staged: StagedFile }

/** What has to happen for a staged build to become the published set. */
export interface Release {
  /** The set as it will be, in the order of publishing: the entry file is last. */
  files: (WaitingFile | KeptChild)[]
  stale: FileReport[]
}

export async function stageFile(stage: Stage, { body, ...file }: BuiltFile): Promise<WaitingFile> {
  return { ...file, staged: await stage.add(file.name, body) }
}

/** Compares a staged build with what is published. It changes nothing, and throws on any refusal. */
export class ReleasePlanner {
  #publishedUrls = 0

  private constructor(
    private readonly build: Build,
    private readonly destination: Destination,
    private readonly inventory: Inventory,
    private readonly options: WriteOptions,
  ) {}

  static async plan(
    build: Build,
    built: WaitingFile[],
    destination: Destination,
    stage: Stage,
    options: WriteOptions,
  ): Promise<Release> {
    const inventory = await Inventory.take(destination, build.plan.settings.name, build.folder)
    return new ReleasePlanner(build, destination, inventory, options).#plan(built, stage)
  }

  async #plan(built: WaitingFile[], stage: Stage): Promise<Release> {
    const { build, inventory } = this
    const { groups } = build.options
    for (const file of built) await this.#compare(file)
    const kept = groups ? await keptChildren(build, groups, inventory) : []
    for (const { urls } of kept) this.#publishedUrls += urls

    const children = [...built.filter(({ child }) => child), ...kept].sort(childOrder(build))
    const entryName = entryFileName(inventory.set)
    const assets = built.filter(({ child, name }) => !child && name !== entryName)
    let entry = built.find(({ name }) => name === entryName)
    // A job that builds one group makes no index, but must keep one that is there true.
    const hasIndex =
      build.plan.settings.index !== 'never' || (groups && inventory.entry === 'index')
    if (!entry && hasIndex) {
      entry = await stageFile(stage, this.#index(children))
      await this.#compare(entry)
    }

    const files = [...children, ...assets, ...(entry ? [entry] : [])]
    const stale = await this.#stale(new Set(files.map(({ name }) => name)))
    this.#checkShrink(files.reduce((sum, { urls }) => sum + urls, 0))
    return { files, stale }
  }

  /** Sets the file's status, and refuses to take the place of a file that is not ours to replace. */
  async #compare(file: WaitingFile): Promise<void> {
    const { name, staged } = file
    const old = await this.inventory.read(name)
    file.status = 'written'
    if (!old) return
    if (old.set !== undefined && old.set !== this.inventory.set) {
      // Every set's stylesheet is the same, so they can share one.
      if (name === STYLESHEET_NAME) file.status = 'unchanged'
      else
        throw failure(
          'name-taken',
          `${name} belongs to the set "${old.set}". Give this set or group another name.`,
        )
      return
    }
    if (
      old.set === undefined &&
      this.options.overwrite === false &&
      !(await isAmong(this.destination, name, this.build.inputs))
    ) {
      const message = `${name} is already there, and sitemapsmith did not write it. To replace it, name the destination, as with --out.`
      throw failure('name-taken', message)
    }
    if (this.options.maxShrink !== undefined) this.#publishedUrls += old.survey().urls
    if (old.content.length !== file.bytes) return
    const body = await staged.read()
    // Another runtime's gzip gives other bytes for the same content.
    const isSame =
      areEqual(old.body, body) ||
      areEqual(old.content, (await PublishedFile.of(name, body)).content)
    if (isSame) file.status = 'unchanged'
  }

  #index(children: Release['files']): BuiltFile {
    const { build, inventory } = this
    const items = children.map(({ name, child, status }) => ({
      loc: build.folder + name,
      lastmod: indexDate(child?.lastmod, inventory.listed.get(name), status === 'written', build),
    }))
    // A partial build may know nothing of the sitemaps that the whole one listed.
    const keepsOthers = build.options.groups && build.otherSitemaps.length === 0
    const others = keepsOthers ? inventory.others : build.otherSitemaps
    if (items.length + others.length > 0) return indexFile(build, [...items, ...others])
    const message = `There are no files of the set "${inventory.set}" for an index to list. Check the folder and the name.`
    throw failure('empty', message)
  }

  async #stale(current: ReadonlySet<string>): Promise<FileReport[]> {
    const { inventory, build } = this
    const { groups } = build.options
    const candidates = inventory.names.filter((name) => {
      const group = parseChildName(inventory.set, name)?.group
      return !groups || (group !== undefined && groups.includes(group))
    })
    const stale: FileReport[] = []
    for (const name of groups ? candidates : [...candidates, STYLESHEET_NAME]) {
      const file = current.has(name) ? undefined : await inventory.readOurs(name)
      if (!file || (name === STYLESHEET_NAME && (await this.#hasOtherSitemaps()))) continue
      const { urls, bytes } = file.survey()
      this.#publishedUrls += urls
      stale.push({ name, urls: 0, bytes, status: 'removed' })
    }
    return stale
  }

  async #hasOtherSitemaps(): Promise<boolean> {
    for (const name of await this.destination.list('')) {
      const file = /\.xml(?:\.gz)?$/.test(name)
        ? await PublishedFile.read(this.destination, name)
        : undefined
      if (file?.set !== undefined && file.set !== this.inventory.set) return true
    }
    return false
  }

  #checkShrink(urls: number): void {
    const { maxShrink } = this.options
    const lost = (this.#publishedUrls - urls) / this.#publishedUrls
    if (maxShrink === undefined || !(lost > maxShrink)) return
    const message = `This build has ${counted(urls, 'URL')} where ${formatCount(this.#publishedUrls)} are published: ${(lost * 100).toFixed(1)}% fewer, and maxShrink is ${maxShrink}. Check the sources, or raise maxShrink for this build.`
    throw failure('shrunk', message)
  }
}
