apiVersion: apps/v1
kind: Deployment
metadata:
  name: meno-session
spec:
  selector:
    matchLabels: { app.kubernetes.io/component: session }
  template:
    metadata:
      labels: { app.kubernetes.io/component: session }
    spec:
      containers:
        - name: meno
          args:
            - serve
            - --only=session
            - --no-migrate
            - --verification-url=http://meno-verification:50051
            - --generation-url=http://meno-generation:50051
          envFrom:
            - configMapRef: { name: meno }
            - secretRef: { name: meno-access }
            - secretRef: { name: meno-stores }
          resources:
            requests: { cpu: 500m, memory: 256Mi }
            limits: { memory: 1Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: meno-session
spec:
  selector: { app.kubernetes.io/component: session }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: meno-session
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: meno-session }
  minReplicas: 2
  maxReplicas: 8
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 70 }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: meno-session
spec:
  selector:
    matchLabels: { app.kubernetes.io/component: session }
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
