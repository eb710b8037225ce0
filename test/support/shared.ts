import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { join } from 'node:path'
import { ROOT } from './files.js'

/** The official schemas and the corpus are not ours to redistribute, so they lie beside the project. */
export const SHARED = join(ROOT, '../shared')
export const hasShared = existsSync(join(SHARED, 'xsd/all.xsd'))

let loaded

async function load() {
  const library = await import('libxml2-wasm')
  const folder = join(SHARED, 'xsd')
  const schemas = readdirSync(folder)
    .filter((name) => name.endsWith('.xsd'))
    .map((name) => [name, readFileSync(join(folder, name))])
  library.xmlRegisterInputProvider(new library.XmlBufferInputProvider(Object.fromEntries(schemas)))
  const schema = library.XmlDocument.fromBuffer(readFileSync(join(folder, 'all.xsd')), {
    url: 'all.xsd',
  })
  return { library, validator: library.XsdValidator.fromDoc(schema) }
}

/** Why the official schemas reject a document, or `undefined` if they do not. */
export async function xsdFault(xml) {
  const { library, validator } = await (loaded ??= load())
  let document
  try {
    document = library.XmlDocument.fromBuffer(Buffer.from(xml))
    validator.validate(document)
    return undefined
  } catch (error) {
    return error.message
  } finally {
    document?.dispose()
  }
}
