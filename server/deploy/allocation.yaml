# Finds a server with space for one room of four: an allocated one if it can, on the busiest node, and of that
# node's servers the fullest. This has not been run on a cluster: see docs/agones.md.
apiVersion: allocation.agones.dev/v1
kind: GameServerAllocation
spec:
  scheduling: Packed
  priorities:
    - { type: Counter, key: rooms, order: Ascending }
  selectors:
    - gameServerState: Allocated
      matchLabels: { agones.dev/fleet: interlock }
      counters:
        rooms: { minAvailable: 1 }
        players: { minAvailable: 4 }
    - gameServerState: Ready
      matchLabels: { agones.dev/fleet: interlock }
      counters:
        rooms: { minAvailable: 1 }
  # Holds the space until the players come, and the server counts them itself.
  counters:
    rooms: { action: Increment, amount: 1 }
    players: { action: Increment, amount: 4 }
