import { isAbsent } from '../protocol/entry-data.js'
import { type Fields, isPlainObject } from '../util/plain-data.js'

/** The path of the first value that `after` lacks. `false` may well be written as nothing. */
export function lostPath(before: unknown, after: unknown): (string | number)[] | undefined {
  if (isAbsent(before) || before === false) return undefined
  if (after === undefined) return []
  if (
    typeof after !== 'object' ||
    after === null ||
    !(isPlainObject(before) || Array.isArray(before))
  )
    return undefined
  for (const [key, value] of Object.entries(before)) {
    const rest = lostPath(value, (after as Fields)[key])
    if (rest) return [Array.isArray(before) ? Number(key) : key, ...rest]
  }
  return undefined
}
