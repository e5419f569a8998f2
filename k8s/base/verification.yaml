apiVersion: apps/v1
kind: Deployment
metadata:
  name: meno-verification
spec:
  selector:
    matchLabels: { app.kubernetes.io/component: verification }
  template:
    metadata:
      labels: { app.kubernetes.io/component: verification }
    spec:
      containers:
        - name: meno
          args:
            - serve
            - --only=verification
            - --judge-preload
          envFrom:
            - configMapRef: { name: meno }
            - secretRef: { name: meno-access }
            - secretRef: { name: meno-model, optional: true }
          resources:
            requests: { cpu: 1, memory: 1Gi }
            limits: { memory: 2Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: meno-verification
spec:
  selector: { app.kubernetes.io/component: verification }
---
apiVersion: autoscaling/v2
kind: HorizontalPodAutoscaler
metadata:
  name: meno-verification
spec:
  scaleTargetRef: { apiVersion: apps/v1, kind: Deployment, name: meno-verification }
  minReplicas: 2
  maxReplicas: 12
  metrics:
    - type: Resource
      resource:
        name: cpu
        target: { type: Utilization, averageUtilization: 70 }
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: meno-verification
spec:
  selector:
    matchLabels: { app.kubernetes.io/component: verification }
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
