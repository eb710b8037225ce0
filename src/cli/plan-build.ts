import { withBuiltIns } from '../config/built-ins.js'
import { configObject } from '../config/config-file.js'
import { readConfigFile } from '../config/read-config.js'
import { fieldsOf, resolveConfig, type ResolvedConfig } from '../config/resolve.js'
import { openInput, pick } from '../config/sources.js'
import { fieldNames } from '../extension/set.js'
import { failure } from '../problems/error.js'
import { fromNamedFile } from '../sources/file/from-file.js'
import { fileOptionsShape } from '../sources/file/options.js'
import type { Input } from '../sources/kinds.js'
import type { Fields } from '../util/plain-data.js'
import { type BuildFlags, configFromFlags, sourceOptionsFromFlags } from './build-flags.js'
import { firstOrigin } from './first-origin.js'

/** With no entry to take it from, any base serves to find out what is wrong with the input. */
const UNKNOWN_SITE = 'https://unknown.invalid'

/** Flags and inputs become a config, so that the command line adds no behaviour of its own. */
export async function planBuild(
  inputs: readonly Input[],
  flags: BuildFlags,
  signal: AbortSignal,
): Promise<ResolvedConfig> {
  const file = flags.config === undefined ? configObject({}) : await readConfigFile(flags.config)
  const base = fieldsOf(file)
  const overrides = configFromFlags(flags, base)
  if (inputs.length === 0) return resolveConfig(file, overrides)

  let sources = inputs.map((input) => open(input, sourceOptionsFromFlags(flags)))
  const [first] = inputs
  if (overrides.baseUrl === undefined && !('baseUrl' in base)) {
    if (first?.kind === 'crawl') overrides.baseUrl = new URL(first.location).origin
    else {
      const fields = fieldNames(withBuiltIns())
      const found = await firstOrigin(sources, { fields, signal })
      if (
        found.origin === undefined &&
        overrides.allowEmpty &&
        (overrides.robots ?? overrides.history)
      )
        throw failure('no-base-url', 'There is no URL, so the site is unknown. Give --base-url.')
      overrides.baseUrl = found.origin ?? UNKNOWN_SITE
      sources = found.sources
    }
  }
  const content: Fields =
    flags.group === undefined
      ? { sources, groups: {} }
      : { sources: [], groups: { [flags.group]: { sources } } }
  return resolveConfig(file, { ...overrides, urls: undefined, ...content }, inputs)
}

function open(input: Input, options: Fields): unknown {
  if (input.kind !== 'file' || input.location !== '-') return openInput(input, options)
  return fromNamedFile(process.stdin, pick(options, fileOptionsShape), 'stdin')
}
