import { escapeQuietly } from '../xml/escape.js'

/** Markup that is safe to put in a page. Anything else is escaped on its way in. */
export class Html {
  constructor(readonly text: string) {}
}

type Part = string | number | false | undefined | Html | readonly Part[]

export function html(markup: TemplateStringsArray, ...parts: Part[]): Html {
  return new Html(
    markup.map((text, index) => text.replace(/\s*\n\s*/g, ' ') + render(parts[index])).join(''),
  )
}

function render(part: Part): string {
  if (part instanceof Html) return part.text
  if (typeof part === 'object') return part.map(render).join('')
  return part === false || part === undefined ? '' : escapeQuietly(String(part))
}
