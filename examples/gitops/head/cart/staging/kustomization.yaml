namespace: shop
resources:
  - ../base
replicas:
  - name: cart
    count: 1
