# Scrapes Meno's pods. The alerts and the dashboard rely on the labels that this gives: job, component and pod.
rule_files: [alerts.yaml]

scrape_configs:
  - job_name: meno
    scrape_interval: 15s
    kubernetes_sd_configs:
      - role: pod
        namespaces: { names: [meno] }
        selectors:
          - { role: pod, label: app.kubernetes.io/name=meno, field: status.phase=Running }
    relabel_configs:
      - { source_labels: [__meta_kubernetes_pod_container_port_name], regex: metrics, action: keep }
      - { source_labels: [__meta_kubernetes_pod_label_app_kubernetes_io_component], target_label: component }
      - { source_labels: [__meta_kubernetes_pod_name], target_label: pod }
