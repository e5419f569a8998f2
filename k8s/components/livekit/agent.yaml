apiVersion: apps/v1
kind: Deployment
metadata:
  name: meno-livekit
  labels: { app.kubernetes.io/name: meno }
spec:
  replicas: 2
  strategy:
    rollingUpdate: { maxSurge: 1, maxUnavailable: 0 }
  selector:
    matchLabels: { app.kubernetes.io/component: livekit }
  template:
    metadata:
      labels: { app.kubernetes.io/name: meno, app.kubernetes.io/component: livekit }
    spec:
      serviceAccountName: meno
      enableServiceLinks: false
      # After SIGTERM it takes no new room, and stays for those that it has.
      terminationGracePeriodSeconds: 1800
      topologySpreadConstraints:
        - topologyKey: kubernetes.io/hostname
          maxSkew: 1
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: { app.kubernetes.io/component: livekit }
          matchLabelKeys: [pod-template-hash]
      securityContext:
        runAsNonRoot: true
        runAsUser: 65532
        runAsGroup: 65532
        fsGroup: 65532
        seccompProfile: { type: RuntimeDefault }
      containers:
        - name: agent
          image: meno-livekit
          terminationMessagePolicy: FallbackToLogsOnError
          envFrom:
            - configMapRef: { name: meno-livekit }
            - secretRef: { name: meno-livekit }
          ports:
            - { name: health, containerPort: 8081 }
          startupProbe:
            httpGet: { path: /, port: health }
            periodSeconds: 2
            failureThreshold: 90
          livenessProbe:
            httpGet: { path: /, port: health }
            periodSeconds: 10
            timeoutSeconds: 5
          resources:
            requests: { cpu: "2", memory: 2Gi }
            # It stops taking rooms at 70% of this processor limit.
            limits: { cpu: "4", memory: 6Gi }
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: scratch, mountPath: /tmp }
      volumes:
        - name: scratch
          emptyDir: { medium: Memory, sizeLimit: 256Mi }
