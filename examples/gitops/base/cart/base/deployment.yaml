apiVersion: apps/v1
kind: Deployment
metadata:
  name: cart
spec:
  template:
    spec:
      containers:
        - name: cart
          image: example.com/shop/cart:1.4.0
          env:
            - name: STAGE
              value: ${STAGE}
