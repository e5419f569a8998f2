# The LiveKit agent. An overlay lists this under `components`, sets the image meno-livekit, and provides the secret
# meno-livekit, with LIVEKIT_URL, LIVEKIT_API_KEY and LIVEKIT_API_SECRET.
apiVersion: kustomize.config.k8s.io/v1alpha1
kind: Component

resources:
  - agent.yaml
  - network.yaml

configMapGenerator:
  - name: meno-livekit
    literals:
      - MENO_SERVER=meno-session:50051

patches:
  - path: session.yaml
