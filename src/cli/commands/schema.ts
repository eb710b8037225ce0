import type { Command } from 'commander'
import { findConfig } from '../../config/read-config.js'
import { extensionsOf } from '../read-flags.js'
import { printJson } from '../terminal.js'

export function addSchema(program: Command): void {
  program
    .command('schema')
    .summary("Print the config's JSON Schema, with your own extensions in it.")
    .option(
      '-c, --config <file>',
      'The config that lists them, if not the one in the current folder.',
    )
    .addHelpText('after', '\nExample:\n  sitemapsmith schema > sitemap.schema.json')
    .action(async ({ config }: { config?: string }) => {
      const [{ configJsonSchema }, { extensions }] = await Promise.all([
        import('../../config/json-schema.js'),
        extensionsOf(config ?? findConfig()),
      ])
      await printJson(configJsonSchema(extensions))
    })
}
