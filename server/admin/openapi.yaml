openapi: 3.1.0
info:
  title: Interlock admin API
  version: "1"
  description: >
    Served on --admin-port. A body is a JSON object of at most 64 KiB, and a key that a route does not know is
    refused. Lengths are in the world's units, and times in the room's ticks. Answers may gain keys.
security:
  - adminToken: []

paths:
  /healthz:
    get:
      summary: Whether ticks are advancing
      security: []
      responses:
        "200": { $ref: "#/components/responses/Text" }
        "503": { $ref: "#/components/responses/Text" }
  /readyz:
    get:
      summary: Whether the server is ticking, can save, and takes new players
      security: []
      responses:
        "200": { $ref: "#/components/responses/Text" }
        "503": { $ref: "#/components/responses/Text" }
  /metrics:
    get:
      summary: Metrics for Prometheus
      security: []
      responses:
        "200": { $ref: "#/components/responses/Text" }
  /:
    get:
      summary: The inspector. Its own routes, under /inspector and /v1/inspector, may change with it.
      security: []
      responses:
        "200": { description: The page, content: { text/html: {} } }
  /openapi.yaml:
    get:
      summary: This file
      security: []
      responses:
        "200": { description: The file, content: { application/yaml: {} } }

  /v1/status:
    get:
      summary: The server
      responses:
        "200":
          description: Its state
          content: { application/json: { schema: { $ref: "#/components/schemas/Status" } } }
        default: { $ref: "#/components/responses/Error" }
  /v1/rooms:
    get:
      summary: The open rooms
      responses:
        "200":
          description: By name
          content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Room" } } } }
        default: { $ref: "#/components/responses/Error" }
    post:
      summary: Open a room on a world, and keep it for 300 s until a player comes
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [room]
              properties:
                room: { type: string }
                world: { type: string, description: One of the status's `worlds` }
            example: { room: match-17, world: heist }
      responses:
        "200":
          description: It is open
          content:
            application/json:
              schema: { type: object, properties: { name: { type: string }, world: { type: string } } }
        default: { $ref: "#/components/responses/Error" }
  /v1/players:
    get:
      summary: A room's players
      parameters: [{ $ref: "#/components/parameters/room" }]
      responses:
        "200":
          description: By id
          content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Player" } } } }
        default: { $ref: "#/components/responses/Error" }
  /v1/entities:
    get:
      summary: A room's entities, with their secrets
      parameters:
        - $ref: "#/components/parameters/room"
        - name: name
          in: query
          description: Only those that this target name matches, such as `door*`, a class or `#12`
          schema: { type: string }
      responses:
        "200":
          description: By id
          content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Entity" } } } }
        default: { $ref: "#/components/responses/Error" }
  /v1/uses:
    get:
      summary: A room's running uses
      parameters: [{ $ref: "#/components/parameters/room" }]
      responses:
        "200":
          description: In no order
          content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Use" } } } }
        default: { $ref: "#/components/responses/Error" }
  /v1/verdicts:
    get:
      summary: A room's last 128 verdicts
      parameters: [{ $ref: "#/components/parameters/room" }]
      responses:
        "200":
          description: Newest first
          content: { application/json: { schema: { type: array, items: { $ref: "#/components/schemas/Verdict" } } } }
        default: { $ref: "#/components/responses/Error" }

  /v1/commands:
    post:
      summary: Give a room a command, as a recorded input
      description: It is answered after the room's next step, and with --data once that is saved.
      requestBody:
        required: true
        content:
          application/json:
            schema: { $ref: "#/components/schemas/Command" }
            example: { verb: fire_input, target: front_door, name: Open }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }
  /v1/kick:
    post:
      summary: Remove a player
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [player]
              properties:
                room: { type: string, default: main }
                player: { $ref: "#/components/schemas/Ref" }
                reason: { type: string, description: The client is told it }
            example: { player: ada, reason: away for too long }
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }
  /v1/console:
    post:
      summary: Run one console command; `help` lists them
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [line]
              properties:
                room: { type: string, default: main }
                line: { type: string }
            example: { line: ent_fire front_door Open }
      responses:
        "200":
          description: What it printed, for people to read
          content:
            application/json:
              schema: { type: object, required: [output], properties: { output: { type: string } } }
        default: { $ref: "#/components/responses/Error" }
  /v1/tokens:
    post:
      summary: Mint a connect token with the first key of --key-file
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              required: [player]
              properties:
                player: { type: string }
                room: { type: string, default: main }
                role: { enum: [player, trusted], default: player }
                expires_in: { type: number, minimum: 1, maximum: 31622400, default: 300, description: Seconds }
                world: { type: string, description: "For the room, if it has none yet" }
            example: { player: ada, room: match-17 }
      responses:
        "200":
          description: The token, which is a secret
          content:
            application/json:
              schema:
                type: object
                required: [token, expires]
                properties:
                  token: { type: string }
                  expires: { type: integer, description: Seconds since 1970 }
        default: { $ref: "#/components/responses/Error" }
  /v1/reload:
    post:
      summary: Read the world again and restart every room; if it is broken, the old one goes on
      responses:
        "200": { $ref: "#/components/responses/Done" }
        default: { $ref: "#/components/responses/Error" }
  /v1/drain:
    post:
      summary: Take no new players from now on; those who are here play on
      responses:
        "200":
          description: How many are still here
          content:
            application/json:
              schema: { type: object, required: [sessions], properties: { sessions: { type: integer } } }
        default: { $ref: "#/components/responses/Error" }

components:
  securitySchemes:
    adminToken: { type: http, scheme: bearer }

  parameters:
    room:
      name: room
      in: query
      description: While `main` is closed it shows as the world is written. Any other closed room is 404.
      schema: { type: string, default: main }

  responses:
    Text:
      description: Plain text
      content: { text/plain: {} }
    Done:
      description: It was carried out
      content:
        application/json:
          schema:
            type: object
            properties:
              entity_id: { type: integer, description: What a command made }
    Error:
      description: >
        400, a bad body or parameter; 401, a missing or wrong token; 404, no such room or route; 405, another
        method; 409, no key to mint with, or a room on another world; 413, a body over 64 KiB;
        422, the room or the loader would not do it;
        503, the tick thread did not answer in time, and may yet do it.
      content:
        application/json:
          schema: { type: object, required: [error], properties: { error: { type: string } } }

  schemas:
    Point: { type: array, items: { type: number }, minItems: 3, maxItems: 3 }
    PointOrNull: { oneOf: [{ $ref: "#/components/schemas/Point" }, { type: "null" }] }
    Value: { oneOf: [{ type: [boolean, number, string, "null"] }, { $ref: "#/components/schemas/Point" }] }
    Table: { type: object, additionalProperties: { $ref: "#/components/schemas/Value" } }
    Ref: { type: [string, integer], description: A name or an id }
    Words: { type: array, items: { type: string } }

    Status:
      type: object
      properties:
        version: { type: string }
        world: { type: string, description: The first file of the default world }
        worlds: { $ref: "#/components/schemas/Words" }
        tick_rate: { type: integer }
        address: { type: string, description: Of the UDP socket }
        draining: { type: boolean }
        rooms: { type: integer }
        sessions: { type: integer, description: "Clients, connected or waiting to resume" }

    Room:
      type: object
      properties:
        name: { type: string }
        tick: { type: integer }
        players: { type: integer }
        world: { type: string }

    Player:
      type: object
      properties:
        id: { type: integer }
        name: { type: string }
        on_server: { type: boolean }
        at: { $ref: "#/components/schemas/PointOrNull" }
        view: { $ref: "#/components/schemas/PointOrNull" }
        items: { $ref: "#/components/schemas/Table" }
        tags: { $ref: "#/components/schemas/Table" }
        link:
          type: [object, "null"]
          properties:
            round_trip_ms: { type: integer }
            loss: { type: number }

    Entity:
      type: object
      properties:
        id: { type: integer }
        name: { type: string }
        class: { type: string }
        state: { type: string }
        at: { $ref: "#/components/schemas/Point" }
        source: { type: string, description: The file and line where it is written }
        fields: { $ref: "#/components/schemas/Table" }
        data: { $ref: "#/components/schemas/Table" }
        variables: { $ref: "#/components/schemas/Table" }
        tags: { $ref: "#/components/schemas/Table" }
        items: { $ref: "#/components/schemas/Table" }
        holder_id: { type: integer, description: 0 for an entity in no slot }
        holder: { type: string }
        owner: { type: string, description: The player whose machine moves a body }
        slots:
          type: array
          items:
            type: object
            properties:
              name: { type: string }
              count: { type: integer }
              hidden: { type: boolean }
              accepts: { type: string, description: "A tag, or `player` for a seat" }
              contents:
                type: array
                items:
                  type: object
                  properties:
                    index: { type: integer }
                    id: { type: integer }
                    name: { type: string }
                    amount: { type: integer }
        inputs: { $ref: "#/components/schemas/Words" }
        outputs: { type: array, items: { $ref: "#/components/schemas/Connection" } }
        sides: { type: array, items: { $ref: "#/components/schemas/Side" } }

    Connection:
      type: object
      properties:
        "on": { type: string }
        target: { type: string }
        input: { type: string }
        parameter: { type: string }
        delay: { type: number }
        times: { type: integer, description: Firings left; 0 is no limit }

    Side:
      type: object
      properties:
        name: { type: string }
        capacity: { type: integer }
        requires: { $ref: "#/components/schemas/Words" }
        actions:
          type: array
          items:
            type: object
            properties:
              name: { type: string }
              kind: { enum: [instant, timed, hold, continuous, game] }
              seconds: { type: number }
              requires: { $ref: "#/components/schemas/Words" }

    Phase:
      type: object
      properties:
        phase: { enum: [moving, acting] }
        kind: { enum: [instant, timed, hold, continuous, game, walk, null] }
        led_by: { enum: [user, server, both] }
        began: { type: integer }
        held_from: { type: [integer, "null"], description: "When the user said that it was over, if that was too early" }
        ended: { type: [integer, "null"] }

    Use:
      type: object
      properties:
        player: { type: string }
        player_id: { type: integer }
        request: { type: integer }
        entity: { type: string }
        entity_id: { type: integer }
        side: { type: string }
        action: { type: string }
        phases: { type: array, items: { $ref: "#/components/schemas/Phase" } }

    Verdict:
      type: object
      properties:
        player: { type: string }
        player_id: { type: integer }
        request: { type: integer }
        entity: { type: string }
        entity_id: { type: integer }
        side: { type: string }
        action: { type: string }
        phases: { type: array, items: { $ref: "#/components/schemas/Phase" } }
        tick: { type: integer }
        outcome: { enum: [committed, interrupted, rejected] }
        accepted: { type: boolean, description: Whether the entity took the use. A locked door does not. }
        reason:
          enum: ["", busy, gone, unusable, out_of_range, blocked, condition, overloaded, cancelled, server, timeout,
                 disconnected, removed]
        measured: { type: number }
        limit: { type: number }
        fail: { type: string }
        explanation: { type: string, description: For people to read. Empty if the use took effect. }
        source: { type: string, description: The file and line of the condition that failed }
        sight:
          type: [object, "null"]
          properties:
            eye: { $ref: "#/components/schemas/Point" }
            target: { $ref: "#/components/schemas/Point" }
            blocked_at: { $ref: "#/components/schemas/PointOrNull" }

    Command:
      type: object
      required: [verb]
      description: docs/commands.md lists each verb's keys, and the members that may be given in their place.
      properties:
        room: { type: string, default: main }
        verb:
          enum: [add_character, kick, use, press, release, interrupt, complete, set_pose, teleport, set_speed, tag,
                 untag, give, take, set_variable, spawn, fire_input, fire_output, call_use, set, impulse,
                 change_level, clear, move, select, put_down, throw, dismount]
        player: { $ref: "#/components/schemas/Ref" }
        target: { $ref: "#/components/schemas/Ref" }
        name: { type: string }
        detail: { type: string }
        value: { $ref: "#/components/schemas/Value" }
        at: { $ref: "#/components/schemas/Point" }
        delay: { type: number, minimum: 0, maximum: 86400, description: Seconds }
        rotation:
          description: Degrees about the up axis, three angles, or a quaternion.
          oneOf: [{ type: number }, { type: array, items: { type: number }, minItems: 3, maxItems: 4 }]
        group: { type: string }
        action: { type: string }
        holder: { type: string }
        input: { type: string }
        item: { type: string }
        output: { type: string }
        reason: { type: string }
        side: { type: string }
        slot: { type: string }
        tag: { type: string }
        template: { type: string }
        use_type: { type: string }
        world: { type: string }
        ground: { $ref: "#/components/schemas/Ref" }
        parent: { $ref: "#/components/schemas/Ref" }
        look_at: { $ref: "#/components/schemas/Point" }
        to: { $ref: "#/components/schemas/Point" }
        velocity: { $ref: "#/components/schemas/Point" }
        amount: { $ref: "#/components/schemas/Value" }
        argument: { $ref: "#/components/schemas/Value" }
        distance: { $ref: "#/components/schemas/Value" }
        index: { $ref: "#/components/schemas/Value" }
        parameter: { $ref: "#/components/schemas/Value" }
        speed: { $ref: "#/components/schemas/Value" }
        view: { $ref: "#/components/schemas/Value" }
