# An example to start from: your own pack, mutual TLS, a token and monitoring.
replicas: 3

pack:
  volume:
    # A ConfigMap's keys hold no slashes, so each folder is a source of its own.
    projected:
      sources:
        - configMap: {name: riot}
        - configMap:
            name: riot-scripts
            items:
              - {key: barks.txt, path: scripts/talker/barks.txt}

tls:
  secret: wits-tls
  clientCaSecret: game-ca

monitoring:
  serviceMonitor: true
