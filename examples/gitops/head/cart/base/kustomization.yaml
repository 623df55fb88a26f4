resources:
  - deployment.yaml
labels:
  - includeSelectors: true
    pairs:
      app: cart
      team: checkout
