apiVersion: apps/v1
kind: Deployment
metadata:
  name: meno-generation
spec:
  selector:
    matchLabels: { app.kubernetes.io/component: generation }
  template:
    metadata:
      labels: { app.kubernetes.io/component: generation }
    spec:
      containers:
        - name: meno
          args:
            - serve
            - --only=generation
            - --no-migrate
            - --session-url=http://meno-session:50051
          envFrom:
            - configMapRef: { name: meno }
            - secretRef: { name: meno-access }
            - secretRef: { name: meno-stores }
            - secretRef: { name: meno-model, optional: true }
          resources:
            requests: { cpu: 250m, memory: 128Mi }
            limits: { memory: 512Mi }
---
apiVersion: v1
kind: Service
metadata:
  name: meno-generation
spec:
  selector: { app.kubernetes.io/component: generation }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: meno-generation
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: meno-generation }
  minReplicas: 2
  maxReplicas: 4
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 70 }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: meno-generation
spec:
  selector:
    matchLabels: { app.kubernetes.io/component: generation }
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
