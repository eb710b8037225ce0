import { quote } from '../../../util/wording.js'
import type { FileOptions } from '../options.js'
import { isPlaceholder } from '../typed-url.js'
import { fold } from './field-names.js'
import { judgeOf, type Sampled, type Surroundings } from './judges.js'
import { flag, isSameName } from './named-columns.js'
import { isSuccess, type Judge, NOT_PUBLISHED, type Reason, REASONS } from './verdicts.js'

/** What a row's columns say of it. */
export type Verdict =
  /** Its page is not public. */
  | { kind: 'hidden'; reason: Reason }
  /** It does not match `where`. */
  | { kind: 'unselected' }
  /** A column of `where` is blank, so it follows the page's other rows. */
  | { kind: 'blank' }
  /** A value could mean either. `fix` names the flags that settle it. */
  | { kind: 'unknown'; message: string; fix: string }
  /** It answered 200 or 304, which outweighs a failed fetch in another row. */
  | { kind: 'fetched' }

interface Rule<Row> {
  column: Sampled
  read: (row: Row) => string
  judge: Judge | undefined
  /** The values that `where` asks for. */
  wanted: Set<string> | undefined
  /** Verdicts by value. A column of statuses has few. */
  known: Map<string, Verdict | undefined>
}

const MAX_KNOWN = 1000

/** Decides which rows of a table or a JSON export are public, by their own columns and by `where`. */
export class RowRules<Row> {
  readonly #rules: Rule<Row>[] = []
  /** The names in `where` that no column has matched yet. */
  readonly unmatched: Set<string>

  constructor(private readonly where: NonNullable<FileOptions['where']> = {}) {
    this.unmatched = new Set(Object.keys(where))
  }

  get isEmpty(): boolean {
    return this.#rules.length === 0
  }

  /** Returns whether the column has a say. `read` gives its value in a row. */
  add(column: Sampled, around: Surroundings | undefined, read: (row: Row) => string): boolean {
    const judge = around && judgeOf(column, around)
    const names = Object.keys(this.where).filter((typed) => isSameName(typed, column.name))
    const values = names.flatMap((typed) => this.where[typed])
    for (const typed of names) this.unmatched.delete(typed)
    const wanted = values.length > 0 ? new Set(values.map(comparable)) : undefined
    if (judge ?? wanted) this.#rules.push({ column, read, judge, wanted, known: new Map() })
    return (judge ?? wanted) !== undefined
  }

  /** `undefined` if they say nothing against it. */
  verdictOf(row: Row): Verdict | undefined {
    let strongest: Verdict | undefined = this.unmatched.size > 0 ? { kind: 'blank' } : undefined
    for (const rule of this.#rules) {
      const value = rule.read(row)
      const verdict = rule.known.has(value) ? rule.known.get(value) : verdictOfValue(rule, value)
      if (rule.known.size < MAX_KNOWN) rule.known.set(value, verdict)
      if (verdict && (!strongest || rankOf(verdict) < rankOf(strongest))) strongest = verdict
    }
    return strongest
  }
}

function rankOf(verdict: Verdict): number {
  return verdict.kind === 'hidden'
    ? REASONS.indexOf(verdict.reason)
    : REASONS.length + ['unselected', 'unknown', 'blank', 'fetched'].indexOf(verdict.kind)
}

function comparable(value: unknown): string {
  return fold(String(value)).trim()
}

function verdictOfValue<Row>(
  { column, judge, wanted }: Rule<Row>,
  value: string,
): Verdict | undefined {
  if (wanted?.has(comparable(value))) return undefined
  if (value === '' || (isPlaceholder(value) && !/^none$/i.test(value)))
    return wanted && { kind: 'blank' }
  const answer = judge?.(value) ?? 'public'
  if (answer === 'public' && wanted) return { kind: 'unselected' }
  if (answer === 'public') return isSuccess(value) ? { kind: 'fetched' } : undefined
  if (answer !== 'unknown') return { kind: 'hidden', reason: answer }
  // The user has named the statuses that are public, and this is none of them.
  if (wanted) return { kind: 'hidden', reason: NOT_PUBLISHED }

  const { name, values } = column
  const example = values.find((other) => judge?.(other) === 'public') ?? 'VALUE'
  return {
    kind: 'unknown',
    message: `The column ${quote(name)} has ${quote(value)}, which may or may not mean that the page is public.`,
    fix: `Name the values to publish, as in ${flag('--where', `${name}=${example}`)}. If the column does not decide that, pass ${flag('--ignore-column', name)}.`,
  }
}
