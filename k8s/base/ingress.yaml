# Each public service by name. There is no catch-all, so nothing routes to the internal API.
apiVersion: networking.k8s.io/v1
kind: Ingress
metadata:
  name: meno
spec:
  rules:
    - http:
        paths:
          - path: /meno.v1.SessionService/
            pathType: Prefix
            backend: { service: { name: meno-session, port: { name: grpc } } }
          - path: /meno.v1.ContentService/
            pathType: Prefix
            backend: { service: { name: meno-session, port: { name: grpc } } }
          - path: /meno.v1.CallerService/
            pathType: Prefix
            backend: { service: { name: meno-session, port: { name: grpc } } }
          - path: /meno.v1.EventService/
            pathType: Prefix
            backend: { service: { name: meno-session, port: { name: grpc } } }
          - path: /meno.v1.VoiceService/
            pathType: Prefix
            backend: { service: { name: meno-session, port: { name: grpc } } }
          - path: /meno.v1.UsageService/
            pathType: Prefix
            backend: { service: { name: meno-session, port: { name: grpc } } }
          - path: /meno.v1.VerificationService/
            pathType: Prefix
            backend: { service: { name: meno-verification, port: { name: grpc } } }
          - path: /meno.v1.QuestionBankService/
            pathType: Prefix
            backend: { service: { name: meno-generation, port: { name: grpc } } }
          - path: /meno.v1.AssessmentService/
            pathType: Prefix
            backend: { service: { name: meno-assessment, port: { name: grpc } } }
          - path: /meno.v1.ReviewService/
            pathType: Prefix
            backend: { service: { name: meno-assessment, port: { name: grpc } } }
          - path: /meno.v1.ReportService/
            pathType: Prefix
            backend: { service: { name: meno-assessment, port: { name: grpc } } }
          - path: /meno.v1.RecordsService/
            pathType: Prefix
            backend: { service: { name: meno-assessment, port: { name: grpc } } }
          - path: /grpc.health.v1.Health/
            pathType: Prefix
            backend: { service: { name: meno-session, port: { name: grpc } } }
          - path: /grpc.reflection.v1.ServerReflection/
            pathType: Prefix
            backend: { service: { name: meno-session, port: { name: grpc } } }
          - path: /grpc.reflection.v1alpha.ServerReflection/
            pathType: Prefix
            backend: { service: { name: meno-session, port: { name: grpc } } }
