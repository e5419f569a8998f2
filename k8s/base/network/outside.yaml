# What Meno reaches, and is reached by. Each has a policy of its own, for an overlay to narrow or delete.
---
# The ingress controller, and any platform that calls from inside the cluster.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: meno-ingress
spec:
  podSelector:
    matchExpressions:
      - { key: app.kubernetes.io/component, operator: In, values: [session, verification, generation, assessment] }
  policyTypes: [Ingress]
  ingress:
    - from:
        - namespaceSelector: { matchLabels: { meno/callers: allowed } }
      ports: [{ port: 50051 }]
---
# Prometheus, and a collector of traces.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: meno-monitoring
spec:
  podSelector:
    matchExpressions:
      - { key: app.kubernetes.io/component, operator: In, values: [session, verification, generation, assessment] }
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - namespaceSelector: { matchLabels: { meno/monitoring: allowed } }
      ports: [{ port: 9090 }]
  egress:
    - to:
        - namespaceSelector: { matchLabels: { meno/monitoring: allowed } }
      ports: [{ port: 4317 }]
---
# The cluster's name servers.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: meno-dns
spec:
  podSelector:
    matchExpressions:
      - { key: app.kubernetes.io/component, operator: In, values: [session, verification, generation, assessment, migrate] }
  policyTypes: [Egress]
  egress:
    - to:
        - namespaceSelector: { matchLabels: { kubernetes.io/metadata.name: kube-system } }
      ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }]
---
# PostgreSQL and NATS, wherever they are.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: meno-stores
spec:
  podSelector:
    matchExpressions:
      - { key: app.kubernetes.io/component, operator: In, values: [session, generation, assessment, migrate] }
  policyTypes: [Egress]
  egress:
    - ports: [{ port: 5432 }, { port: 4222 }]
---
# A language model, hosted or in the cluster.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: meno-model-server
spec:
  podSelector:
    matchExpressions:
      - { key: app.kubernetes.io/component, operator: In, values: [verification, generation] }
  policyTypes: [Egress]
  egress:
    - to:
        - ipBlock: { cidr: 0.0.0.0/0, except: [169.254.0.0/16] }
      ports: [{ port: 443 }]
    - to:
        - namespaceSelector: { matchLabels: { meno/models: allowed } }
---
# The keys at MENO_AUTH_JWKS_URL.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: meno-identity-provider
spec:
  podSelector:
    matchExpressions:
      - { key: app.kubernetes.io/component, operator: In, values: [session, verification, generation, assessment] }
  policyTypes: [Egress]
  egress:
    - to:
        - ipBlock: { cidr: 0.0.0.0/0, except: [169.254.0.0/16] }
      ports: [{ port: 443 }]
---
# Tenants' safety webhooks.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: meno-webhooks
spec:
  podSelector:
    matchExpressions:
      - { key: app.kubernetes.io/component, operator: In, values: [assessment] }
  policyTypes: [Egress]
  egress:
    - to:
        - ipBlock: { cidr: 0.0.0.0/0, except: [169.254.0.0/16] }
      ports: [{ port: 443 }]
---
# Speech servers, hosted or in the cluster, and a bucket of recordings.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: meno-speech
spec:
  podSelector:
    matchExpressions:
      - { key: app.kubernetes.io/component, operator: In, values: [session] }
  policyTypes: [Egress]
  egress:
    - to:
        - ipBlock: { cidr: 0.0.0.0/0, except: [169.254.0.0/16] }
      ports: [{ port: 443 }]
    - to:
        - namespaceSelector: { matchLabels: { meno/speech: allowed } }
