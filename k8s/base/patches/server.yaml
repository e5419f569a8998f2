# What the four services have in common.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: any
spec:
  # Peers find pods through DNS, which may be cached for 30 seconds. No old pod goes before they can see its successor.
  minReadySeconds: 35
  strategy:
    rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }
  template:
    spec:
      # The pause below, MENO_DRAIN_SECONDS, and ten seconds to relay the outbox and send the last traces.
      terminationGracePeriodSeconds: 30
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app.kubernetes.io/name: meno }
          matchLabelKeys: [pod-template-hash]
      containers:
        - name: meno
          ports:
            - { name: grpc, containerPort: 50051 }
            - { name: metrics, containerPort: 9090 }
          startupProbe:
            httpGet: { path: /readyz, port: metrics }
            periodSeconds: 2
            failureThreshold: 90
          readinessProbe:
            httpGet: { path: /readyz, port: metrics }
            periodSeconds: 5
            timeoutSeconds: 3
          livenessProbe:
            httpGet: { path: /livez, port: metrics }
            periodSeconds: 10
            timeoutSeconds: 5
          lifecycle:
            # Keeps serving while the ingress learns that the pod is going.
            preStop:
              sleep: { seconds: 5 }
          volumeMounts:
            - { name: tenants, mountPath: /etc/meno, readOnly: true }
      volumes:
        - name: tenants
          secret: { secretName: meno-tenants }
