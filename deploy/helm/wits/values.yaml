image:
  repository: wits # Build deploy/Dockerfile and push it where the cluster can pull it.
  tag: "" # Default: the chart's appVersion.
  pullPolicy: IfNotPresent
  pullSecrets: [] # Names of Secrets.

replicas: 2 # With autoscaling, the fewest.

autoscaling:
  enabled: true
  maxReplicas: 10
  # Percent of the CPU request. Leaves room for the sessions of a lost replica.
  targetCpu: 50
  # Also aims for this many sessions a replica, unless 0. Needs an adapter that
  # serves wits_sessions through the custom metrics API.
  targetSessions: 0

# With neither key, the built-in example is served.
pack:
  # Any volume source, such as {configMap: {name: my-pack}}. Edits go live.
  volume: {}
  # The pack's folder: within the volume if there is one, else in the image.
  path: ""

# One of tokenSecret, tls.clientCaSecret and allowUnauthenticated is required.
auth:
  tokenSecret: wits-token # A Secret with the key `token`.
  allowUnauthenticated: false

tls:
  secret: "" # A Secret with the keys `tls.crt` and `tls.key`.
  clientCaSecret: "" # A Secret with the key `ca.crt`. Turns on mutual TLS.

server:
  maxSessions: 256
  drainSeconds: 20
  # Streams move on at this age, which is how a new replica gets old matches.
  maxStreamSeconds: 600
  extraArgs: [] # Further arguments of `wits serve`.

# Mounted at the folder of a --record among server.extraArgs, such as --record=/var/lib/wits.
recordings:
  # Any volume source, such as {persistentVolumeClaim: {claimName: recordings}}.
  # By default an emptyDir, which lasts as long as its pod.
  volume: {}

# A pod that is told to stop serves this much longer, so that the Service has
# dropped it before its games look for another replica.
preStopSeconds: 5

service:
  type: ClusterIP
  port: 50051
  annotations: {}

disruptionBudget:
  enabled: true
  maxUnavailable: 1

# No CPU limit: throttling would hold up ticks for tens of milliseconds.
resources:
  requests: {cpu: "2", memory: 1Gi}
  limits: {memory: 2Gi}

# These need the Prometheus Operator.
monitoring:
  serviceMonitor: false
  interval: 10s
  rules: "" # --set-file monitoring.rules=deploy/prometheus/rules.yml
  labels: {} # Those by which your Prometheus selects monitors and rules.

podAnnotations: {}
nodeSelector: {}
tolerations: []
affinity: {}
