/** The site that a stage starts with, and that holds whatever was stored before there were several. */
export const FIRST_SITE_ID = "first";
export const FIRST_SITE_NAME = "First site";

export const MOST_SITES = 200;
export const SITE_FILE_EXTENSION = "site.zip";
export const SITE_FILE_BYTES = 32 * 2 ** 30;
