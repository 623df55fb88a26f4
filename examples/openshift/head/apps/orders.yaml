apiVersion: apps.openshift.io/v1
kind: DeploymentConfig
metadata:
  name: orders
  namespace: shop
spec:
  replicas: 2
  triggers:
    - type: ImageChange
      imageChangeParams:
        automatic: true
        containerNames: [orders]
        from: {kind: ImageStreamTag, name: "orders:stable"}
  template:
    metadata:
      labels:
        app: orders
    spec:
      containers:
        - name: orders
          image: registry.example.com/shop/orders:1.0
          env:
            - name: LOG_LEVEL
              value: debug
