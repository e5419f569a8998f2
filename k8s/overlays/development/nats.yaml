apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: meno-nats
spec:
  serviceName: meno-nats
  selector:
    matchLabels: { app.kubernetes.io/component: nats }
  template:
    metadata:
      labels: { app.kubernetes.io/component: nats }
    spec:
      serviceAccountName: meno
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: nats
          image: nats:2.11-alpine
          args: [--jetstream, --store_dir=/data]
          readinessProbe:
            tcpSocket: { port: nats }
          ports:
            - { name: nats, containerPort: 4222 }
          resources:
            requests: { cpu: 100m, memory: 128Mi }
            limits: { memory: 512Mi }
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: data, mountPath: /data }
  volumeClaimTemplates:
    - metadata: { name: data }
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 2Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: meno-nats
spec:
  clusterIP: None
  selector: { app.kubernetes.io/component: nats }
  ports:
    - { name: nats, port: 4222, targetPort: nats }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: meno-nats
spec:
  podSelector: { matchLabels: { app.kubernetes.io/component: nats } }
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector: { matchLabels: { app.kubernetes.io/component: session } }
        - podSelector: { matchLabels: { app.kubernetes.io/component: generation } }
        - podSelector: { matchLabels: { app.kubernetes.io/component: assessment } }
      ports: [{ port: 4222 }]
