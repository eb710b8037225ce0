import type { Format } from '../format.js'
import { readJsonRecords } from './records.js'
import { isJsonDocument, JsonSplitter } from './splitter.js'

/** A JSON array, or indented objects one after another. JSON Lines are a kind of list. */
export const json: Format = {
  recognizes: ({ sample }) => isJsonDocument(sample),

  read(file) {
    const sample = new JsonSplitter().push(`${file.sample}\n`).map(({ text }) => text)
    return readJsonRecords(file, sample, async function* (stream, readJson) {
      for await (const items of new JsonSplitter().read(stream))
        yield items.map(({ text, line }) => readJson(text, line))
    })
  },
}
