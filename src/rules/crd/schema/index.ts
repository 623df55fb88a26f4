// Each check takes one item of a CRD's `spec.versions`.
export { checkDefaults } from './defaults.js';
export { checkStructure } from './structure.js';
export { checkValidations } from './validations.js';
