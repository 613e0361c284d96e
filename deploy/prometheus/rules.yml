# Each job that scrapes replicas is one deployment. Every alert has an entry
# under its own name in docs/operations.md.
#
# A rate needs two samples, and a minute may hold only one. So each falls back
# on the last two, of a series that still exists.
groups:
  - name: wits
    rules:
      # A replica that has never answered is known only by its job's name.
      - record: instance:wits_up
        expr: |
          up{job=~"wits.*"}
          or up and on (job, instance) last_over_time(wits_max_sessions[1d])

      - record: job:wits_replicas_up:sum
        expr: sum by (job) (instance:wits_up)

      - record: job:wits_sessions:utilization
        expr: sum by (job) (wits_sessions) / sum by (job) (wits_max_sessions)

      - record: job:wits_pack_revisions:count
        expr: count by (job) (count by (job, revision) (wits_pack_info == 1))

      - record: job:wits_npc_decisions:rate1m
        expr: |
          sum by (job) (
            rate(wits_npc_decisions_total[1m])
            or irate(wits_npc_decisions_total[5m]) and wits_npc_decisions_total)

      - record: job:wits_npc_decisions_per_cpu_second:rate1m
        expr: |
          job:wits_npc_decisions:rate1m / sum by (job) (
            rate(process_cpu_seconds_total[1m])
            or irate(process_cpu_seconds_total[5m]) and process_cpu_seconds_total)

      - record: instance:wits_decision_latency_seconds:p99_1m
        expr: |
          histogram_quantile(0.99,
            rate(wits_decision_latency_seconds_bucket[1m])
            or irate(wits_decision_latency_seconds_bucket[5m]) and wits_decision_latency_seconds_bucket)

      - record: job_kind:wits_notices_per_tick:rate1m
        expr: |
          sum by (job, kind) (
            rate(wits_notices_total[1m])
            or irate(wits_notices_total[5m]) and wits_notices_total)
          / on (job) group_left () (sum by (job) (
            rate(wits_ticks_total[1m])
            or irate(wits_ticks_total[5m]) and wits_ticks_total) > 0)

      # Kubernetes removes a pod's target with the pod, so a job that has
      # vanished counts as down for an hour.
      - alert: WitsDown
        expr: (job:wits_replicas_up:sum or 0 * max_over_time(job:wits_replicas_up:sum[1h])) == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "No replica of {{ $labels.job }} answers."

      - alert: WitsReplicaDown
        expr: instance:wits_up == 0
        for: 3m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} does not answer."

      - alert: WitsReplicaRestarting
        expr: |
          (resets(process_cpu_seconds_total{job=~"wits.*"}[15m])
            or resets(process_cpu_seconds_total[15m]) and on (job, instance) instance:wits_up) > 2
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} restarted {{ $value }} times in 15 minutes."

      # One frame at 60 Hz. By replica, as the others would hide a slow one.
      - alert: WitsSlowDecisions
        expr: instance:wits_decision_latency_seconds:p99_1m > 0.016
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Over 1% of ticks on {{ $labels.instance }} take more than 16 ms."

      - alert: WitsNearSessionLimit
        expr: job:wits_sessions:utilization > 0.8
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.job }} is at {{ $value | humanizePercentage }} of its session limit."

      - alert: WitsStreamsFailing
        expr: |
          sum by (job, reason)
            (increase(wits_streams_ended_total{reason=~"limit|protocol|timeout"}[10m])) > 3
        labels: {severity: warning}
        annotations:
          summary: "Streams of {{ $labels.job }} end with the reason {{ $labels.reason }}."

      - alert: WitsReloadFailed
        expr: sum by (job) (increase(wits_reloads_total{result="failed"}[15m])) > 0
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.job }} refused an edit to its pack."

      - alert: WitsPackRevisionsDiffer
        expr: job:wits_pack_revisions:count > 1
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "The replicas of {{ $labels.job }} serve {{ $value }} different packs."

      - alert: WitsManyNotices
        expr: job_kind:wits_notices_per_tick:rate1m > 0.1
        for: 10m
        labels: {severity: info}
        annotations:
          summary: "Games keep causing {{ $labels.kind }} notices on {{ $labels.job }}."

      - alert: WitsCertificateExpiring
        expr: wits_certificate_expiry_seconds < 604800
        labels: {severity: warning}
        annotations:
          summary: >-
            The {{ $labels.certificate }} certificate of {{ $labels.instance }}
            {{ if gt $value 0.0 }}expires in {{ $value | humanizeDuration }}{{ else }}has expired{{ end }}.

      - alert: WitsSecretRefused
        expr: wits_secrets_refused > 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.instance }} cannot use a new token file or certificate."
