# Keeps space for 500 more rooms in the fleet. This has not been run on a cluster: see docs/agones.md.
apiVersion: autoscaling.agones.dev/v1
kind: FleetAutoscaler
metadata:
  name: interlock
spec:
  fleetName: interlock
  policy:
    type: Counter
    counter:
      key: rooms
      bufferSize: 500
      minCapacity: 500
      maxCapacity: 30000
