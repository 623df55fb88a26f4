apiVersion: serving.knative.dev/v1
kind: Service
metadata:
  name: reports
  namespace: shop
spec:
  template:
    spec:
      containers:
        - image: registry.example.com/shop/reports:1.0
