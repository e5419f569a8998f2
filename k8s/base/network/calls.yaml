# Nothing is allowed in the namespace but what a policy names. These are the calls between services.
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: meno-default-deny
spec:
  podSelector: {}
  policyTypes: [Ingress, Egress]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: meno-session
spec:
  podSelector: { matchLabels: { app.kubernetes.io/component: session } }
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - podSelector: { matchLabels: { app.kubernetes.io/component: generation } }
        - podSelector: { matchLabels: { app.kubernetes.io/component: assessment } }
      ports: [{ port: 50051 }]
  egress:
    - to:
        - podSelector: { matchLabels: { app.kubernetes.io/component: verification } }
        - podSelector: { matchLabels: { app.kubernetes.io/component: generation } }
      ports: [{ port: 50051 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: meno-verification
spec:
  podSelector: { matchLabels: { app.kubernetes.io/component: verification } }
  policyTypes: [Ingress]
  ingress:
    - from:
        - podSelector: { matchLabels: { app.kubernetes.io/component: session } }
        - podSelector: { matchLabels: { app.kubernetes.io/component: assessment } }
      ports: [{ port: 50051 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: meno-generation
spec:
  podSelector: { matchLabels: { app.kubernetes.io/component: generation } }
  policyTypes: [Ingress, Egress]
  ingress:
    - from:
        - podSelector: { matchLabels: { app.kubernetes.io/component: session } }
      ports: [{ port: 50051 }]
  egress:
    - to:
        - podSelector: { matchLabels: { app.kubernetes.io/component: session } }
      ports: [{ port: 50051 }]
---
apiVersion: networking.k8s.io/v1
kind: NetworkPolicy
metadata:
  name: meno-assessment
spec:
  podSelector: { matchLabels: { app.kubernetes.io/component: assessment } }
  policyTypes: [Egress]
  egress:
    - to:
        - podSelector: { matchLabels: { app.kubernetes.io/component: session } }
        - podSelector: { matchLabels: { app.kubernetes.io/component: verification } }
      ports: [{ port: 50051 }]
