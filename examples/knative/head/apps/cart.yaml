apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: cart
  namespace: shop
spec:
  template:
    metadata:
      name: cart-v3
    spec:
      containers:
        - image: registry.example.com/shop/cart:3.0
  traffic:
    - revisionName: cart-v2
      percent: 90
    - revisionName: cart-v3
      percent: 10
      tag: canary
