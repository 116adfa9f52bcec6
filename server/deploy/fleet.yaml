# Interlock servers for Agones. This has not been run on a cluster: see docs/agones.md.
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: interlock
spec:
  replicas: 2
  scheduling: Packed
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          containerPort: 7777
          protocol: UDP
      health:
        initialDelaySeconds: 30
        periodSeconds: 5
        failureThreshold: 3
      # The server keeps these up to date, with its two limits below as their capacities.
      counters:
        rooms: { count: 0, capacity: 250 }
        players: { count: 0, capacity: 1000 }
      template:
        metadata:
          annotations:
            prometheus.io/scrape: "true"
            prometheus.io/port: "7778"
        spec:
          # Otherwise a Service called interlock would set INTERLOCK_PORT to a URL.
          enableServiceLinks: false
          # Above INTERLOCK_DRAIN_SECONDS, with time left for the last verdicts and the last save.
          terminationGracePeriodSeconds: 630
          securityContext:
            fsGroup: 10001
          containers:
            - name: server
              image: interlock:1.1.0  # As you pushed it.
              env:
                - { name: INTERLOCK_AGONES, value: "true" }
                - { name: INTERLOCK_MAX_ROOMS, value: "250" }
                - { name: INTERLOCK_MAX_CONNECTIONS, value: "1000" }
                - { name: INTERLOCK_DRAIN_SECONDS, value: "600" }
                - { name: INTERLOCK_LOG_FORMAT, value: json }
                - { name: INTERLOCK_RECORD_MAX_MB, value: "2000" }
                # A fleet's pods keep no disk, so they save no rooms.
                - { name: INTERLOCK_DATA, value: "" }
                - { name: INTERLOCK_KEY_FILE, value: /keys/connect.key }
                - name: INTERLOCK_ADMIN_TOKEN
                  valueFrom:
                    secretKeyRef: { name: interlock, key: admin-token }
              # One tick thread does nearly all the work. A CPU limit would stall it in mid-tick.
              resources:
                requests: { cpu: "1", memory: 512Mi }
                limits: { memory: 1Gi }
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
                capabilities: { drop: [ALL] }
              volumeMounts:
                - { name: keys, mountPath: /keys, readOnly: true }
                - { name: recordings, mountPath: /recordings }
          volumes:
            - name: keys
              secret:
                secretName: interlock
                items: [{ key: connect.key, path: connect.key }]
            - name: recordings
              emptyDir: { sizeLimit: 3Gi }
