export const SERVICE = 'serving.knative.dev/Service';
export const CONFIGURATION = 'serving.knative.dev/Configuration';
export const ROUTE = 'serving.knative.dev/Route';
export const REVISION = 'serving.knative.dev/Revision';
export const DOMAIN_MAPPING = 'serving.knative.dev/DomainMapping';
export const POD_AUTOSCALER = 'autoscaling.internal.knative.dev/PodAutoscaler';

export const KPA = 'kpa.autoscaling.knative.dev';
export const HPA = 'hpa.autoscaling.knative.dev';
export const CLASS_ANNOTATION = 'autoscaling.knative.dev/class';
export const METRIC_ANNOTATION = 'autoscaling.knative.dev/metric';

/** From this release the CRDs list every field that they take. Before it, the webhook refused what it did not know. */
export const CLOSED_SCHEMAS = '1.6';
