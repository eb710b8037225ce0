import { yieldToEventLoop } from '#runtime'
import { failure, problemsOf, SitemapError } from '../problems/error.js'
import { Findings } from '../problems/findings.js'
import { Refusal } from '../problems/problem.js'
import { checkSeverities } from '../problems/severity.js'
import { Tally } from '../problems/tally.js'
import { cutDate, formatInstant } from '../protocol/dates.js'
import type { Page } from '../protocol/entry.js'
import { folderUrl } from '../protocol/url-encoding.js'
import { UrlResolver } from '../protocol/urls.js'
import { abortable } from '../util/abort.js'
import { byteLength } from '../util/text-buffer.js'
import { TimeZone } from '../util/time-zone.js'
import { formatCount } from '../util/wording.js'
import { CompactWriter } from '../xml/compact-writer.js'
import type { renderFrame } from '../xml/frame.js'
import type { EntryWriter } from '../xml/writer.js'
import { type Counts, emptiness } from './emptiness.js'
import { EntryRenderer } from './entry-renderer.js'
import { type IndexItem, otherSitemaps, renderIndex } from './index-file.js'
import { Intake } from './intake.js'
import type { Part, Plan } from './plan.js'
import { readSource } from './read-source.js'
import type { RunOptions } from './run-options.js'
import { sourceContext } from './source-context.js'
import { defineSource, type SourceContext } from './source.js'
import { Splitter, type Urlset } from './splitter.js'

export interface BuildOptions extends RunOptions {
  /** The groups to read, with `''` for the entries in none. The default is all. */
  groups?: readonly string[] | undefined
  /** May give a page a date just before it is written. What it returns is called once it has been. */
  revise?: ((page: Page, group: string, build: Build) => () => void) | undefined
  /** Hears of each page that `skipInvalid` leaves out. */
  onSkip?: ((loc: string) => void) | undefined
}

/** A finished `urlset`. `isOnly` tells that the whole build has no other. */
export interface FilledFile {
  urlset: Urlset
  group: string
  isOnly: boolean
}

interface Tools {
  zone: TimeZone | undefined
  frame: typeof renderFrame
  Writer: new (...notice: ConstructorParameters<typeof CompactWriter>) => EntryWriter
}

const ENTRIES_BETWEEN_PAUSES = 4096

/** One run of a plan: from its sources to filled files. */
export class Build {
  readonly now: Date
  readonly tally: Tally
  readonly splitter: Splitter
  /** The address of the folder that the files are served from. */
  readonly folder: string
  readonly otherSitemaps: IndexItem[]
  /** The files that sources read. */
  readonly inputs = new Set<string>()
  readonly #writer: EntryWriter
  readonly #renderer: EntryRenderer
  readonly #intake: Intake
  readonly #context: SourceContext
  #group = ''
  /** The group's sources, and then those that they defer. */
  #sources: unknown[] = []

  /** Loads the libraries that this plan needs, and no others. */
  static async start(plan: Plan, options: BuildOptions = {}): Promise<Build> {
    const { timeZone, pretty, index, severity } = plan.settings
    checkSeverities(severity, plan.extensions)
    if (index === 'never' && plan.sitemaps.length > 0 && !options.groups) {
      const message =
        'Only an index can list other sitemaps, and index is "never". Change one of the two.'
      throw failure('invalid-option', message, { path: ['index'] })
    }
    const [{ renderFrame }, zone, Writer] = await Promise.all([
      import('../xml/frame.js'),
      timeZone === undefined ? undefined : TimeZone.load(timeZone),
      pretty
        ? import('../xml/pretty-writer.js').then(({ PrettyWriter }) => PrettyWriter)
        : CompactWriter,
    ])
    return new Build(plan, options, { zone, frame: renderFrame, Writer })
  }

  private constructor(
    readonly plan: Plan,
    readonly options: BuildOptions,
    private readonly tools: Tools,
  ) {
    const { settings, extensions } = plan
    const findings = new Findings()
    this.now = settings.now ?? new Date()
    this.tally = new Tally({ ...options, severity: settings.severity, keepsErrors: true })
    this.folder = folderUrl(settings.filesUrl ?? settings.baseUrl)
    this.otherSitemaps = otherSitemaps(plan, tools.zone, this.tally.log)
    this.splitter = new Splitter((used) => tools.frame('urlset', used, settings), settings)
    this.#writer = new tools.Writer(findings.notice)
    this.#renderer = new EntryRenderer(extensions, this.#writer)
    this.#intake = new Intake({
      plan,
      findings,
      urls: new UrlResolver(settings),
      zone: tools.zone,
      now: this.now,
      tally: this.tally,
      place: (page, path) => this.#place(page, path),
      onSkip: options.onSkip,
    })
    this.#context = sourceContext({
      settings,
      options,
      tally: this.tally,
      fields: plan.fields,
      inputs: this.inputs,
      withhold: (url) => {
        this.#intake.exclusions.withhold(url)
      },
      defer: (read) => this.#sources.push(defineSource(read)),
    })
  }

  /** `now`, as a `lastmod`. */
  get today(): string {
    const instant = formatInstant(this.now.getTime(), this.tools.zone)
    return cutDate(instant, this.plan.settings.datePrecision)
  }

  /** Reads every source to its end, also after an error, so that one run tells of them all. */
  async *fill(): AsyncGenerator<FilledFile> {
    const { root, groups } = this.plan
    const { groups: wanted, signal } = this.options
    const isOnePart = groups.size === 0 && !wanted
    const atStart = this.tally.report([])
    let files = 0
    for (const [group, part] of [['', root] as const, ...groups]) {
      if (wanted && !wanted.includes(group)) continue
      const before = this.tally.report([])
      this.#group = group
      for await (const urlset of abortable(this.#fillGroup(part), signal)) {
        files++
        yield { urlset, group, isOnly: false }
      }
      const urlset = this.splitter.takeRest()
      if (urlset) yield { urlset, group, isOnly: files++ === 0 && isOnePart }
      else if (group !== '' || part.sources.length > 0)
        this.#checkEmpty(isOnePart ? undefined : group, part, before)
    }
    if (files === 0 && this.otherSitemaps.length === 0 && !wanted) {
      this.#checkEmpty(undefined, root, atStart)
      yield { urlset: this.splitter.emptyFile(), group: '', isOnly: true }
    }
    try {
      this.#intake.end()
    } catch (error) {
      this.#record(error)
    }
    this.options.onProgress?.({ urls: this.tally.urls })
  }

  index(items: readonly IndexItem[]): Uint8Array {
    return renderIndex(
      items,
      this.tools.frame('sitemapindex', [], this.plan.settings),
      this.#writer,
    )
  }

  throwIfFailed(): void {
    if (this.tally.log.errors === 0) return
    const { cause } = this.tally
    const report = this.tally.report([])
    const origin = cause instanceof SitemapError ? cause.cause : cause
    throw new SitemapError(report.problems, { report, cause: origin })
  }

  async *#fillGroup(part: Part): AsyncGenerator<Urlset> {
    const { splitter, options, tally } = this
    const intake = this.#intake
    let count = 0
    intake.startGroup(part)
    this.#sources = [...part.sources]
    for (const source of this.#sources) {
      const pauses = readSource(source, this.#context, (entry, record) => {
        intake.take(entry, record)
        return ++count % ENTRIES_BETWEEN_PAUSES === 0 || splitter.full !== undefined
      })
      try {
        while (!(await pauses.next()).done) {
          const { full } = splitter
          splitter.full = undefined
          if (full) yield full
          options.onProgress?.({ urls: tally.urls })
          await yieldToEventLoop()
          options.signal?.throwIfAborted()
        }
      } catch (error) {
        options.signal?.throwIfAborted()
        this.#record(error)
      } finally {
        await pauses.return(undefined)
      }
    }
  }

  #place(page: Page, path: string | undefined): Refusal | undefined {
    const confirm = this.options.revise?.(page, this.#group, this)
    const xml = this.#renderer.render(page, path)
    if (this.splitter.add(xml, this.#renderer.used, page.lastmod)) {
      confirm?.()
      this.options.onPage?.(page)
      return undefined
    }
    const message = `This entry takes ${formatCount(byteLength(xml))} bytes, and with a file's frame does not fit in ${formatCount(this.plan.settings.maxBytes)}. Shorten it, or raise maxBytes.`
    return new Refusal('entry-too-large', message)
  }

  #record(thrown: unknown): void {
    // Sources that are linked share one reading, and so one failure.
    if (thrown !== undefined && thrown === this.tally.cause) return
    this.tally.cause ??= thrown
    const source = this.#group === '' ? 'A source' : `A source of the group "${this.#group}"`
    for (const problem of problemsOf(thrown, 'source-failed', `${source} failed: `))
      this.tally.log.add(problem)
  }

  #checkEmpty(group: string | undefined, part: Part, before: Counts): void {
    const { settings } = this.plan
    if ((part.allowEmpty ?? settings.allowEmpty) || this.tally.cause !== undefined) return
    const subject =
      group === undefined
        ? 'The sitemap'
        : group === ''
          ? 'The part outside the groups'
          : `The group "${group}"`
    const problem = emptiness(subject, before, this.tally.report([]))
    if (problem) this.tally.log.add(problem)
  }
}
