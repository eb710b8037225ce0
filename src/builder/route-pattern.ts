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

/** One segment: a parameter and the text after it, or text alone. */
interface Segment {
  parameter?: RouteParameter
  text: string
}

/** `:name`, `:name(\d+)?` or `*name`; `[name]` or `[...name]`; `[[name]]` or `[[...name]]`. */
const PARAMETER =
  /^(?:(?<sign>[:*])(?<a>[\p{L}_$][\p{L}\w$]*)(?<mark>[?*+]$)?|\[(?<rest>\.{3})?(?<b>[\p{L}\w$-]+)(?:=\w+)?\]|\[\[(?<optionalRest>\.{3})?(?<c>[\p{L}\w$-]+)(?:=\w+)?\]\])/u

/** A path with parameters, such as `/p/:slug` or `/docs/[...path]`. */
export class RoutePattern {
  readonly #segments: readonly Segment[]

  constructor(readonly pattern: string) {
    if (typeof pattern !== 'string' || pattern.trim() === '')
      throw failure(
        'invalid-option',
        `A route's pattern is text such as /p/:slug; got ${quote(pattern)}.`,
      )
    this.#segments = withoutConstraints(pattern).split('/').map(parseSegment)
  }

  /** Text that names a field of this row but does not start its segment, as in `/post-[id]`. */
  misplacedParameter(row: Fields): string | undefined {
    return this.#segments
      .flatMap(({ text }) => [...text.matchAll(/:([\w$]+)|\[([\w$]+)\]/g)])
      .find(([, afterColon, inBrackets]) => row[afterColon ?? inBrackets ?? ''] !== undefined)?.[0]
  }

  /** The path for one row, or why it has none. */
  fill(row: Fields): string | Refusal {
    const filled: string[] = []
    for (const { parameter, text } of this.#segments) {
      const value = parameter ? this.#encode(parameter, row[parameter.name]) : ''
      if (value instanceof Refusal) return value
      if (value + text !== '' || !parameter) filled.push(value + text)
    }
    return filled.join('/') || '/'
  }

  #encode({ name, isOptional, isRest }: RouteParameter, given: unknown): string | Refusal {
    const subject = `The parameter "${name}" of ${this.pattern}`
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

/** A constraint is a regular expression, so it may hold slashes and parentheses of its own. */
function withoutConstraints(pattern: string): string {
  return pattern.replace(/(?<=(?:^|\/):[\p{L}\w$]+)\((?:\\.|[^\\()]|\((?:\\.|[^\\()])*\))*\)/gu, '')
}

function parseSegment(segment: string): Segment {
  const found = PARAMETER.exec(segment)
  if (!found?.groups) return { text: segment }
  const { sign, a, mark, rest, b, optionalRest, c } = found.groups
  const parameter = {
    name: a ?? b ?? c ?? '',
    isOptional: mark === '?' || mark === '*' || c !== undefined,
    isRest: sign === '*' || mark === '*' || mark === '+' || (rest ?? optionalRest) !== undefined,
  }
  return { parameter, text: segment.slice(found[0].length) }
}

/** Leaves as they are the characters that a path may hold, so that a page keeps its usual URL. */
function encodeSegment(text: string): string {
  return encodeURI(text).replace(/[#/?]/g, encodeURIComponent)
}
