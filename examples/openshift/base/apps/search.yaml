apiVersion: apps.openshift.io/v1
kind: DeploymentConfig
metadata:
  name: search
  namespace: shop
spec:
  replicas: 3
  strategy:
    rollingParams:
      maxSurge: 1
      maxUnavailable: 0
  template:
    metadata:
      labels:
        app: search
    spec:
      containers:
        - name: search
          image: registry.example.com/shop/search:1.0
