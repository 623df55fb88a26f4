storage: 50Gi
