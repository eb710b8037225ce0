/** An element's qualified name, with its markup made once. */
export interface Tag {
  readonly name: string
  readonly opening: string
  readonly start: string
  readonly end: string
  readonly startWithLoc: string
  readonly endOfLine: string
}

/** An attribute's name, likewise. `next` first closes the value before it. */
export interface AttributeName {
  readonly name: string
  readonly first: string
  readonly next: string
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
    startWithLoc: flat('<', name, '><loc>'),
    endOfLine: flat('</', name, '>\n'),
  }
}

export function attributeName(name: string): AttributeName {
  return { name, first: flat(' ', name, '="'), next: flat('" ', name, '="') }
}
