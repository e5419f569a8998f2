apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: meno-postgres
spec:
  serviceName: meno-postgres
  selector:
    matchLabels: { app.kubernetes.io/component: postgres }
  template:
    metadata:
      labels: { app.kubernetes.io/component: postgres }
    spec:
      serviceAccountName: meno
      enableServiceLinks: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        runAsGroup: 999
        fsGroup: 999
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: postgres
          image: postgres:15-bookworm
          envFrom:
            - secretRef: { name: meno-postgres }
          env:
            # The volume's own folder belongs to root, and PostgreSQL must own the one that it uses.
            - { name: PGDATA, value: /var/lib/postgresql/data/meno }
          readinessProbe:
            exec: { command: [pg_isready, --host=127.0.0.1, --username=meno] }
          ports:
            - { name: postgres, containerPort: 5432 }
          resources:
            requests: { cpu: 100m, memory: 128Mi }
            limits: { memory: 512Mi }
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: data, mountPath: /var/lib/postgresql/data }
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
  name: meno-postgres
spec:
  clusterIP: None
  selector: { app.kubernetes.io/component: postgres }
  ports:
    - { name: postgres, port: 5432, targetPort: postgres }
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: meno-postgres
spec:
  podSelector: { matchLabels: { app.kubernetes.io/component: postgres } }
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector: { matchLabels: { app.kubernetes.io/component: session } }
        - podSelector: { matchLabels: { app.kubernetes.io/component: generation } }
        - podSelector: { matchLabels: { app.kubernetes.io/component: assessment } }
        - podSelector: { matchLabels: { app.kubernetes.io/component: migrate } }
      ports: [{ port: 5432 }]
