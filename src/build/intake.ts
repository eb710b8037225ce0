import { EntryParser } from '../extension/entry-parser.js'
import { Hooks } from '../extension/hooks.js'
import { problemsOf } from '../problems/error.js'
import type { Findings } from '../problems/findings.js'
import { Refusal } from '../problems/problem.js'
import { MISSING } from '../problems/schema-problems.js'
import type { Tally } from '../problems/tally.js'
import { cutDate } from '../protocol/dates.js'
import { isAbsent } from '../protocol/entry-data.js'
import type { Page } from '../protocol/entry.js'
import { checkLocLength, UrlResolver } from '../protocol/urls.js'
import { coreSchemas, valueRules } from '../protocol/values.js'
import type { TimeZone } from '../util/time-zone.js'
import { excerpt, quote } from '../util/wording.js'
import { adoptForeign } from './adopt-foreign.js'
import { type DefaultsRule, withDefaults } from './defaults.js'
import { Exclusions } from './exclusions.js'
import { plainEntry } from './plain-entry.js'
import { type Part, type Plan, rulesFor } from './plan.js'
import { RecentLinks } from './recent-links.js'
import { Repeats } from './repeats.js'
import { Scope } from './scope.js'
import type { SourceRecord } from './source.js'

export interface IntakeRun {
  plan: Plan
  urls: UrlResolver
  zone: TimeZone | undefined
  now: Date
  tally: Tally
  findings: Findings
  /** Takes a sound page, and says why not if it cannot. */
  place: (page: Page, path: string | undefined) => Refusal | undefined
  onSkip: ((loc: string) => void) | undefined
}

/** Takes each entry through the rules, validation, the check for repeats, and the hooks. */
export class Intake {
  readonly #parser: EntryParser
  readonly #hooks: Hooks
  readonly #links: RecentLinks
  readonly #scope: Scope
  #defaults: DefaultsRule[] = []
  readonly exclusions: Exclusions
  #repeats: Repeats | undefined
  /** The entry in hand and its URL, as far as they have been worked out. */
  #entry: unknown
  #loc: string | undefined
  #path: string | undefined

  constructor(private readonly run: IntakeRun) {
    const { plan, urls, zone, now, tally, findings } = run
    this.#links = new RecentLinks(urls)
    const { pageUrl } = this.#links
    const schemas = coreSchemas({ ...valueRules(urls, zone, findings.notice), pageUrl })
    this.#parser = new EntryParser(plan.extensions, schemas, findings)
    this.#scope = new Scope(plan.settings, urls.origin, findings)
    this.exclusions = new Exclusions(plan, new UrlResolver(plan.settings))
    this.#hooks = new Hooks(plan.extensions, {
      now,
      mode: 'build',
      findings,
      excludes: this.exclusions.excludesUrl,
      report: (problem) => {
        tally.log.add(problem)
      },
    })
  }

  startGroup(part: Part): void {
    const { settings, extensions } = this.run.plan
    this.#defaults = rulesFor(this.run.plan, part, 'defaults')
    this.exclusions.startGroup(part)
    const dataKeys = [...extensions.map(({ key }) => key), 'foreign']
    this.#repeats = settings.dedupe ? new Repeats(dataKeys) : undefined
  }

  take(given: unknown, record?: SourceRecord): void {
    const { findings, tally, urls } = this.run
    this.#entry = given
    this.#loc = undefined
    urls.fromOrigin = record?.fromOrigin ?? false
    this.#links.startEntry()
    try {
      if (record?.fault) findings.add({ severity: 'error', ...record.fault })
      else this.#process(given, record)
    } catch (error) {
      // A fault in someone's code, which `skipInvalid` must not pass over as bad data.
      const place = { loc: this.#loc, source: record?.source, line: record?.line }
      for (const problem of problemsOf(error, 'source-failed'))
        tally.log.add({ ...problem, ...place })
      tally.cause ??= error
    }
    if (!findings.isEmpty) this.#report(record)
  }

  end(): void {
    this.exclusions.startGroup(this.run.plan.root)
    this.#hooks.end()
  }

  #process(given: unknown, record?: SourceRecord): void {
    const { plan, findings, tally } = this.run
    let entry = plainEntry(given, plan.fields)
    if (!entry) {
      const message = `An entry is a URL, or an object with a loc; got ${quote(given)}.`
      findings.error('invalid-entry', message)
      return
    }
    const loc = this.#locate(entry.loc)
    if (loc !== undefined) {
      this.#path = this.run.urls.pathOf(loc)
      if (this.exclusions.excludesEntry(entry, loc)) {
        tally.exclude('matched an exclude rule', {
          loc,
          source: record?.source,
          line: record?.line,
        })
        return
      }
      this.#refuse(checkLocLength(loc) ?? this.#scope.check(loc, this.#path !== undefined), 'loc')
    }

    if (!isAbsent(entry.foreign)) entry = adoptForeign(entry, plan.extensions, findings)
    const { foreign } = entry
    if (loc !== undefined) entry = withDefaults(entry, loc, this.#defaults)
    this.#entry = entry
    const page = this.#parser.parse(entry, loc ?? '')
    if (findings.hasError) return
    if (!isAbsent(foreign)) page.foreign = foreign as Page['foreign']
    if (page.lastmod) page.lastmod = cutDate(page.lastmod, plan.settings.datePrecision)
    if (this.#isWanted(page)) this.#admit(page)
  }

  #admit(page: Page): void {
    const { findings, tally, place } = this.run
    this.#hooks.entry(page)
    if (findings.hasError || this.#refuse(place(page, this.#path))) return
    this.#repeats?.keep()
    tally.urls++
  }

  #locate(given: unknown): string | undefined {
    if (typeof given !== 'string') {
      if (given == null) this.run.findings.error('missing-field', MISSING, 'loc')
      else this.run.findings.error('invalid-url', `Expected a URL, but got ${quote(given)}.`, 'loc')
      return undefined
    }
    const loc = this.run.urls.pageUrl(given)
    if (typeof loc === 'string') return (this.#loc = loc)
    this.#loc = excerpt(given) || undefined
    this.#refuse(loc, 'loc')
    return undefined
  }

  #isWanted(page: Page): boolean {
    const standing = this.#repeats?.judge(page, this.#path ?? page.loc) ?? 'new'
    if (standing === 'new') return true
    const { findings, tally } = this.run
    if (standing === 'adds') {
      const message =
        'This URL came before with other extension data, so both were written. Merge them into one entry.'
      findings.add({ severity: 'warning', code: 'repeat-kept', message })
      return true
    }
    if (standing === 'differs') {
      const message =
        'This URL came before with other fields, and the first was kept. Remove one of them.'
      findings.add({ severity: 'warning', code: 'repeat-differs', message })
    }
    tally.duplicates++
    return false
  }

  #refuse(refusal: Refusal | undefined, ...path: string[]): boolean {
    if (refusal) this.run.findings.error(refusal.code, refusal.message, ...path)
    return refusal instanceof Refusal
  }

  #report(record: SourceRecord | undefined): void {
    const { findings, tally, plan } = this.run
    const isSkipped = findings.hasError && plan.settings.skipInvalid
    if (isSkipped) {
      tally.skipped++
      if (this.#loc !== undefined) this.run.onSkip?.(this.#loc)
    }
    for (const problem of findings.take(this.#entry, this.#loc, record)) {
      tally.log.add(isSkipped ? { ...problem, severity: 'warning' } : problem)
    }
  }
}
