import { dirname } from 'node:path'
import { isAlias, isMap, isNode, isScalar, isSeq, parseDocument, visit } from 'yaml'
import { failure } from '../problems/error.js'
import { excerpt } from '../util/wording.js'
import { type ConfigFile, lineFinder } from './config-file.js'

export function readYaml(path: string, text: string): ConfigFile {
  const lineAt = lineFinder(text)
  const document = parseDocument(text, { merge: true, prettyErrors: false })
  const refuse = (message: string, offset = 0): Error =>
    failure('invalid-config', message, { source: path, line: lineAt(offset) })

  visit(document, {
    Alias(_, alias) {
      if (alias.resolve(document)) return
      throw refuse(
        `YAML reads *${excerpt(alias.source)} as an alias. Put a glob that starts with * in quotes.`,
        alias.range?.[0],
      )
    },
  })
  const [error] = document.errors
  const pastedSpace = /(?:^ *-?|^ *(?:- )?\w+:)\u00a0/m.exec(text)
  if (pastedSpace)
    throw refuse(
      'This line has a no-break space, as pasted text does, and YAML takes that for a letter. Type an ordinary space.',
      pastedSpace.index,
    )
  if (error)
    throw refuse(
      `This is not valid YAML: ${excerpt(error.message)}. Check the indentation, the colons and the quotes.`,
      error.pos[0],
    )

  return {
    path,
    folder: dirname(path),
    data: document.toJS({ maxAliasCount: 100_000 }),
    lineOf(steps) {
      let node: unknown = document.contents
      let offset = 0
      for (const step of steps) {
        if (isAlias(node)) node = node.resolve(document)
        const pair = isMap(node)
          ? node.items.find(({ key }) => isScalar(key) && String(key.value) === step)
          : undefined
        node = isSeq(node) ? node.items[Number(step)] : pair?.value
        const start = pair?.key ?? node
        if (!isNode(start)) break
        offset = start.range?.[0] ?? offset
      }
      return lineAt(offset)
    },
  }
}
