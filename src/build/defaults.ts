import { isAbsent } from '../protocol/entry-data.js'
import type { Fields } from '../util/plain-data.js'
import type { UrlTest } from './glob.js'

export interface DefaultsRule {
  /** Absent for a rule that covers every page. */
  matches?: UrlTest
  fields: Fields
}

/** Fills what the entry leaves out, without changing it. Of two rules, the later wins. */
export function withDefaults(entry: Fields, loc: string, rules: readonly DefaultsRule[]): Fields {
  let filled = entry
  for (const { matches, fields } of rules) {
    if (matches && !matches(loc)) continue
    if (filled === entry) filled = Object.assign({}, entry)
    for (const key in fields) {
      if (fields[key] !== undefined && isAbsent(entry[key])) filled[key] = fields[key]
    }
  }
  return filled
}
