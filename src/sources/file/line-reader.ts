import type { SourceRecord } from '../../build/source.js'

/** A format that is read a line at a time. */
export interface LineReader {
  /** `undefined` for a line that gives no record, or none yet. */
  read(text: string, line: number): SourceRecord | undefined
  end?(): void
}
