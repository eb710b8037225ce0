// An eslint rule against import cycles. Imports of types count too, since a cycle of types is as
// hard to read as any other.
import { existsSync, readFileSync } from 'node:fs'
import { dirname, relative, resolve } from 'node:path'
import ts from 'typescript'

function importsOf(file, text = readFileSync(file, 'utf8')) {
  return ts
    .preProcessFile(text)
    .importedFiles.filter(({ fileName }) => fileName.startsWith('.'))
    .map(({ fileName, pos }) => ({
      target: resolve(dirname(file), fileName).replace(/\.js$/, '.ts'),
      pos,
    }))
    .filter(({ target }) => existsSync(target))
}

/** The chain of imports from `file` to `goal`, if there is one. */
function chain(file, goal, seen) {
  if (file === goal) return [file]
  if (seen.has(file)) return undefined
  seen.add(file)
  for (const { target } of importsOf(file)) {
    const rest = chain(target, goal, seen)
    if (rest) return [file, ...rest]
  }
  return undefined
}

export default {
  create: ({ filename, sourceCode, cwd, report }) => ({
    Program() {
      const seen = new Set()
      for (const { target, pos } of importsOf(filename, sourceCode.text)) {
        const cycle = chain(target, filename, seen)?.map((file) => relative(cwd, file))
        if (cycle)
          report({ loc: sourceCode.getLocFromIndex(pos), message: `Cycle: ${cycle.join(' → ')}` })
      }
    },
  }),
}
