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
    let shape = shapeOf(Object.keys(value))
    if (shape.keys.some((key) => value[key] === undefined))
      shape = shapeOf(shape.keys.filter((key) => value[key] !== undefined))
    parts.push(shape.spelling)
    for (const key of shape.sorted) collect(value[key], parts)
  } else if (Symbol.iterator in value) collect([...(value as Iterable<unknown>)], parts)
  else parts.push(JSON.stringify(value))
}

interface Shape {
  keys: string[]
  sorted: string[]
  spelling: string
}

/** Entries repeat a few shapes, so the last one with each number of keys is kept. */
const lastShapes: Shape[] = []
const MAX_KEPT_KEYS = 64

function shapeOf(keys: string[]): Shape {
  const last = lastShapes[keys.length]
  if (last?.keys.every((key, index) => key === keys[index])) return last
  const sorted = keys.toSorted()
  const shape = { keys, sorted, spelling: `{${sorted.join()}}` }
  if (keys.length <= MAX_KEPT_KEYS) lastShapes[keys.length] = shape
  return shape
}
