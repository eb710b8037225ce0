import type { Path, RunContext } from 'sitemapsmith'

/** A day's grace covers zones, and clocks that are a little off. */
const GRACE = 86_400_000

export function warnIfInFuture(
  date: string | undefined,
  { now, warn }: RunContext,
  ...path: Path
): void {
  if (date === undefined || Date.parse(date) <= now.getTime() + GRACE) return
  const message = `${date} is in the future. Give the time of first publication, or leave the page out until then.`
  warn({ code: 'future-date', message, path })
}
