import { join } from 'node:path'
import { ROOT } from './files.js'
import { node } from './processes.js'

/** What tsc says of these files, as a strict project of a user's would have it. */
export async function compile(cwd, names) {
  const flags =
    '--ignoreConfig --strict --noEmit --skipLibCheck --module nodenext --target es2023 --types node --pretty false'
  return (
    await node([join(ROOT, 'node_modules/typescript/bin/tsc'), ...flags.split(' '), ...names], {
      cwd,
    })
  ).stdout
}
