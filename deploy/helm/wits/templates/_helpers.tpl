{{/* Short enough to take a suffix and still be a DNS label. */}}
{{- define "wits.name" -}}
{{- $name := ternary .Release.Name (printf "%s-wits" .Release.Name) (contains "wits" .Release.Name) -}}
{{- $name | trunc 54 | trimSuffix "-" -}}
{{- end }}

{{- define "wits.selector" -}}
app.kubernetes.io/name: wits
app.kubernetes.io/instance: {{ .Release.Name | quote }}
{{- end }}

{{- define "wits.labels" -}}
{{ include "wits.selector" . }}
app.kubernetes.io/version: {{ .Chart.AppVersion | quote }}
app.kubernetes.io/managed-by: {{ .Release.Service }}
helm.sh/chart: {{ .Chart.Name }}-{{ .Chart.Version }}
{{- end }}

{{/* Refuses values that the schema allows but that cannot work together. */}}
{{- define "wits.validate" -}}
{{- if not (or .auth.tokenSecret .tls.clientCaSecret .auth.allowUnauthenticated) }}
{{- fail "set auth.tokenSecret, tls.clientCaSecret or auth.allowUnauthenticated" }}
{{- end }}
{{- if and .auth.allowUnauthenticated (or .auth.tokenSecret .tls.clientCaSecret) }}
{{- fail "auth.allowUnauthenticated needs auth.tokenSecret and tls.clientCaSecret to be empty" }}
{{- end }}
{{- if and .tls.clientCaSecret (not .tls.secret) }}
{{- fail "tls.clientCaSecret needs tls.secret" }}
{{- end }}
{{- if and .autoscaling.enabled (gt (int .replicas) (int .autoscaling.maxReplicas)) }}
{{- fail "replicas is above autoscaling.maxReplicas" }}
{{- end }}
{{- end }}

{{- define "wits.args" -}}
{{- if .pack.volume }}
- {{ printf "/etc/wits/pack/%s" .pack.path | clean | quote }}
{{- else if .pack.path }}
- {{ .pack.path | quote }}
{{- end }}
- --listen=0.0.0.0:50051
- --admin=0.0.0.0:8080
- --max-sessions={{ int .server.maxSessions }}
- --drain-seconds={{ int .server.drainSeconds }}
{{- with int .server.maxStreamSeconds }}
- --max-stream-seconds={{ . }}
{{- end }}
{{- if .auth.tokenSecret }}
- --token-file=/etc/wits/auth/token
{{- end }}
{{- if .auth.allowUnauthenticated }}
- --allow-unauthenticated
{{- end }}
{{- if .tls.secret }}
- --tls-cert=/etc/wits/tls/tls.crt
- --tls-key=/etc/wits/tls/tls.key
{{- end }}
{{- if .tls.clientCaSecret }}
- --tls-client-ca=/etc/wits/client-ca/ca.crt
{{- end }}
{{- range .server.extraArgs }}
- {{ quote . }}
{{- end }}
{{- end }}

{{/* Volume sources by name. Each is mounted at /etc/wits/NAME. */}}
{{- define "wits.volumes" -}}
{{- with .pack.volume }}
pack: {{ toJson . }}
{{- end }}
{{- range $name, $secret := dict "auth" .auth.tokenSecret "tls" .tls.secret "client-ca" .tls.clientCaSecret }}
{{- if $secret }}
{{ $name }}: {secret: {secretName: {{ quote $secret }}, defaultMode: 0440}}
{{- end }}
{{- end }}
{{- end }}

{{/* The folder that --record names among the extra arguments, if any. */}}
{{- define "wits.recordings" -}}
{{- $before := "" }}
{{- range .Values.server.extraArgs }}
{{- if or (eq $before "--record") (hasPrefix "--record=" .) }}
{{- printf "/%s" (trimPrefix "--record=" .) | clean }}
{{- end }}
{{- $before = . }}
{{- end }}
{{- end }}
