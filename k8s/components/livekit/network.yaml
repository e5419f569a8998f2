# Nothing calls the agent. It calls the session service and the cluster's name servers.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: meno-livekit
spec:
  podSelector: { matchLabels: { app.kubernetes.io/component: livekit } }
  policyTypes: [Egress]
  egress:
    - to:
        - podSelector: { matchLabels: { app.kubernetes.io/component: session } }
      ports: [{ port: 50051 }]
    - to:
        - namespaceSelector: { matchLabels: { kubernetes.io/metadata.name: kube-system } }
      ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: meno-livekit-session
spec:
  podSelector: { matchLabels: { app.kubernetes.io/component: session } }
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector: { matchLabels: { app.kubernetes.io/component: livekit } }
      ports: [{ port: 50051 }]
---
# LiveKit's signalling and media on their usual ports, and speech servers, hosted or in the cluster. For an overlay to narrow.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: meno-livekit-outside
spec:
  podSelector: { matchLabels: { app.kubernetes.io/component: livekit } }
  policyTypes: [Egress]
  egress:
    - to:
        - ipBlock: { cidr: 0.0.0.0/0, except: [169.254.0.0/16] }
      ports:
        - { port: 443 }
        - { port: 7880, endPort: 7881 }
        - { port: 3478, protocol: UDP }
        - { port: 7882, protocol: UDP }
        - { port: 50000, endPort: 60000, protocol: UDP }
    - to:
        - namespaceSelector: { matchLabels: { meno/livekit: allowed } }
        - namespaceSelector: { matchLabels: { meno/models: allowed } }
