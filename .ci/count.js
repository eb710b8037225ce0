// Adds up vitest's JSON reports. Nothing may be skipped here, so a skipped test counts as failed.
import { readFileSync } from 'node:fs'

const files = process.argv
  .slice(2)
  .flatMap((path) => JSON.parse(readFileSync(path, 'utf8')).testResults)
const tests = files.flatMap(({ assertionResults, status }) =>
  assertionResults.length > 0 ? assertionResults : { status },
)
const passed = tests.filter(({ status }) => status === 'passed').length

console.log(`${passed} passed, ${tests.length - passed} failed`)
process.exitCode = passed > 0 && passed === tests.length ? 0 : 1
