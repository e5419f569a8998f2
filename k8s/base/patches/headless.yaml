# A cluster address would pin each HTTP/2 connection to one pod. Meno balances over every address that a name has.
apiVersion: v1
kind: Service
metadata:
  name: any
  annotations:
    traefik.ingress.kubernetes.io/service.serversscheme: h2c
spec:
  clusterIP: None
  ports:
    - { name: grpc, port: 50051, targetPort: grpc, appProtocol: kubernetes.io/h2c }
