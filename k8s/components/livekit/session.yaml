# The session service mints room tokens with the agent's own key.
apiVersion: apps/v1
kind: Deployment
metadata:
  name: meno-session
spec:
  template:
    spec:
      containers:
        - name: meno
          env:
            - name: MENO_LIVEKIT_URL
              valueFrom: { secretKeyRef: { name: meno-livekit, key: LIVEKIT_URL } }
            - name: MENO_LIVEKIT_KEY
              valueFrom: { secretKeyRef: { name: meno-livekit, key: LIVEKIT_API_KEY } }
            - name: MENO_LIVEKIT_SECRET
              valueFrom: { secretKeyRef: { name: meno-livekit, key: LIVEKIT_API_SECRET } }
