import { dirname } from 'node:path'
import jsonc, { type Node, type ParseError } from 'jsonc-parser'
import { failure } from '../problems/error.js'
import { quote } from '../util/wording.js'
import { type ConfigFile, lineFinder } from './config-file.js'

/** Comments and trailing commas are taken, as editors allow them in config files. */
export function readJson(path: string, text: string): ConfigFile {
  const lineAt = lineFinder(text)
  const errors: ParseError[] = []
  const root = jsonc.parseTree(text, errors, { allowTrailingComma: true })
  const refuse = (message: string, offset: number): Error =>
    failure('invalid-config', message, { source: path, line: lineAt(offset) })

  const [error] = errors
  if (error || !root) {
    const reason = error
      ? jsonc
          .printParseErrorCode(error.error)
          .replace(/\B[A-Z]/g, ' $&')
          .toLowerCase()
      : 'it is empty'
    throw refuse(
      `This is not valid JSON: ${reason}${error?.length ? ` at ${quote(text.slice(error.offset, error.offset + error.length))}` : ''}. Names and text need straight double quotes.`,
      error?.offset ?? 0,
    )
  }
  const repeat = repeatedKey(root)
  if (repeat)
    throw refuse(
      `${quote(repeat.value)} is given twice, and the first would be lost. Keep one.`,
      repeat.offset,
    )

  return {
    path,
    folder: dirname(path),
    data: jsonc.parse(text),
    lineOf(steps) {
      let node = root
      for (const step of steps) {
        const next = jsonc.findNodeAtLocation(node, [step])
        if (!next) break
        node = next
      }
      return lineAt((node.parent?.type === 'property' ? node.parent : node).offset)
    },
  }
}

function repeatedKey({ type, children = [] }: Node): Node | undefined {
  const seen = new Set<unknown>()
  for (const child of children) {
    const key = type === 'object' ? child.children?.[0] : undefined
    if (key && seen.has(key.value)) return key
    seen.add(key?.value)
    const inner = repeatedKey(child)
    if (inner) return inner
  }
  return undefined
}
