apiVersion: argoproj.io/v1alpha1
kind: Rollout
metadata:
  name: search
  namespace: shop
spec:
  replicas: 3
  strategy:
    canary:
      steps:
        - setWeight: 30
        - pause: {duration: 12h}
  selector:
    matchLabels:
      app: search
  template:
    metadata:
      labels:
        app: search
    spec:
      containers:
        - name: search
          image: registry.example.com/shop/search:1.0
