# For each alert: what fires it, and something close to that which must not. Samples are a minute apart.
rule_files: [alerts.yaml]

tests:
  - name: a service is down when its last replica fails
    interval: 1m
    input_series:
      - series: up{job="meno", component="session", pod="a"}
        values: 1x4 0x20
      - series: up{job="meno", component="session", pod="b"}
        values: 1x14 0x10
    alert_rule_test:
      - { alertname: MenoServiceDown, eval_time: 14m, exp_alerts: [] }
      - alertname: MenoServiceDown
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: critical, component: session }
            exp_annotations:
              summary: "No replica of session answers."

  - name: a service is down when its pods are gone, but not when they were replaced
    interval: 1m
    input_series:
      - series: up{job="meno", component="session", pod="old"}
        values: 1x4 stale
      - series: up{job="meno", component="session", pod="new"}
        values: _x4 1x20
      - series: up{job="meno", component="assessment", pod="a"}
        values: 1x4 stale
    alert_rule_test:
      - alertname: MenoServiceDown
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: critical, component: assessment }
            exp_annotations:
              summary: "No replica of assessment answers."
      - { alertname: MenoNotScraped, eval_time: 20m, exp_alerts: [] }

  - name: silence is an alert
    interval: 1m
    input_series:
      - series: up{job="other"}
        values: 1x10
    alert_rule_test:
      - alertname: MenoNotScraped
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: critical, job: meno }
            exp_annotations:
              summary: "Prometheus finds no Meno, so no other alert can be trusted."

  - name: Meno's own failures count, and callers' mistakes do not
    interval: 1m
    input_series:
      - series: meno_calls_total{component="session", method="meno.v1.SessionService/SubmitTurn", code="Ok"}
        values: 0+90x20
      - series: meno_calls_total{component="session", method="meno.v1.SessionService/SubmitTurn", code="Unavailable"}
        values: 0+10x20
      - series: meno_calls_total{component="assessment", method="meno.v1.AssessmentService/GetAssessment", code="NotFound"}
        values: 0+50x20
    alert_rule_test:
      - { alertname: MenoCallsFailing, eval_time: 3m, exp_alerts: [] }
      - alertname: MenoCallsFailing
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: critical, component: session }
            exp_annotations:
              summary: "session fails 10% of its calls."

  - name: turns are slow once a tenth of them are
    interval: 1m
    input_series:
      - series: meno_call_seconds_bucket{method="meno.v1.SessionService/SubmitTurn", le="5"}
        values: 0+100x19 1990+90x20
      - series: meno_call_seconds_bucket{method="meno.v1.SessionService/SubmitTurn", le="10"}
        values: 0+100x40
      - series: meno_call_seconds_bucket{method="meno.v1.SessionService/SubmitTurn", le="+Inf"}
        values: 0+100x40
    alert_rule_test:
      - { alertname: MenoTurnsSlow, eval_time: 19m, exp_alerts: [] }
      - alertname: MenoTurnsSlow
        eval_time: 40m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: "More than one turn in 20 takes over five seconds."

  - name: steady refusals are told apart, and a trickle is ignored
    interval: 1m
    input_series:
      - series: meno_refusals_total{component="session", code="ResourceExhausted"}
        values: 0+120x20
      - series: meno_refusals_total{component="session", code="Unauthenticated"}
        values: 0+5x20
      - series: meno_refusals_total{component="assessment", code="ResourceExhausted"}
        values: 0+5x20
      - series: meno_refusals_total{component="assessment", code="Unauthenticated"}
        values: 0+120x20
    alert_rule_test:
      - alertname: MenoSheddingLoad
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: warning, component: session }
            exp_annotations:
              summary: "session refuses calls as over a limit."
      - alertname: MenoTokensRefused
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: warning, component: assessment }
            exp_annotations:
              summary: "assessment keeps refusing tokens."

  - name: a late model is an alert, and a spent budget is not
    interval: 1m
    input_series:
      - series: meno_model_calls_total{fallback="FALLBACK_UNSPECIFIED"}
        values: 0+10x60
      - series: meno_model_calls_total{fallback="FALLBACK_OVER_BUDGET"}
        values: 0+500x60
      - series: meno_model_calls_total{fallback="FALLBACK_LATE"}
        values: 0x29 30+30x30
    alert_rule_test:
      - { alertname: MenoModelFallingBack, eval_time: 29m, exp_alerts: [] }
      - alertname: MenoModelFallingBack
        eval_time: 60m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: "Templates and rules stand in for 75% of the language model's replies."

  - name: slow commits name their service
    interval: 1m
    input_series:
      - series: meno_commit_duration_seconds_bucket{service="session", le="0.25"}
        values: 0+50x20
      - series: meno_commit_duration_seconds_bucket{service="session", le="1"}
        values: 0+100x20
      - series: meno_commit_duration_seconds_bucket{service="session", le="+Inf"}
        values: 0+100x20
      - series: meno_commit_duration_seconds_bucket{service="assessment", le="0.25"}
        values: 0+99x20
      - series: meno_commit_duration_seconds_bucket{service="assessment", le="+Inf"}
        values: 0+100x20
    alert_rule_test:
      - alertname: MenoCommitsSlow
        eval_time: 20m
        exp_alerts:
          - exp_labels: { severity: warning, service: session }
            exp_annotations:
              summary: "The database is slow to commit for session."

  - name: a stuck outbox is one alert for all replicas, and a short outage is none
    interval: 1m
    input_series:
      - series: meno_outbox_oldest_age_seconds{service="session", pod="a"}
        values: 0+60x10
      - series: meno_outbox_oldest_age_seconds{service="session", pod="b"}
        values: 0+60x10
      - series: meno_outbox_oldest_age_seconds{service="assessment", pod="c"}
        values: 0x7 60 120 180
    alert_rule_test:
      - alertname: MenoOutboxStuck
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: warning, service: session }
            exp_annotations:
              summary: "Events of session are not reaching NATS."

  - name: one parked event is an alert, which then clears
    interval: 1m
    input_series:
      - series: meno_events_parked_total{consumer="grader"}
        values: 0x9 1x50
    alert_rule_test:
      - { alertname: MenoEventsParked, eval_time: 9m, exp_alerts: [] }
      - alertname: MenoEventsParked
        eval_time: 11m
        exp_alerts:
          - exp_labels: { severity: warning, consumer: grader }
            exp_annotations:
              summary: "grader gave up on an event."
      - { alertname: MenoEventsParked, eval_time: 50m, exp_alerts: [] }

  - name: late and failed grades are counted once for all replicas
    interval: 1m
    input_series:
      - series: meno_grading_lag_seconds{pod="a"}
        values: 0+60x15
      - series: meno_grading_failures{pod="a"}
        values: 0x5 2x10
      - series: meno_grading_failures{pod="b"}
        values: 0x5 2x10
    alert_rule_test:
      - { alertname: MenoGradingLate, eval_time: 5m, exp_alerts: [] }
      - { alertname: MenoGradingFailed, eval_time: 5m, exp_alerts: [] }
      - alertname: MenoGradingLate
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: "An ended session has waited over five minutes for its grade."
      - alertname: MenoGradingFailed
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: "Sessions that could not be graded: 2."

  - name: a flag may be retried for two minutes, and no longer
    interval: 1m
    input_series:
      - series: meno_webhook_oldest_age_seconds{tenant="north"}
        values: 0 60 120 0+60x5
    alert_rule_test:
      - { alertname: MenoSafetyFlagUndelivered, eval_time: 3m, exp_alerts: [] }
      - alertname: MenoSafetyFlagUndelivered
        eval_time: 7m
        exp_alerts:
          - exp_labels: { severity: critical, tenant: north }
            exp_annotations:
              summary: "A learner may be in distress, and the webhook of north has not taken the flag."

  - name: session raises the alarm when assessment is cut off from it
    interval: 1m
    input_series:
      - series: meno_unseen_flag_age_seconds{pod="session"}
        values: 0 60 120 0+60x12
      - series: meno_unseen_oldest_age_seconds{pod="session"}
        values: 0+60x15
      - series: meno_grading_lag_seconds{pod="assessment"}
        values: 0x15
    alert_rule_test:
      - { alertname: MenoSafetyFlagUnseen, eval_time: 3m, exp_alerts: [] }
      - alertname: MenoSafetyFlagUnseen
        eval_time: 7m
        exp_alerts:
          - exp_labels: { severity: critical }
            exp_annotations:
              summary: "A learner may be in distress, and assessment has not taken up the flag."
      - alertname: MenoGradingLate
        eval_time: 15m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: "An ended session has waited over five minutes for its grade."

  - name: a sweep may fail through a restart, and not for good
    interval: 1m
    input_series:
      - series: meno_sweep_failing{pod="a"}
        values: 1 1 0 1x10
      - series: meno_sweep_failing{pod="b"}
        values: 0x13
    alert_rule_test:
      - { alertname: MenoSweepFailing, eval_time: 6m, exp_alerts: [] }
      - alertname: MenoSweepFailing
        eval_time: 10m
        exp_alerts:
          - exp_labels: { severity: warning }
            exp_annotations:
              summary: "Assessment cannot catch up with the sessions that have ended, raised a flag or been erased."
