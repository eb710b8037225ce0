/** An element's qualified name, with its markup made once. */
export interface Tag {
  readonly name: string
  readonly opening: string
  readonly start: string
  readonly end: string
  readonly endOfLine: string
}

/** An attribute's name, likewise. */
export interface AttributeName {
  readonly name: string
  readonly start: string
  /** The whole attribute, for each of the short values that it has had. */
  readonly wholes: Map<string, string>
}

/** One string, where `+` would make a chain that is walked again on every use. */
export function flat(...parts: string[]): string {
  return parts.join('')
}

export function tag(name: string): Tag {
  return {
    name,
    opening: flat('<', name),
    start: flat('<', name, '>'),
    end: flat('</', name, '>'),
    endOfLine: flat('</', name, '>\n'),
  }
}

export function attributeName(name: string): AttributeName {
  return { name, start: flat(' ', name, '="'), wholes: new Map() }
}
