import { copyData, type Fields, isPlainObject } from '../protocol/plain-data.js'

/**
 * An entry as a plain object, from any form that one may take: text, a `URL`, or a model.
 * `known` are the fields of an entry. It may be the very object that was given.
 */
export function fieldsOf(given: unknown, known: readonly string[]): Fields | undefined {
  if (typeof given === 'string') return { loc: given }
  if (isPlainObject(given)) return given.loc instanceof URL ? withHref(given) : given
  if (given instanceof URL) return { loc: given.href }
  if (given instanceof AddedModel) return { ...fieldsOf(given.model, known), ...given.copy }
  if (typeof given !== 'object' || given === null || !('loc' in given)) return undefined
  // A model's fields may be getters, which a copy of its own properties would miss.
  const fields = known.map((key) => [key, (given as Fields)[key]] as const)
  return withHref({ ...given, ...Object.fromEntries(fields) })
}

/** A copy that later changes to the entry do not reach. What is no entry stays, to be refused. */
export function copyEntry(given: unknown, known: readonly string[]): unknown {
  const fields = typeof given === 'string' ? undefined : fieldsOf(given, known)
  return fields ? copyData(fields) : given
}

/** Like `copyEntry`, for a builder that may yet get an extension whose field a model has. */
export function holdEntry(given: unknown, known: readonly string[]): unknown {
  const copy = copyEntry(given, known)
  return copy === given || isPlainObject(given) ? copy : new AddedModel(given, copy as Fields)
}

class AddedModel {
  constructor(
    readonly model: unknown,
    readonly copy: Fields,
  ) {}
}

function withHref(fields: Fields): Fields {
  return fields.loc instanceof URL ? { ...fields, loc: fields.loc.href } : fields
}
