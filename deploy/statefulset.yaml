# Each pod runs SHARDS_PER_POD shards and keeps their guilds on its own volume.
# GRITBOT_SHARD_COUNT must be replicas × SHARDS_PER_POD. Before changing either, read docs/hosting.md.
apiVersion: v1
kind: Service
metadata:
  name: gritbot
spec:
  clusterIP: None
  selector:
    app: gritbot
  ports:
    - name: health
      port: 8080
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: gritbot
spec:
  serviceName: gritbot
  replicas: 8
  # Pods start one after another, which keeps logins within Discord's rate.
  podManagementPolicy: OrderedReady
  selector:
    matchLabels:
      app: gritbot
  template:
    metadata:
      labels:
        app: gritbot
    spec:
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 10001
        fsGroup: 10001
        fsGroupChangePolicy: OnRootMismatch
      containers:
        - name: gritbot
          image: gritbot:0.1.0 # build it, push it to your registry, and name it here
          command:
            - sh
            - -c
            - |
              first=`expr ${HOSTNAME##*-} \* $SHARDS_PER_POD`
              GRITBOT_SHARD_IDS=$first-`expr $first + $SHARDS_PER_POD - 1` exec gritbot run --hold
          env:
            - { name: SHARDS_PER_POD, value: "12" }
            - { name: GRITBOT_SHARD_COUNT, value: "96" }
            - { name: GRITBOT_DATA, value: /data/gritbot }
            - { name: GRITBOT_HEALTH_HOST, value: 0.0.0.0 }
            - name: DISCORD_TOKEN
              valueFrom:
                secretKeyRef: { name: gritbot, key: token }
          ports:
            - { name: health, containerPort: 8080 }
          readinessProbe:
            httpGet: { path: /health, port: health }
          # /live does not depend on Discord, so an outage there restarts nothing.
          livenessProbe:
            httpGet: { path: /live, port: health }
            initialDelaySeconds: 180
            periodSeconds: 30
            failureThreshold: 10
          resources:
            requests: { cpu: 500m, memory: 768Mi }
            limits: { memory: 1536Mi }
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: data, mountPath: /data }
  volumeClaimTemplates:
    - metadata:
        name: data
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: { storage: 100Gi }
