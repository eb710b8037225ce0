import { readdirSync } from 'node:fs'
import { join } from 'node:path'
import ts from 'typescript'
import { expect, test } from 'vitest'
import { projectWith, ROOT, textOf } from '../support/files.js'
import { compile } from '../support/typescript.js'

const SOURCES = ['src', 'extensions'].flatMap((folder) =>
  readdirSync(join(ROOT, folder), { recursive: true })
    .filter((name) => name.endsWith('.ts'))
    .map((name) => join(folder, name)),
)

/** The signatures of every function that the package exports, and of the builder's methods. */
function publicSignatures() {
  const entryPoints = Object.values(JSON.parse(textOf(ROOT, 'package.json')).exports)
    .filter((path) => path.endsWith('.js'))
    .map((path) => join(ROOT, path.replace(/js$/, 'd.ts')))
  const program = ts.createProgram(entryPoints, { module: ts.ModuleKind.NodeNext, types: [] })
  const checker = program.getTypeChecker()
  const resolved = (symbol) =>
    symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol
  const exported = entryPoints
    .flatMap((path) =>
      checker.getExportsOfModule(checker.getSymbolAtLocation(program.getSourceFile(path))),
    )
    .map(resolved)
  const methods = checker
    .getDeclaredTypeOfSymbol(exported.find(({ name }) => name === 'Sitemap'))
    .getProperties()
  return [...exported, ...methods].flatMap(({ declarations = [] }) =>
    declarations.filter((node) => ts.isFunctionDeclaration(node) || ts.isMethodDeclaration(node)),
  )
}

test('every public function has an example, and every parameter a description', () => {
  const signatures = publicSignatures()
  const gaps = signatures.flatMap((node) => {
    const tags = ts.getJSDocTags(node)
    const name = `${node.getSourceFile().fileName.split('/dist/')[1]}: ${node.name?.text}`
    const described = tags.filter((tag) => ts.isJSDocParameterTag(tag) && tag.comment)
    // One example serves all the overloads of a function.
    const needsExample = ts.isFunctionDeclaration(node) && node.symbol.declarations[0] === node
    return [
      described.length < node.parameters.length && `${name} lacks a @param`,
      needsExample &&
        !tags.some(({ tagName }) => tagName.text === 'example') &&
        `${name} lacks an @example`,
    ].filter(Boolean)
  })
  expect(signatures.length).toBeGreaterThan(30)
  expect(gaps).toEqual([])
})

test('the examples in doc comments compile', async () => {
  const examples = SOURCES.flatMap((path) => {
    const text = textOf(ROOT, path).replace(/^ *\*(?: |$)/gm, '')
    const blocks = [...text.matchAll(/^@example.*\n```(?:ts|js)\n([^]*?)^```/gm)]
    expect(blocks.length, `the fenced examples of ${path}`).toBe(text.split('@example').length - 1)
    return blocks.map(([, code], index) => [
      `${path.replace(/\W/g, '-')}-${index}.ts`,
      `${code}export {}`,
    ])
  })
  const files = Object.fromEntries(examples)
  expect(examples.length).toBeGreaterThan(20)
  expect(await compile(projectWith(files), Object.keys(files))).toBe('')
})
