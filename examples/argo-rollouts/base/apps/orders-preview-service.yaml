apiVersion: v1
kind: Service
metadata:
  name: orders-preview
  namespace: shop
spec:
  selector:
    app: orders
  ports:
    - port: 80
