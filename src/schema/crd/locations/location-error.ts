/** A location that did not say whether it has a schema. The message completes "… could not be read: ". */
export class LocationError extends Error {}
