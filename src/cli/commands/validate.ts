import type { Command } from 'commander'
import { mobile } from '../../../extensions/index.js'
import { nowSchema } from '../../config/schema.js'
import type { ExtensionSet } from '../../extension/set.js'
import { parseOptions } from '../../problems/schema-problems.js'
import { severitySchema } from '../../problems/severity.js'
import { validateOptionsSchema } from '../../read/options.js'
import { counted, redact, withoutQuery } from '../../util/wording.js'
import { addFlags } from '../flags.js'
import { addOutputFlags, Output, type OutputFlags } from '../output.js'
import { annotation } from '../problems.js'
import { addReadFlags, type ReadFlags, readOptionsOf, sitemapInput } from '../read-flags.js'
import { totals } from '../summary.js'
import { paint, tell } from '../terminal.js'

interface ValidateFlags extends ReadFlags, OutputFlags {
  strict?: boolean
  crossOrigin?: boolean
}

export function addValidate(program: Command): void {
  const command = addReadFlags(program.command('validate'))
    .summary('Check sitemaps by the rules of the protocol and the search engines.')
    .argument(
      '<input...>',
      'Paths, addresses, or - for stdin. An index is followed into its children.',
    )
    .option('--strict', 'Fail on warnings too.')
    .option('--cross-origin', "Only warn of pages outside the sitemap's scope.")
    .option('--now <time>', 'The present, for repeatable results.')
    .addHelpText(
      'after',
      `
Examples:
  sitemapsmith validate public/sitemap.xml --strict
  sitemapsmith validate https://example.com/sitemap.xml --html report.html`,
    )
    .action(validate)
  addFlags(command, 'Options:', { severity: severitySchema })
  addOutputFlags(command, 'validate')
}

async function validate(inputs: string[], flags: ValidateFlags): Promise<void> {
  const { options, config } = await readOptionsOf(flags)
  const now = parseOptions(nowSchema, flags.now)
  const output = new Output('validate', flags)
  const settings = parseOptions(validateOptionsSchema, {
    ...options,
    ...(await output.follow(options.extensions, now, options.baseUrl?.replace(/\/?$/, '/'))),
    extensions: withBothMobileDialects(options.extensions),
    crossOrigin: flags.crossOrigin ?? Boolean(config.crossOrigin ?? config.filesUrl),
    severity: { ...(config.severity as object), ...(flags.severity as object) },
    now,
  })
  const { validateAll } = await import('../../validate/validation.js')
  const found = await validateAll(inputs.map(sitemapInput), settings)
  const report = { ...found, ok: found.ok && !(flags.strict && found.warnings > 0) }
  process.exitCode = report.ok ? 0 : 1

  const subject = inputs.map((input) => redact(withoutQuery(input))).join(', ')
  await output.show(report, { subject })
  // The runner reads both streams, and --json has stdout to itself.
  if (process.env.GITHUB_ACTIONS === 'true')
    (flags.json ? process.stderr : process.stdout).write(report.problems.map(annotation).join(''))
  const verdict = report.ok
    ? paint('green', 'Valid')
    : paint('red', found.ok ? 'Failed by --strict' : 'Not valid')
  if (!flags.quiet)
    tell(`${verdict}: ${counted(report.files.length, 'file')}, ${totals(report, 'found')}.`)
}

/** A build writes one dialect, but a file to be checked may have either. */
function withBothMobileDialects(extensions: ExtensionSet): unknown[] {
  const absent = [mobile(), mobile({ dialect: 'baidu' })].find(
    ({ namespace }) => !extensions.some((other) => other.namespace === namespace),
  )
  return absent
    ? [...extensions, { ...absent, key: 'otherMobile', prefix: 'otherMobile' }]
    : [...extensions]
}
