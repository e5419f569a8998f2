apiVersion: apps/v1
kind: Deployment
metadata:
  name: meno-assessment
spec:
  selector:
    matchLabels: { app.kubernetes.io/component: assessment }
  template:
    metadata:
      labels: { app.kubernetes.io/component: assessment }
    spec:
      containers:
        - name: meno
          args:
            - serve
            - --only=assessment
            - --no-migrate
            - --session-url=http://meno-session:50051
            - --verification-url=http://meno-verification:50051
          envFrom:
            - configMapRef: { name: meno }
            - secretRef: { name: meno-access }
            - secretRef: { name: meno-stores }
          resources:
            requests: { cpu: 250m, memory: 128Mi }
            limits: { memory: 512Mi }
---
apiVersion: v1
kind: Service
metadata:
  name: meno-assessment
spec:
  selector: { app.kubernetes.io/component: assessment }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: meno-assessment
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: meno-assessment }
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
  name: meno-assessment
spec:
  selector:
    matchLabels: { app.kubernetes.io/component: assessment }
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
