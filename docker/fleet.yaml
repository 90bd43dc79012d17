# One race for each server, on Kubernetes with Agones: kubectl apply -f docker/fleet.yaml
apiVersion: agones.dev/v1
kind: Fleet
metadata:
  name: korok
spec:
  replicas: 2
  template:
    spec:
      ports:
        - name: game
          portPolicy: Dynamic
          containerPort: 24620
          protocol: UDP
      health:
        initialDelaySeconds: 10
        periodSeconds: 5
        failureThreshold: 3
      template:
        spec:
          securityContext:
            fsGroup: 10001
          containers:
            - name: korok-server
              # Push the image to your own registry, and name it here.
              image: korok-server:0.1.0
              env:
                - { name: KOROK_LOG, value: json }
                - { name: KOROK_METRICS, value: "0.0.0.0:9620" }
              resources:
                requests: { cpu: 100m, memory: 32Mi }
                limits: { memory: 150Mi }
              securityContext:
                runAsNonRoot: true
                readOnlyRootFilesystem: true
                allowPrivilegeEscalation: false
              volumeMounts:
                - { name: data, mountPath: /data }
          volumes:
            - { name: data, emptyDir: {} }
---
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: korok
spec:
  fleetName: korok
  policy:
    type: Buffer
    buffer:
      bufferSize: 2
      minReplicas: 2
      maxReplicas: 50
