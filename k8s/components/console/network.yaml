apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: meno-console
spec:
  podSelector: { matchLabels: { app.kubernetes.io/component: console } }
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - namespaceSelector: { matchLabels: { meno/callers: allowed } }
      ports: [{ port: 50051 }]
  egress:
    - to:
        - podSelector:
            matchExpressions:
              - { key: app.kubernetes.io/component, operator: In, values: [session, generation, assessment] }
      ports: [{ port: 50051 }]
    - to:
        - namespaceSelector: { matchLabels: { kubernetes.io/metadata.name: kube-system } }
      ports: [{ port: 53, protocol: UDP }, { port: 53, protocol: TCP }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: meno-from-console
spec:
  podSelector:
    matchExpressions:
      - { key: app.kubernetes.io/component, operator: In, values: [session, generation, assessment] }
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector: { matchLabels: { app.kubernetes.io/component: console } }
      ports: [{ port: 50051 }]
