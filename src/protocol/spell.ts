import { isPlainObject } from './plain-data.js'

/** Text that is equal for equal data, whatever the order of its keys. It is made to be hashed. */
export function spell(value: unknown): string {
  const parts: string[] = []
  collect(value, parts)
  return parts.join('\0')
}

function collect(value: unknown, parts: string[]): void {
  if (typeof value === 'string') parts.push(value)
  else if (typeof value !== 'object' || value === null) parts.push(String(value))
  else if (Array.isArray(value)) {
    for (const item of value) collect(item, parts)
    parts.push(']')
  } else if (isPlainObject(value)) {
    for (const key of sorted(Object.keys(value))) {
      const field = value[key]
      if (field === undefined) continue
      parts.push(key)
      collect(field, parts)
    }
    parts.push('}')
  } else if (Symbol.iterator in value) collect([...(value as Iterable<unknown>)], parts)
  else parts.push(JSON.stringify(value))
}

/** Entries repeat a few shapes, so the order that was last found for each number of keys is kept. */
const lastShapes: { keys: string[]; sorted: string[] }[] = []
const MAX_KEPT_KEYS = 64

function sorted(keys: string[]): string[] {
  const last = lastShapes[keys.length]
  if (last?.keys.every((key, index) => key === keys[index])) return last.sorted
  const shape = { keys, sorted: keys.toSorted() }
  if (keys.length <= MAX_KEPT_KEYS) lastShapes[keys.length] = shape
  return shape.sorted
}
