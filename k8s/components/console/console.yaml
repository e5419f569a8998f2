# It gets no secret: each call carries its visitor's own token.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: meno-console
spec:
  replicas: 2
  selector:
    matchLabels: { app.kubernetes.io/component: console }
  template:
    metadata:
      labels: { app.kubernetes.io/name: meno, app.kubernetes.io/component: console }
    spec:
      serviceAccountName: meno
      enableServiceLinks: false
      securityContext: { runAsNonRoot: true, runAsUser: 65532, seccompProfile: { type: RuntimeDefault } }
      containers:
        - name: meno
          image: meno
          args:
            - serve
            - --only=console
            - --log-format=json
            - --session-url=http://meno-session:50051
            - --generation-url=http://meno-generation:50051
            - --assessment-url=http://meno-assessment:50051
          ports:
            - { name: http, containerPort: 50051 }
            - { name: metrics, containerPort: 9090 }
          readinessProbe:
            httpGet: { path: /readyz, port: metrics }
          livenessProbe:
            httpGet: { path: /livez, port: metrics }
          lifecycle:
            preStop:
              sleep: { seconds: 5 }
          resources:
            requests: { cpu: 100m, memory: 64Mi }
            limits: { memory: 512Mi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
---
apiVersion: v1
kind: Service
metadata:
  name: meno-console
spec:
  selector: { app.kubernetes.io/component: console }
  ports:
    - { name: http, port: 50051, targetPort: http }
---
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: meno-console
spec:
  rules:
    - http:
        paths:
          - path: /
            pathType: Prefix
            backend: { service: { name: meno-console, port: { name: http } } }
