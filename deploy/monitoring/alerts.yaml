# docs/operations.md says what to do about each. A critical alert should wake someone.
groups:
  - name: meno-serving
    rules:
      - alert: MenoServiceDown
        # A service with no pods has no targets either, so it is known by having had some.
        expr: |
          group by (component) (max_over_time(up{job="meno"}[1d]))
            unless on (component) up{job="meno"} == 1
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: "No replica of {{ $labels.component }} answers."

      - alert: MenoNotScraped
        expr: absent(up{job="meno"})
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Prometheus finds no Meno, so no other alert can be trusted.

      - alert: MenoCallsFailing
        # Unavailable is expected for a moment in every restart; the other codes are never the caller's fault.
        expr: |
          sum by (component) (rate(meno_calls_total{method=~"meno.v1.+", code=~"Unavailable|Internal|Unknown|DataLoss"}[5m]))
            / sum by (component) (rate(meno_calls_total{method=~"meno.v1.+"}[5m])) > 0.02
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: "{{ $labels.component }} fails {{ $value | humanizePercentage }} of its calls."

      - alert: MenoTurnsSlow
        expr: |
          histogram_quantile(0.95, sum by (le) (
            rate(meno_call_seconds_bucket{method="meno.v1.SessionService/SubmitTurn"}[5m])
          )) > 5
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: More than one turn in 20 takes over five seconds.

      - alert: MenoSheddingLoad
        expr: sum by (component) (rate(meno_refusals_total{code="ResourceExhausted"}[5m])) > 1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.component }} refuses calls as over a limit."

      - alert: MenoTokensRefused
        # Unavailable here is an identity provider whose keys cannot be read.
        expr: sum by (component) (rate(meno_refusals_total{code=~"Unauthenticated|Unavailable"}[5m])) > 1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.component }} keeps refusing tokens."

      - alert: MenoModelFallingBack
        # A tenant that has spent its budget is no fault of the model's.
        expr: |
          sum(rate(meno_model_calls_total{fallback!~"FALLBACK_(UNSPECIFIED|OVER_BUDGET)"}[10m]))
            / sum(rate(meno_model_calls_total{fallback!="FALLBACK_OVER_BUDGET"}[10m])) > 0.5
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: "Templates and rules stand in for {{ $value | humanizePercentage }} of the language model's replies."

  - name: meno-records
    rules:
      - alert: MenoCommitsSlow
        expr: histogram_quantile(0.95, sum by (service, le) (rate(meno_commit_duration_seconds_bucket[5m]))) > 0.25
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: "The database is slow to commit for {{ $labels.service }}."

      - alert: MenoOutboxStuck
        expr: max by (service) (meno_outbox_oldest_age_seconds) > 60
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "Events of {{ $labels.service }} are not reaching NATS."

      - alert: MenoEventsParked
        expr: sum by (consumer) (increase(meno_events_parked_total[30m])) > 0
        labels: { severity: warning }
        annotations:
          summary: "{{ $labels.consumer }} gave up on an event."

      - alert: MenoGradingLate
        # Assessment's own figure stands still while it cannot reach session.
        expr: max(meno_grading_lag_seconds) > 300 or max(meno_unseen_oldest_age_seconds) > 300
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: An ended session has waited over five minutes for its grade.

      - alert: MenoGradingFailed
        expr: max(meno_grading_failures) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: "Sessions that could not be graded: {{ $value }}."

      - alert: MenoSweepFailing
        expr: max(meno_sweep_failing) > 0
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Assessment cannot catch up with the sessions that have ended, raised a flag or been erased.

      - alert: MenoSafetyFlagUnseen
        expr: max(meno_unseen_flag_age_seconds) > 120
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: A learner may be in distress, and assessment has not taken up the flag.

      - alert: MenoSafetyFlagUndelivered
        expr: max by (tenant) (meno_webhook_oldest_age_seconds) > 120
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: "A learner may be in distress, and the webhook of {{ $labels.tenant }} has not taken the flag."
