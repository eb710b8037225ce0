// Names each page of the manual by its heading, so that the files need no front matter.
import { Converter } from 'typedoc'

export function load(application) {
  application.converter.on(Converter.EVENT_CREATE_DOCUMENT, (_, page) => {
    page.name = /^# (.*)/.exec(page.content[0]?.text ?? '')?.[1] ?? page.name
  })
}
