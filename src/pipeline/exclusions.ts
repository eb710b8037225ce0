import { failure, messageOf } from '../protocol/error.js'
import { FingerprintMap } from '../protocol/fingerprint-map.js'
import type { Fields } from '../protocol/plain-data.js'
import type { UrlTest } from './glob.js'

type Predicate = (entry: Fields) => unknown

export type ExcludeRule = { matches: UrlTest } | { predicate: Predicate }

/** Entries that can be looked at before their turn, with their normalised URLs. */
export type Preview = () => Iterable<[entry: Fields, loc: string]>

/** The `exclude` rules in force for one group. */
export class Exclusions {
  readonly #tests: UrlTest[]
  readonly #predicates: Predicate[]
  /** Pages that a predicate left out. Their URL alone may not tell. */
  readonly #leftOut = new FingerprintMap()
  #preview: Preview | undefined

  constructor(rules: readonly ExcludeRule[], preview: Preview) {
    this.#tests = rules.flatMap((rule) => ('matches' in rule ? rule.matches : []))
    this.#predicates = rules.flatMap((rule) => ('predicate' in rule ? rule.predicate : []))
    this.#preview = preview
  }

  excludesEntry(entry: Fields, loc: string): boolean {
    for (const matches of this.#tests) if (matches(loc)) return true
    if (this.#predicates.length === 0) return false
    const shown = { ...entry, loc }
    if (!this.#predicates.some((predicate) => ask(predicate, shown))) return false
    this.#leftOut.set(loc, 1)
    return true
  }

  /** For a page that is only linked to, so that its other fields are not at hand. */
  excludesUrl(loc: string): boolean {
    for (const matches of this.#tests) if (matches(loc)) return true
    if (this.#predicates.length === 0) return false
    const verdicts = this.#predicates.map((predicate) => askByUrl(predicate, loc))
    if (verdicts.includes(true)) return true
    if (!verdicts.includes(undefined)) return false

    const preview = this.#preview
    this.#preview = undefined
    for (const [entry, other] of preview?.() ?? []) this.excludesEntry(entry, other)
    return this.#leftOut.get(loc) !== 0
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

/** The predicate's verdict, or `undefined` if it wanted more than the URL. */
function askByUrl(predicate: Predicate, loc: string): boolean | undefined {
  const wanted = new Set<PropertyKey>()
  const probe = new Proxy<Fields>(
    { loc },
    {
      get: (_, key) => (wanted.add(key), key === 'loc' ? loc : undefined),
      has: (_, key) => (wanted.add(key), key === 'loc'),
    },
  )
  try {
    const verdict = Boolean(predicate(probe))
    wanted.delete('loc')
    return wanted.size === 0 ? verdict : undefined
  } catch {
    return undefined
  }
}
