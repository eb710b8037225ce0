import type { ExtensionSet } from '../extension/set.js'
import { CORE_FIELDS } from '../protocol/entry.js'
import type { Fields } from '../util/plain-data.js'
import type { DefaultsRule } from './defaults.js'
import type { UrlTest } from './glob.js'
import type { Settings } from './options.js'

export type Predicate = (entry: Fields) => unknown

export type ExcludeRule = { matches: UrlTest } | { predicate: Predicate }

/** The entries of one group, or of none, with the rules that were stated beside them. */
export interface Part {
  /** As they were given to `addAll`. Runs of `add` share a list. */
  sources: unknown[]
  defaults: DefaultsRule[]
  excludes: ExcludeRule[]
  allowEmpty?: boolean | undefined
}

/** All that a builder has collected. */
export interface Plan {
  settings: Settings
  extensions: ExtensionSet
  /** The names of an entry's fields, with those extensions. */
  fields: readonly string[]
  /** The prototypes of the models that `add` has copied. */
  addedClasses: Set<object>
  /** The entries in no group. Its rules cover the groups too. */
  root: Part
  groups: Map<string, Part>
  /** Other people's sitemaps, for the index. */
  sitemaps: { loc: unknown; lastmod: unknown }[]
}

export function emptyPlan(settings: Settings): Plan {
  return {
    settings,
    extensions: [],
    fields: CORE_FIELDS,
    addedClasses: new Set(),
    root: emptyPart(),
    groups: new Map(),
    sitemaps: [],
  }
}

export function emptyPart(): Part {
  return { sources: [], defaults: [], excludes: [] }
}

/** The rules of one kind that cover a part: the root's, then its own. */
export function rulesFor<Kind extends 'defaults' | 'excludes'>(
  { root }: Plan,
  part: Part,
  kind: Kind,
): Part[Kind][number][] {
  return part === root ? root[kind] : [...root[kind], ...part[kind]]
}
