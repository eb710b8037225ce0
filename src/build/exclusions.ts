import { failure, messageOf } from '../problems/error.js'
import type { UrlResolver } from '../protocol/urls.js'
import { FingerprintMap } from '../util/fingerprint-map.js'
import type { Fields } from '../util/plain-data.js'
import { plainEntry } from './plain-entry.js'
import { type ExcludeRule, type Part, type Plan, type Predicate, rulesFor } from './plan.js'
import { listedEntriesOf } from './source.js'

const LEFT_OUT = 1
const KEPT = 2

/** Applies the `exclude` rules: to entries, and to pages that are only linked to. */
export class Exclusions {
  #rules: readonly ExcludeRule[]
  /** Verdicts that a URL alone may not give: those of predicates, and of other groups' rules. */
  readonly #verdicts: FingerprintMap | undefined
  #hasLookedAhead = false
  /** Pages that a source marks as not public. */
  #withheld: FingerprintMap | undefined

  constructor(
    private readonly plan: Plan,
    private readonly urls: UrlResolver,
  ) {
    const { root, groups } = plan
    const needsMemory =
      root.excludes.some((rule) => 'predicate' in rule) ||
      [...groups.values()].some(({ excludes }) => excludes.length > 0)
    this.#rules = root.excludes
    this.#verdicts = needsMemory ? new FingerprintMap() : undefined
  }

  startGroup(part: Part): void {
    this.#rules = rulesFor(this.plan, part, 'excludes')
  }

  excludesEntry(entry: Fields, loc: string, rules = this.#rules): boolean {
    let isExcluded = false
    for (const rule of rules)
      isExcluded ||= 'matches' in rule ? rule.matches(loc) : ask(rule.predicate, { ...entry, loc })
    // A page that any group keeps is in the set.
    if (this.#verdicts && this.#verdicts.get(loc) !== KEPT)
      this.#verdicts.set(loc, isExcluded ? LEFT_OUT : KEPT)
    return isExcluded
  }

  withhold(loc: string): void {
    ;(this.#withheld ??= new FingerprintMap()).set(loc, LEFT_OUT)
  }

  readonly excludesUrl = (loc: string): boolean => {
    if (this.#withheld?.get(loc)) return true
    if (this.#verdicts) {
      if (!this.#hasLookedAhead) this.#lookAhead()
      const verdict = this.#verdicts.get(loc)
      if (verdict !== 0) return verdict === LEFT_OUT
    }
    for (const rule of this.#rules)
      if ('matches' in rule ? rule.matches(loc) : askByUrl(rule.predicate, loc)) return true
    return false
  }

  /** Entries that are in memory already can be judged before their turn. */
  #lookAhead(): void {
    this.#hasLookedAhead = true
    for (const part of [this.plan.root, ...this.plan.groups.values()]) {
      const rules = rulesFor(this.plan, part, 'excludes')
      for (const given of part.sources.flatMap(listedEntriesOf)) {
        try {
          const entry = plainEntry(given, this.plan.fields) ?? {}
          const loc = typeof entry.loc === 'string' && this.urls.pageUrl(entry.loc)
          if (typeof loc === 'string') this.excludesEntry(entry, loc, rules)
        } catch {
          // A getter or a predicate fails again in this entry's turn, and is reported there.
        }
      }
    }
  }
}

function ask(predicate: Predicate, entry: Fields): boolean {
  try {
    const verdict = predicate(entry)
    if (verdict instanceof Promise)
      throw new Error('it returned a promise, and must be synchronous')
    return Boolean(verdict)
  } catch (cause) {
    throw failure('rule-failed', `An exclude predicate failed: ${messageOf(cause)}`, { cause })
  }
}

/** Whether the predicate excludes the page without wanting more of it than its URL. */
function askByUrl(predicate: Predicate, loc: string): boolean {
  const wanted = new Set<PropertyKey>()
  const probe = new Proxy<Fields>(
    { loc },
    {
      get: (_, key) => (wanted.add(key), key === 'loc' ? loc : undefined),
      has: (_, key) => (wanted.add(key), key === 'loc'),
    },
  )
  try {
    return Boolean(predicate(probe)) && [...wanted].every((key) => key === 'loc')
  } catch {
    return false
  }
}
