apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: orders
  namespace: shop
spec:
  template:
    metadata:
      name: orders-v1
    spec:
      containers:
        - image: registry.example.com/shop/orders:1.0
