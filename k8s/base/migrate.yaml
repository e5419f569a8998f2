# New pods refuse to start until this has run, and the old ones serve meanwhile.
apiVersion: batch/v1
kind: Job
metadata:
  name: meno-migrate
spec:
  # With the delays between tries, this waits some minutes for a database that is still starting.
  backoffLimit: 6
  # A job cannot be changed, so it makes way for the next version's.
  ttlSecondsAfterFinished: 600
  template:
    metadata:
      labels: { app.kubernetes.io/component: migrate }
    spec:
      restartPolicy: Never
      containers:
        - name: meno
          args: [migrate]
          envFrom:
            - secretRef: { name: meno-stores }
          resources:
            requests: { cpu: 100m, memory: 64Mi }
            limits: { memory: 256Mi }
