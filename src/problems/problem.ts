/** Something wrong, or unwise, and where it is. */
export interface Problem {
  /** An error fails the run; a warning does not. */
  severity: 'error' | 'warning'
  /** Stable, and listed in the manual. */
  code: string
  /** What was given, what is allowed, and the likely fix. */
  message: string
  /** The page that it concerns. */
  loc?: string
  /** A path into the entry, such as `videos[0].duration`. */
  field?: string
  /** The file or address that the entry came from. */
  source?: string
  /** The line in `source`, from 1. */
  line?: number
}

/** Where an entry stands in its input. */
export type Place = Pick<Problem, 'source' | 'line'>

/** Why a value cannot be used. It is returned, as throwing is too slow for a million bad rows. */
export class Refusal {
  constructor(
    readonly code: string,
    readonly message: string,
  ) {}
}

/** Reports a value that was usable only after a change that its owner should hear of. */
export type Notice = (code: string, message: string, given: unknown) => void

/** One line: `pages.csv:7: https://example.com/a: lastmod: …`. */
export function formatProblem({ source, line, loc, field, message }: Problem): string {
  const place = source !== undefined && line !== undefined ? `${source}:${line}` : source
  return [place, loc, field, message].filter((part) => part).join(': ')
}
