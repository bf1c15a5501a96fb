/** The site that a stage starts with, and that holds whatever was stored before there were several. */
export const FIRST_SITE_ID = "first";
export const FIRST_SITE_NAME = "First site";
