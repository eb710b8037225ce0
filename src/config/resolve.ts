import type { ExtensionSet } from '../extension/set.js'
import { EXPLAINED, flattenIssues } from '../problems/schema-problems.js'
import { type Fields, isPlainObject } from '../util/plain-data.js'
import { quote } from '../util/wording.js'
import { entryIssues } from './check-entries.js'
import { configError, type ConfigFile } from './config-file.js'
import { loadExtensions } from './extensions.js'
import { loadingSchema, type ParsedConfig } from './schema.js'

/** A config that has been checked, with its extensions loaded. */
export interface ResolvedConfig {
  file: ConfigFile
  config: ParsedConfig
  extensions: ExtensionSet
}

/** `overrides` take the place of the file's own keys. */
export async function resolveConfig(
  file: ConfigFile,
  overrides: Fields = {},
): Promise<ResolvedConfig> {
  const result = loadingSchema.safeParse(
    withoutNulls({ ...fieldsOf(file), ...overrides }),
    EXPLAINED,
  )
  if (!result.success) {
    const issues = flattenIssues(result.error.issues)
    const unset =
      'It is missing, or comes from a variable that is not set. Give the address of the site, such as https://example.com.'
    throw configError(
      file,
      issues.map((issue) =>
        issue.code === 'missing-field' && issue.path?.[0] === 'baseUrl'
          ? { ...issue, message: unset }
          : issue,
      ),
    )
  }
  const config = result.data
  const extensions = await loadExtensions(config.extensions, file)
  const issues = entryIssues(config, extensions)
  if (issues.length > 0) throw configError(file, issues)
  return { file, config, extensions }
}

export function fieldsOf(file: ConfigFile): Fields {
  if (isPlainObject(file.data)) return file.data
  throw configError(file, [
    {
      message: `A config is a set of keys such as baseUrl; this one is ${file.data == null ? 'empty' : quote(file.data)}.`,
      path: [],
    },
  ])
}

/** YAML gives `null` for a key with nothing after it. */
function withoutNulls(fields: Fields): Fields {
  const given = Object.entries(fields).filter(([, value]) => value !== null)
  const { groups } = fields
  if (!isPlainObject(groups)) return Object.fromEntries(given)
  const cleaned = Object.entries(groups).map(
    ([name, group]) => [name, isPlainObject(group) ? withoutNulls(group) : (group ?? {})] as const,
  )
  return { ...Object.fromEntries(given), groups: Object.fromEntries(cleaned) }
}
