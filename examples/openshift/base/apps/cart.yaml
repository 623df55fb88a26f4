apiVersion: apps.openshift.io/v1
kind: DeploymentConfig
metadata:
  name: cart
  namespace: shop
spec:
  replicas: 4
  template:
    metadata:
      labels:
        app: cart
    spec:
      containers:
        - name: cart
          image: registry.example.com/shop/cart:1.0
