import { urlKey } from '../protocol/same-url.js'
import { FingerprintMap } from '../util/fingerprint-map.js'
import type { Plan } from './plan.js'
import type { Rules } from './rules.js'

const LEFT_OUT = 1
const KEPT = 2
const WITHHELD = 3

/** Remembers which pages the rules left out, so that links to them can be left out too. */
export class Verdicts {
  /**
   * Whether a URL alone may not settle its verdict, because a function or another group's rule
   * has a say. A link can then be judged only once every entry has been read.
   */
  dependOnEntries: boolean
  /** Whether a source may yet withhold a page. Links must wait for that too. */
  dependOnSources = false
  readonly #byUrl = new FingerprintMap()

  constructor({ root, groups, extensions }: Plan) {
    const hasSuchRules =
      root.maps.length > 0 ||
      root.excludes.some((rule) => typeof rule === 'function') ||
      [...groups.values()].some(({ maps, excludes }) => maps.length + excludes.length > 0)
    // Only an extension's hooks can ask for a verdict.
    this.dependOnEntries = hasSuchRules && extensions.some(({ start }) => start)
  }

  /** A page that any of its entries keeps is in the set. */
  record(loc: string, isExcluded: boolean): void {
    if (!this.dependOnEntries) return
    const key = urlKey(loc)
    if (this.#byUrl.get(key) < KEPT) this.#byUrl.set(key, isExcluded ? LEFT_OUT : KEPT)
  }

  /** For a page that a source marks as not public, whatever the rules say. */
  withhold(loc: string): void {
    this.#byUrl.set(urlKey(loc), WITHHELD)
  }

  /** For a page that a source found missing. Only the entries still to come can settle that. */
  withholdUnlessListed(loc: string): void {
    this.dependOnEntries = true
    this.record(loc, true)
  }

  /** A page that was never an entry is judged by globs and regular expressions. */
  excludes(loc: string, rules: Rules): boolean {
    const verdict = this.#byUrl.size > 0 ? this.#byUrl.get(urlKey(loc)) : 0
    return verdict === 0 ? rules.excludesUrl(loc) : verdict !== KEPT
  }
}
