apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: cart
  namespace: shop
spec:
  template:
    metadata:
      name: cart-v2
    spec:
      containers:
        - image: registry.example.com/shop/cart:2.0
  traffic:
    - revisionName: cart-v1
      percent: 20
    - revisionName: cart-v2
      percent: 80
