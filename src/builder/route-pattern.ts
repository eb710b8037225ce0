import { failure } from '../problems/error.js'
import { Refusal } from '../problems/problem.js'
import type { Fields } from '../util/plain-data.js'
import { quote } from '../util/wording.js'

/** A parameter of a route's pattern. */
interface RouteParameter {
  name: string
  isOptional: boolean
  /** Whether it takes several segments. */
  isRest: boolean
}

/** `[name]`, `[...name]`, `[[name]]` or `[[...name]]`, with any matcher of SvelteKit's. */
const IN_BRACKETS =
  /(\[\[(?:\.{3})?[\p{L}\w$*-]+(?:=\w+)?\]\]|\[(?:\.{3})?[\p{L}\w$-]+(?:=\w+)?\])/u
/** A constraint is a regular expression, so it may hold slashes and parentheses of its own. */
const CONSTRAINT = String.raw`\((?:\\.|[^\\()]|\((?:\\.|[^\\()])*\))*\)`
/** `:name` or `*name`, with any constraint, and a mark such as `?` at the end of its segment. */
const AFTER_SIGN = String.raw`([:*])([\p{L}_$][\p{L}\w$]*)(?:${CONSTRAINT})?([?*+](?=/|$))?`

/** Rewrites `:name` and `*name` with brackets. Unless `isAnywhere`, only those that start a segment. */
export function withBrackets(pattern: string, isAnywhere = false): string {
  const parameter = new RegExp((isAnywhere ? '' : '(?<=^|/)') + AFTER_SIGN, 'gu')
  return pattern.replace(parameter, (_, sign: string, name: string, mark?: string) => {
    const inner = sign === '*' || mark === '*' || mark === '+' ? `[...${name}]` : `[${name}]`
    return mark === '?' || mark === '*' ? `[${inner}]` : inner
  })
}

/** A path with parameters, such as `/p/:slug` or `/docs/[...path]`. */
export class RoutePattern {
  readonly #segments: (string | RouteParameter)[][]
  readonly #query: string

  /** Messages call it `name`. */
  constructor(
    pattern: string,
    readonly name = pattern,
  ) {
    if (typeof pattern !== 'string' || pattern.trim() === '')
      throw failure(
        'invalid-option',
        `A route's pattern is text such as /p/:slug; got ${quote(pattern)}.`,
      )
    const [path = '', query = ''] = withBrackets(pattern).split(/(\?.*)/s)
    this.#segments = path.split('/').map(parseSegment)
    this.#query = query
  }

  /** Plain text that names a field of this row, and so may be meant as a parameter, as in `/post-:id`. */
  doubtfulText(row: Fields): string | undefined {
    return [...this.#segments.flat(), this.#query]
      .flatMap((part) =>
        typeof part === 'string' ? [...part.matchAll(/:([\w$]+)|=\[([\w$]+)\]/g)] : [],
      )
      .find(([, afterColon, inQuery]) => row[afterColon ?? inQuery ?? ''] !== undefined)?.[0]
  }

  /** The path for one row, or why it has none. */
  fill(row: Fields): string | Refusal {
    const filled: string[] = []
    for (const parts of this.#segments) {
      let segment = ''
      for (const part of parts) {
        const text = typeof part === 'string' ? part : this.#encode(part, row[part.name])
        if (text instanceof Refusal) return text
        segment += text
      }
      if (segment !== '' || parts.length === 0) filled.push(segment)
    }
    return (filled.join('/') || '/') + this.#query
  }

  #encode({ name, isOptional, isRest }: RouteParameter, given: unknown): string | Refusal {
    const subject = `The parameter "${name}" of ${this.name}`
    const isBlank = (value: unknown): boolean =>
      value == null || (typeof value === 'string' && value.trim() === '')
    const parts: unknown[] = !isRest
      ? [given]
      : typeof given === 'string'
        ? given.replace(/^\/|\/$/g, '').split('/')
        : [given].flat()
    if (parts.length === 0 || (parts.length === 1 && isBlank(parts[0])))
      return isOptional
        ? ''
        : new Refusal(
            'missing-field',
            `${subject} is missing or blank in this row. Give it a value, or filter the row out.`,
          )

    const encoded: string[] = []
    for (const part of parts) {
      const isScalar = typeof part === 'string' || typeof part === 'bigint' || Number.isFinite(part)
      const text = isScalar ? String(part) : ''
      // A URL cannot keep . or .. as a segment, even encoded, and half a character has no encoding.
      if (isBlank(text) || /^\.\.?$|\p{Cs}/u.test(text))
        return new Refusal(
          'invalid-url',
          `${subject} holds ${quote(part)}, which cannot be a segment of a path. Give text or a number, other than . and ..`,
        )
      encoded.push(encodeSegment(text))
    }
    return encoded.join('/')
  }
}

function parseSegment(segment: string): (string | RouteParameter)[] {
  // Splitting puts the parameters at the odd places.
  return segment.split(IN_BRACKETS).flatMap((part, index): string | RouteParameter | [] => {
    if (index % 2 === 0) return part || []
    const name = part.replace(/=\w+|[[\].]/g, '')
    return { name, isOptional: part.startsWith('[['), isRest: part.includes('...') }
  })
}

/** Leaves as they are the characters that a path may hold, so that a page keeps its usual URL. */
function encodeSegment(text: string): string {
  return encodeURI(text).replace(/[#/?]/g, encodeURIComponent)
}
