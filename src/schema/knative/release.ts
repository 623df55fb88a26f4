import type { Release } from '../../formats/release.js';
import type { Manifest } from '../../manifest/manifest.js';

/** With no version set: the releases by which an object must be judged, or none for the newest. */
export const impliedKnativeReleases: (before: Manifest | undefined, after: Manifest) => readonly Release[] = () => [];
