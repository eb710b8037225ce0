import type { SourceContext, SourceRecord } from '../build/source.js'
import { failure } from '../problems/error.js'
import type { Problem } from '../problems/problem.js'
import { PackedLines } from '../util/packed-lines.js'
import { isPlainObject } from '../util/plain-data.js'
import { pageKey } from './addresses.js'
import type { PageOutcome } from './page.js'

/** A page that is left out for these must not be an alternate. A redirect may be, as x-default. */
const UNFIT_TO_LINK = ['noindex', 'disallowed by robots.txt', 'error page', 'broken link']
const BATCH_SIZE = 1024

interface Listed {
  entry: NonNullable<PageOutcome['entry']>
  source: string
}

/** Collects a site's page outcomes, since some of them can be judged only against the others. */
export class SitePages {
  /** As JSON, since strings cut from a page's HTML would keep all of it in memory. */
  readonly #listed = new PackedLines()
  readonly #unfit = new Set<string>()
  #hasOwnCanonical = false
  #elsewhere: { origin: string; pages: number } | undefined
  readonly #warnings = new PackedLines()

  constructor(
    private readonly origin: string,
    private readonly context: SourceContext,
  ) {}

  /** `url` is the page's public address, and `source` where it was read. */
  add(
    { entry, reason, canonicalOrigin, warnings = [] }: PageOutcome,
    url: string,
    source: string,
  ): void {
    if (canonicalOrigin === this.origin) this.#hasOwnCanonical = true
    else if (canonicalOrigin !== undefined)
      (this.#elsewhere ??= { origin: canonicalOrigin, pages: 0 }).pages++
    for (const warning of warnings)
      this.#warnings.push(
        JSON.stringify({ severity: 'warning', ...warning, loc: entry?.loc, source }),
      )
    if (entry) this.#listed.push(JSON.stringify({ entry, source }))
    if (reason === undefined) return
    this.context.exclude(reason)
    if (UNFIT_TO_LINK.includes(reason)) this.#unfit.add(pageKey(url))
  }

  *records(source: string): Generator<SourceRecord[]> {
    if (this.#elsewhere && !this.#hasOwnCanonical && this.#elsewhere.pages > this.#listed.length) {
      const { origin } = this.#elsewhere
      const message = `The pages' canonicals name ${origin} throughout, not ${this.origin}, as on a staging copy. Set baseUrl (--base-url) to ${origin}, or list it in aliases.`
      throw failure('canonical-elsewhere', message, { source })
    }
    for (const warning of this.#warnings) this.context.report(JSON.parse(warning) as Problem)
    if (this.#unfit.size > 0)
      for (const line of this.#listed)
        this.#unfit.delete(pageKey((JSON.parse(line) as Listed).entry.loc))
    let batch: Listed[] = []
    for (const line of this.#listed) {
      if (batch.push(this.#withFitLinks(JSON.parse(line) as Listed)) < BATCH_SIZE) continue
      yield batch
      batch = []
    }
    yield batch
  }

  #withFitLinks(listed: Listed): Listed {
    const { entry } = listed
    if (this.#unfit.size === 0 || !isPlainObject(entry.alternates)) return listed
    const fit = Object.entries(entry.alternates).filter(
      ([, url]) => typeof url !== 'string' || !this.#unfit.has(pageKey(url)),
    )
    entry.alternates = Object.fromEntries(fit)
    return listed
  }
}
