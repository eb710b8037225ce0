import type { SourceContext, SourceRecord } from '../../pipeline/source.js'
import { failure } from '../../protocol/error.js'
import type { PageOutcome } from './page.js'

/** Turns a site's page outcomes into records and counts, and notices a copy of another site. */
export class SitePages {
  #listed = 0
  #hasOwnCanonical = false
  #elsewhere: { origin: string; pages: number } | undefined

  constructor(
    private readonly origin: string,
    private readonly context: SourceContext,
  ) {}

  record(
    { entry, reason, canonicalOrigin, warnings = [] }: PageOutcome,
    source: string,
  ): SourceRecord[] {
    if (canonicalOrigin === this.origin) this.#hasOwnCanonical = true
    else if (canonicalOrigin !== undefined)
      (this.#elsewhere ??= { origin: canonicalOrigin, pages: 0 }).pages++
    for (const warning of warnings)
      this.context.report({ severity: 'warning', ...warning, loc: entry?.loc, source })
    if (reason !== undefined) this.context.exclude(reason)
    if (!entry) return []
    this.#listed++
    return [{ entry, source }]
  }

  end(source: string): void {
    if (!this.#elsewhere || this.#hasOwnCanonical || this.#elsewhere.pages <= this.#listed) return
    const { origin } = this.#elsewhere
    const message = `The pages' canonicals name ${origin} throughout, not ${this.origin}, as on a staging copy. Set baseUrl (--base-url) to ${origin}, or list it in aliases.`
    throw failure('canonical-elsewhere', message, { source })
  }
}
