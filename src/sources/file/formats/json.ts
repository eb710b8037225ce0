import { MAX_VALUE_LENGTH, pastLimit } from '../../../io/limits.js'
import type { TextStream } from '../../../io/text-stream.js'
import { failure } from '../../../problems/error.js'
import { formatCount } from '../../../util/wording.js'

export interface JsonValue {
  json: string
  line: number
}

/**
 * Cuts a JSON array, or indented objects one after another, into the text of each item. That
 * leaves the parsing to `JSON.parse`, and still streams and knows each item's line.
 */
export async function* jsonValues({ chunks, source }: TextStream): AsyncGenerator<JsonValue[]> {
  let line = 1
  let isInArray = false
  let depth = 0
  let isInString = false
  let isEscaped = false
  let item: JsonValue | undefined

  for await (const chunk of chunks) {
    const finished: JsonValue[] = []
    let from = 0
    for (let at = 0; at < chunk.length; at++) {
      const character = chunk[at] as string
      if (isInString) {
        // A line break cannot stand in a string. Ending it there keeps a fault to one item.
        isInString = character !== '\n' && (isEscaped || character !== '"')
        isEscaped = !isEscaped && character === '\\'
      } else if (
        depth === 0 &&
        (character <= ' ' ||
          character === ',' ||
          character === ']' ||
          (character === '[' && !isInArray))
      ) {
        if (item) finished.push({ json: item.json + chunk.slice(from, at), line: item.line })
        item = undefined
        if (character === '[' || character === ']') isInArray = character === '['
      } else {
        if (!item) [item, from] = [{ json: '', line }, at]
        if (character === '"') isInString = true
        else if (character === '{' || character === '[') depth++
        else if (depth > 0 && (character === '}' || character === ']')) depth--
      }
      if (character === '\n') line++
    }
    if (item) item.json += chunk.slice(from)
    yield finished
    if (item && item.json.length > MAX_VALUE_LENGTH) {
      throw pastLimit(`This record has over ${formatCount(MAX_VALUE_LENGTH)} characters`, {
        source,
        line: item.line,
      })
    }
  }
  if (isInArray || depth > 0) {
    throw failure(
      'invalid-json',
      'The JSON is cut off, or a bracket or quote is not closed. Mend it, or export it again.',
      { source, line: item?.line ?? line },
    )
  }
  if (item) yield [item]
}
