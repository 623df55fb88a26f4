apiVersion: route.openshift.io/v1
kind: Route
metadata:
  name: cart
  namespace: shop
spec:
  host: cart.example.com
  to:
    kind: Service
    name: cart
