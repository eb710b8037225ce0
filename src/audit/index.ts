/**
 * Compares a sitemap with the site that it describes.
 *
 * @module sitemapsmith/audit
 */
export { type AuditReport, auditSitemap } from './audit.js'
export type { AuditOptions } from './options.js'
