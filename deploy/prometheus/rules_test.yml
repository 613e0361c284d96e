# promtool test rules deploy/prometheus/rules_test.yml
rule_files: [rules.yml]

tests:
  - name: a lost replica warns, and losing the last one pages
    interval: 1m
    input_series:
      - {series: 'up{job="wits", instance="a"}', values: 1 0x10}
      - {series: 'up{job="wits", instance="b"}', values: 1x5 0x5}
      - {series: 'up{job="other", instance="c"}', values: 0x11}
    alert_rule_test:
      - {eval_time: 3m, alertname: WitsReplicaDown}
      - eval_time: 4m
        alertname: WitsReplicaDown
        exp_alerts:
          - exp_labels: {severity: warning, job: wits, instance: a}
            exp_annotations: {summary: a does not answer.}
      - {eval_time: 6m, alertname: WitsDown}
      - eval_time: 7m
        alertname: WitsDown
        exp_alerts: &down
          - exp_labels: {severity: critical, job: wits}
            exp_annotations: {summary: No replica of wits answers.}

  - name: a deployment whose targets vanish is down, though another is up
    interval: 1m
    input_series:
      - {series: 'up{job="wits", instance="a"}', values: 1x2 stale}
      - {series: 'up{job="wits/test/wits", instance="b"}', values: 1x10}
    alert_rule_test:
      - {eval_time: 10m, alertname: WitsDown, exp_alerts: *down}

  - name: one restart is an upgrade, and three are a crash loop
    interval: 1m
    input_series:
      - {series: 'process_cpu_seconds_total{job="wits", instance="a"}', values: 9 1 9 1 9 1}
      - {series: 'process_cpu_seconds_total{job="wits", instance="b"}', values: 9 1 2 3 4 5}
      - {series: 'process_cpu_seconds_total{job="other", instance="c"}', values: 9 1 9 1 9 1}
    alert_rule_test:
      - eval_time: 5m
        alertname: WitsReplicaRestarting
        exp_alerts:
          - exp_labels: {severity: warning, job: wits, instance: a}
            exp_annotations: {summary: a restarted 3 times in 15 minutes.}

  - name: a slow replica is not hidden by a busy fast one, and an idle one is not slow
    interval: 30s
    input_series:
      - {series: 'wits_decision_latency_seconds_bucket{instance="a", le="0.016"}', values: 0+97x20}
      - {series: 'wits_decision_latency_seconds_bucket{instance="a", le="0.033"}', values: 0+100x20}
      - {series: 'wits_decision_latency_seconds_bucket{instance="a", le="+Inf"}', values: 0+100x20}
      - {series: 'wits_decision_latency_seconds_bucket{instance="b", le="0.016"}', values: 0+9990x20}
      - {series: 'wits_decision_latency_seconds_bucket{instance="b", le="0.033"}', values: 0+9999x20}
      - {series: 'wits_decision_latency_seconds_bucket{instance="b", le="+Inf"}', values: 0+9999x20}
      - {series: 'wits_decision_latency_seconds_bucket{instance="c", le="0.033"}', values: 0x20}
      - {series: 'wits_decision_latency_seconds_bucket{instance="c", le="+Inf"}', values: 0x20}
    alert_rule_test:
      - {eval_time: 5m, alertname: WitsSlowDecisions}
      - eval_time: 6m
        alertname: WitsSlowDecisions
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: Over 1% of ticks on a take more than 16 ms.}

  - name: the session limit is that of all replicas together
    interval: 1m
    input_series:
      - {series: 'wits_max_sessions{job="wits", instance="a"}', values: 100x20}
      - {series: 'wits_max_sessions{job="wits", instance="b"}', values: 100x20}
      - {series: 'wits_sessions{job="wits", instance="a"}', values: 100x20}
      - {series: 'wits_sessions{job="wits", instance="b"}', values: 50x9 80x10}
    alert_rule_test:
      - {eval_time: 14m, alertname: WitsNearSessionLimit}
      - eval_time: 15m
        alertname: WitsNearSessionLimit
        exp_alerts:
          - exp_labels: {severity: warning, job: wits}
            exp_annotations: {summary: wits is at 90% of its session limit.}

  - name: streams that finish or fail once are no fault
    interval: 1m
    input_series:
      - {series: 'wits_streams_ended_total{job="wits", reason="finished"}', values: 0+50x10}
      - {series: 'wits_streams_ended_total{job="wits", reason="timeout"}', values: 0x4 1x5}
      - {series: 'wits_streams_ended_total{job="wits", reason="limit"}', values: 0+1x10}
    alert_rule_test:
      - eval_time: 10m
        alertname: WitsStreamsFailing
        exp_alerts:
          - exp_labels: {severity: warning, job: wits, reason: limit}
            exp_annotations: {summary: Streams of wits end with the reason limit.}

  - name: a refused edit warns for a quarter of an hour
    interval: 1m
    input_series:
      - {series: 'wits_reloads_total{job="wits", result="ok"}', values: 0+1x30}
      - {series: 'wits_reloads_total{job="wits", result="failed"}', values: 0x4 1x25}
    alert_rule_test:
      - {eval_time: 4m, alertname: WitsReloadFailed}
      - eval_time: 5m
        alertname: WitsReloadFailed
        exp_alerts:
          - exp_labels: {severity: warning, job: wits}
            exp_annotations: {summary: wits refused an edit to its pack.}
      - {eval_time: 21m, alertname: WitsReloadFailed}

  - name: revisions may differ during a rollout, but not for good
    interval: 1m
    input_series:
      - {series: 'wits_pack_info{job="wits", instance="a", revision="old"}', values: 1x14 stale}
      - {series: 'wits_pack_info{job="wits", instance="a", revision="new"}', values: _x15 1x5}
      - {series: 'wits_pack_info{job="wits", instance="b", revision="new"}', values: 1x20}
    alert_rule_test:
      - {eval_time: 9m, alertname: WitsPackRevisionsDiffer}
      - eval_time: 10m
        alertname: WitsPackRevisionsDiffer
        exp_alerts:
          - exp_labels: {severity: warning, job: wits}
            exp_annotations: {summary: The replicas of wits serve 2 different packs.}
      - {eval_time: 16m, alertname: WitsPackRevisionsDiffer}

  - name: notices are judged against the number of ticks
    interval: 30s
    input_series:
      - {series: 'wits_ticks_total{job="wits"}', values: 0+6000x30}
      - {series: 'wits_notices_total{job="wits", kind="wrong_type"}', values: 0+3000x30}
      - {series: 'wits_notices_total{job="wits", kind="report"}', values: 0+300x30}
    alert_rule_test:
      - eval_time: 11m
        alertname: WitsManyNotices
        exp_alerts:
          - exp_labels: {severity: info, job: wits, kind: wrong_type}
            exp_annotations: {summary: Games keep causing wrong_type notices on wits.}

  - name: decisions per CPU second span the replicas
    interval: 30s
    input_series:
      - {series: 'wits_npc_decisions_total{job="wits", instance="a"}', values: 0+3000x4}
      - {series: 'wits_npc_decisions_total{job="wits", instance="b"}', values: 0+9000x4}
      - {series: 'process_cpu_seconds_total{job="wits", instance="a"}', values: 0+30x4}
      - {series: 'process_cpu_seconds_total{job="wits", instance="b"}', values: 0+30x4}
    promql_expr_test:
      - expr: job:wits_npc_decisions_per_cpu_second:rate1m
        eval_time: 2m
        exp_samples:
          - {labels: 'job:wits_npc_decisions_per_cpu_second:rate1m{job="wits"}', value: 200}

  - name: scrapes that are over a minute apart raise the alerts on rates
    interval: 61s
    input_series: &slow_and_noisy
      - {series: 'wits_decision_latency_seconds_bucket{instance="a", le="0.016"}', values: 0+97x20}
      - {series: 'wits_decision_latency_seconds_bucket{instance="a", le="0.033"}', values: 0+100x20}
      - {series: 'wits_decision_latency_seconds_bucket{instance="a", le="+Inf"}', values: 0+100x20}
      - {series: 'wits_ticks_total{job="wits"}', values: 0+100x20}
      - {series: 'wits_notices_total{job="wits", kind="wrong_type"}', values: 0+50x20}
    alert_rule_test: &both_fire
      - eval_time: 15m
        alertname: WitsSlowDecisions
        exp_alerts:
          - exp_labels: {severity: warning, instance: a}
            exp_annotations: {summary: Over 1% of ticks on a take more than 16 ms.}
      - eval_time: 15m
        alertname: WitsManyNotices
        exp_alerts:
          - exp_labels: {severity: info, job: wits, kind: wrong_type}
            exp_annotations: {summary: Games keep causing wrong_type notices on wits.}

  - name: so do scrapes that are two minutes apart
    interval: 2m
    input_series: *slow_and_noisy
    alert_rule_test: *both_fire

  - name: a replica that has gone no longer counts toward a rate
    interval: 61s
    input_series:
      - {series: 'wits_npc_decisions_total{job="wits", instance="a"}', values: 0+610x9}
      - {series: 'wits_npc_decisions_total{job="wits", instance="b"}', values: 0+610x3 stale}
    promql_expr_test:
      - expr: job:wits_npc_decisions:rate1m
        eval_time: 5m
        exp_samples:
          - {labels: 'job:wits_npc_decisions:rate1m{job="wits"}', value: 10}

  - name: replicas are told from other pods in a job of any name
    interval: 1m
    input_series:
      - {series: 'up{job="pods", instance="a"}', values: 1 0x10}
      - {series: 'wits_max_sessions{job="pods", instance="a"}', values: 256 stale}
      - {series: 'up{job="pods", instance="database"}', values: 1x11}
      - {series: 'up{job="pods", instance="website"}', values: 0x11}
    alert_rule_test:
      - eval_time: 5m
        alertname: WitsReplicaDown
        exp_alerts:
          - exp_labels: {severity: warning, job: pods, instance: a}
            exp_annotations: {summary: a does not answer.}
      - eval_time: 5m
        alertname: WitsDown
        exp_alerts:
          - exp_labels: {severity: critical, job: pods}
            exp_annotations: {summary: No replica of pods answers.}

  - name: a certificate warns in its last week, with the time left
    interval: 1m
    input_series:
      - {series: 'wits_certificate_expiry_seconds{instance="a", certificate="server"}', values: 700000 90000 -5}
    alert_rule_test:
      - {eval_time: 0m, alertname: WitsCertificateExpiring}
      - eval_time: 1m
        alertname: WitsCertificateExpiring
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, certificate: server}
            exp_annotations: {summary: The server certificate of a expires in 1d 1h 0m 0s.}
      - eval_time: 2m
        alertname: WitsCertificateExpiring
        exp_alerts:
          - exp_labels: {severity: warning, instance: a, certificate: server}
            exp_annotations: {summary: The server certificate of a has expired.}

  - name: a key that arrives a moment after its certificate is no fault
    interval: 1m
    input_series:
      - {series: 'wits_secrets_refused{instance="a"}', values: 0 1 0x8}
      - {series: 'wits_secrets_refused{instance="b"}', values: 0 1x9}
    alert_rule_test:
      - eval_time: 6m
        alertname: WitsSecretRefused
        exp_alerts:
          - exp_labels: {severity: warning, instance: b}
            exp_annotations: {summary: b cannot use a new token file or certificate.}
