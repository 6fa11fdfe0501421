# Prometheus rules for Kibitz. docs/operate/monitoring.md says how to load them.
# A deployment is one job in one namespace, so that several can share a Prometheus without hiding each other's faults.
groups:
  - name: kibitz
    rules:
      - alert: KibitzUnavailable
        # Pods that are gone leave no series, so this remembers for a day that they were there.
        expr: |
          group by (job, namespace) (max_over_time(kibitz_info{role=~"api|all"}[1d]) or up{job="kibitz"})
          unless on (job, namespace)
          (kibitz_ready == 1 and on (job, instance) kibitz_info{role=~"api|all"})
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: Nobody can play
          description: No process that serves players is ready. Start one; if one is running, its /readyz says why not.

      - alert: KibitzProcessDown
        expr: up{job="kibitz"} == 0 or kibitz_ready == 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: A process is down or not ready
          description: '{{ $labels.instance }} does not answer, or is not ready. Read its /readyz and its log.'

      - alert: KibitzCommandsFailing
        expr: |
          sum by (job, namespace, game) (rate(kibitz_commands_failed_total[5m]))
          > 0.01 * sum by (job, namespace, game) (rate(kibitz_command_seconds_count[5m]))
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Commands are failing
          description: >-
            Over 1% of the commands in {{ $labels.game }} fail. The server's log says whether the disk is full,
            the event log is away or the game's code throws.

      - alert: KibitzCommandsSlow
        expr: histogram_quantile(0.99, sum by (job, namespace, le) (rate(kibitz_command_seconds_bucket[5m]))) > 0.25
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Commands are slow
          description: >-
            Over 1% of commands take more than 250 ms. Add api replicas, unless they are idle: then the event log's
            disk or network is the limit.

      - alert: KibitzLogDiskFilling
        expr: kibitz_log_disk_used_ratio > 0.8
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: The event log's disk is filling
          description: >-
            The data folder's disk on {{ $labels.instance }} is {{ $value | humanizePercentage }} full. Enlarge it:
            the log only grows, and on a full disk commands fail.

      - alert: KibitzScheduleNotKept
        expr: sum by (job, namespace) (kibitz_schedule_keeper * floor(kibitz_schedule_progress_ratio)) == 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Some deadlines and bots' moves may be late
          description: >-
            No replica holds the whole schedule. After a restore, wait for kibitz_schedule_progress_ratio to reach 1.
            Otherwise check that the api replicas reach the database.

      - alert: KibitzProjectionsBehind
        expr: max by (job, namespace) (kibitz_projection_lag_seconds) > 120
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: Lists and charts are stale
          description: >-
            Play has waited {{ $value | humanizeDuration }} to reach the read models. Check that a projector runs and
            reaches the database. With Kafka, add projectors unless the relay lags too.

      - alert: KibitzProjectorFailing
        expr: rate(kibitz_projection_failures_total[5m]) > 0
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: A projector keeps failing
          description: '{{ $labels.instance }} keeps losing Kafka or the database. Its log says which.'

      - alert: KibitzEventNotProjected
        # The second line catches a fault from before a process's first scrape, which is no increase.
        expr: |
          increase(kibitz_projection_faults_total[1h]) > 0
          or (kibitz_projection_faults_total > 0 unless last_over_time(kibitz_projection_faults_total[1h] offset 1h))
        labels: { severity: warning }
        annotations:
          summary: An event could not be projected
          description: >-
            Lists and charts lack part of a match, which the log of {{ $labels.instance }} names. Fix the cause, then
            run kibitz rebuild.

      - alert: KibitzNoActiveRelay
        expr: |
          group by (job, namespace) (kibitz_info{feed="kafka"})
          unless sum by (job, namespace) (kibitz_relay_active) > 0
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: No relay is active
          description: Nothing copies the event log to Kafka, so charts lag. Check that a relay runs and reaches the database.

      - alert: KibitzRelayBehind
        expr: max by (job, namespace) (kibitz_relay_lag_seconds) > 30
        for: 1m
        labels: { severity: warning }
        annotations:
          summary: The relay is behind
          description: >-
            Play has waited {{ $value | humanizeDuration }} to reach Kafka. Either Kafka is not taking events or the
            relay needs more CPU; more relays do not help.
