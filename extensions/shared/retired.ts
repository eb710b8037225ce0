import type { RunContext } from 'sitemapsmith'

/** Returns a check that warns of the first retired element in a run, and of no other. */
export function retirementNotice<Name extends string>(
  { warn }: RunContext,
  retired: readonly Name[],
): (value: Partial<Record<Name, unknown>>, path: () => string) => void {
  let hasWarned = false
  return (value, path) => {
    if (hasWarned) return
    for (const name of retired) {
      if (value[name] === undefined) continue
      hasWarned = true
      const message = `Google no longer reads ${retired.join(', ')}. They do no harm, and can be left out.`
      warn({ code: 'retired-element', message, field: `${path()}.${name}` })
      return
    }
  }
}
