import type { SourceContext, SourceRecord } from '../../../build/source.js'
import type { TextStream } from '../../../io/text-stream.js'
import type { Opened } from '../../../read/location.js'
import type { ReadSettings } from '../../../read/options.js'
import type { FingerprintMap } from '../../../util/fingerprint-map.js'
import type { FileOptions } from '../options.js'

/** A kind of input file. To add one, write it in this folder and list it in index.ts. */
export interface Format {
  /** Whether the file is of this kind, by its `sample`. It must not read `text`. */
  recognizes(file: InputFile): boolean | Promise<boolean>
  /** Set if its records can mark a page as a draft. */
  hasDrafts?: true
  /** The file's records, in batches of any size. `readLines(file.text)` gives its lines. */
  read(file: InputFile): AsyncIterable<SourceRecord[]>
}

/** What a file shares with the others of its command or glob. */
export interface Siblings {
  /** The `urlKey` of each page that one of them marks as a draft. */
  drafts?: FingerprintMap | undefined
  /** Set while the files are read only to fill `drafts`. */
  isSurvey?: boolean
}

/** A file that is open, unpacked and ready to be read. */
export interface InputFile extends Opened, Siblings {
  /** Its name in messages. */
  source: string
  /** Its first 64 KB or so. */
  sample: string
  /** The whole lines of `sample`. */
  sampleLines: string[]
  options: FileOptions
  /** How to open the files that it lists. */
  settings: ReadSettings
  context: SourceContext
  /** The whole text, for a first pass before `text` is read. What is not a file on disk stays in memory. */
  preview(): Promise<TextStream>
}
