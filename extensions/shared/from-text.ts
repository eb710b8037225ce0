// Text that cannot be converted is returned unchanged, for the schema to refuse.

export function toInteger(text: string | undefined): number | string | undefined {
  return text !== undefined && /^\s*[+-]?\d+\s*$/.test(text) ? Number(text) : text
}

export function toDecimal(text: string | undefined): number | string | undefined {
  return text !== undefined && /^\s*[+-]?(?:\d+(?:\.\d*)?|\.\d+)\s*$/.test(text)
    ? Number(text)
    : text
}

export function toBoolean(text: string | undefined): boolean | string | undefined {
  if (text === 'yes' || text === 'Yes' || text === 'YES') return true
  return text === 'no' || text === 'No' || text === 'NO' ? false : text
}

/** A list with no items is an absent field. */
export function some<Item>(items: Item[] | undefined): Item[] | undefined {
  return items?.length ? items : undefined
}
