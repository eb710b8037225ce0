/**
 * Check an extension, under any test runner.
 *
 * @module sitemapsmith/testing
 */
export { checkExtension, type Samples } from './check-extension.js'
