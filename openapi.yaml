info:
  description: 'Detection, fire and planets for tabletop games. The built-in documents and the calculations
    need

    no credential; everything else takes `Authorization: Bearer` with an API key or a token.


    **To get a key,** ask whoever hosts this service to run `gravline keys create NAME`, or

    `POST /v1/guests` if it takes guests. Starting a game with it gives the players'' tokens. To try the

    service without one, open [its page](./).


    A rules outcome, such as a miss, is a 200. Errors are problem documents with a stable `code`.

    Answers may gain fields and enum values: ignore what you do not know, and for an unknown event

    fall back on `seq`, `type` and `text`.

    '
  license:
    name: MIT
    identifier: MIT
  title: Gravline
  version: 0.3.0
paths:
  /v1/detection:
    post:
      summary: Check whether one unit detects another
      description: 'Totals the terrain along the line, without the firer''s hex but with the target''s.

        The target is detected if the total is at most the firer''s EW.'
      tags:
      - calculations
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Detection'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DetectionRequest'
            example:
              map: demo
              chart: F
              firer:
                hex: 3,5
                type: zeta5
              target:
                hex: 6,5
                type: eta5
      operationId: check_detection
      security:
      - {}
      - bearer: []
  /v1/fire/odds:
    post:
      summary: Work out a shot's exact odds
      description: A shot that cannot be taken still shows its terms, and its odds of a hit are 0.
      tags:
      - calculations
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ShotOdds'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/OddsRequest'
            example:
              map: demo
              chart: F
              firer:
                hex: 3,5
                type: zeta5
              target:
                hex: 6,5
                type: eta5
      operationId: fire_odds
      security:
      - {}
      - bearer: []
  /v1/fire:
    post:
      summary: Roll a shot
      description: With neither `seed` nor `dice`, the service picks a seed and returns it.
      tags:
      - calculations
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/FireResult'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/FireRequest'
            example:
              map: demo
              chart: F
              firer:
                hex: 3,5
                type: zeta5
              target:
                hex: 6,5
                type: eta5
              seed: io
      operationId: resolve_fire
      security:
      - {}
      - bearer: []
  /v1/movement:
    post:
      summary: Find where a unit can move, and the way to a hex
      description: The costs, climbs, edges, stacking and zones of control are those of a strict game.
      tags:
      - calculations
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Movement'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/MovementRequest'
            example:
              map: demo
              chart: T
              unit:
                hex: 3,5
                type: zeta5
              to: 14,5
      operationId: find_movement
      security:
      - {}
      - bearer: []
  /v1/visibility:
    post:
      summary: Find every hex that a unit sees, or that sees it
      description: 'Each total is the one that `/v1/detection` gives for that pair of hexes. A hex is
        seen if its

        total is from 0 to the EW, so one answer can shade the map for any EW.'
      tags:
      - visibility
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Visibility'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/VisibilityRequest'
            example:
              map: demo
              chart: T
              firer:
                hex: 3,5
                type: zeta5
      operationId: map_visibility
      security:
      - {}
      - bearer: []
  /v1/detection/matrix:
    post:
      summary: Find which enemies each unit detects
      description: 'Sight is not mutual: a unit may detect an enemy that does not detect it.'
      tags:
      - visibility
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DetectionMatrix'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/DetectionMatrixRequest'
            example:
              map: demo
              chart: F
              units:
              - id: r1
                side: red
                hex: 3,5
                type: zeta5
              - id: b1
                side: blue
                hex: 6,5
                type: eta5
      operationId: detection_matrix
      security:
      - {}
      - bearer: []
  /v1/maps:
    post:
      summary: Store a map
      tags:
      - documents
      parameters:
      - in: header
        name: Idempotency-Key
        description: Makes the request safe to send again, for 7 days.
        schema:
          type: string
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StoredMap'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/NotNow'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Map'
            example:
              name: Ridge
              rows:
              - yellow orange+red-brown g
              - blue . g+city
              legend:
                g: green
      operationId: create_map
      security:
      - bearer: []
    get:
      summary: List maps
      tags:
      - documents
      parameters:
      - in: query
        name: limit
        description: How many items at most.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 200
        required: false
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DocumentSummaryPage'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: list_maps
      security:
      - {}
      - bearer: []
  /v1/maps/{id}:
    put:
      summary: Store a new revision of a map
      tags:
      - documents
      parameters:
      - in: header
        name: If-Match
        description: Refuse with 412 unless this is the current ETag.
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StoredMap'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/NotNow'
        '412':
          $ref: '#/components/responses/Stale'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Map'
            example:
              name: Ridge
              rows:
              - yellow orange+red-brown g
              - blue . g+city
              legend:
                g: green
      operationId: replace_map
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
    delete:
      summary: Delete a map that no other document names; games keep theirs
      tags:
      - documents
      parameters:
      - in: header
        name: If-Match
        description: Refuse with 412 unless this is the current ETag.
        schema:
          type: string
      responses:
        '204':
          description: No Content
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/NotNow'
        '412':
          $ref: '#/components/responses/Stale'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: delete_map
      security:
      - bearer: []
    get:
      summary: Fetch a map, by `id` or `id@revision`
      tags:
      - documents
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StoredMap'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: get_map
      security:
      - {}
      - bearer: []
  /v1/charts:
    post:
      summary: Store a chart
      tags:
      - documents
      parameters:
      - in: header
        name: Idempotency-Key
        description: Makes the request safe to send again, for 7 days.
        schema:
          type: string
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StoredChart'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/NotNow'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Chart'
            example:
              name: Moor
              terrain:
              - keys:
                - heath
                detect: 0
              - keys:
                - bog
                detect: 1
      operationId: create_chart
      security:
      - bearer: []
    get:
      summary: List charts
      tags:
      - documents
      parameters:
      - in: query
        name: limit
        description: How many items at most.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 200
        required: false
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DocumentSummaryPage'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: list_charts
      security:
      - {}
      - bearer: []
  /v1/charts/{id}:
    put:
      summary: Store a new revision of a chart
      tags:
      - documents
      parameters:
      - in: header
        name: If-Match
        description: Refuse with 412 unless this is the current ETag.
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StoredChart'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/NotNow'
        '412':
          $ref: '#/components/responses/Stale'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Chart'
            example:
              name: Moor
              terrain:
              - keys:
                - heath
                detect: 0
              - keys:
                - bog
                detect: 1
      operationId: replace_chart
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
    delete:
      summary: Delete a chart that no other document names; games keep theirs
      tags:
      - documents
      parameters:
      - in: header
        name: If-Match
        description: Refuse with 412 unless this is the current ETag.
        schema:
          type: string
      responses:
        '204':
          description: No Content
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/NotNow'
        '412':
          $ref: '#/components/responses/Stale'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: delete_chart
      security:
      - bearer: []
    get:
      summary: Fetch a chart, by `id` or `id@revision`
      tags:
      - documents
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StoredChart'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: get_chart
      security:
      - {}
      - bearer: []
  /v1/rulesets:
    post:
      summary: Store a ruleset
      tags:
      - documents
      parameters:
      - in: header
        name: Idempotency-Key
        description: Makes the request safe to send again, for 7 days.
        schema:
          type: string
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StoredRuleset'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/NotNow'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Ruleset'
            example:
              name: Coin flip
              firing_table:
                dice: 1d6
                columns:
                - differential: 0
                  hits:
                  - 4
                  - 5
                  - 6
              effects:
              - id: wrecked
                destroys: true
              classes:
              - id: tank
                on_hit:
                - effect: wrecked
      operationId: create_ruleset
      security:
      - bearer: []
    get:
      summary: List rulesets
      tags:
      - documents
      parameters:
      - in: query
        name: limit
        description: How many items at most.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 200
        required: false
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DocumentSummaryPage'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: list_rulesets
      security:
      - {}
      - bearer: []
  /v1/rulesets/{id}:
    put:
      summary: Store a new revision of a ruleset
      tags:
      - documents
      parameters:
      - in: header
        name: If-Match
        description: Refuse with 412 unless this is the current ETag.
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StoredRuleset'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/NotNow'
        '412':
          $ref: '#/components/responses/Stale'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Ruleset'
            example:
              name: Coin flip
              firing_table:
                dice: 1d6
                columns:
                - differential: 0
                  hits:
                  - 4
                  - 5
                  - 6
              effects:
              - id: wrecked
                destroys: true
              classes:
              - id: tank
                on_hit:
                - effect: wrecked
      operationId: replace_ruleset
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
    delete:
      summary: Delete a ruleset that no other document names; games keep theirs
      tags:
      - documents
      parameters:
      - in: header
        name: If-Match
        description: Refuse with 412 unless this is the current ETag.
        schema:
          type: string
      responses:
        '204':
          description: No Content
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/NotNow'
        '412':
          $ref: '#/components/responses/Stale'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: delete_ruleset
      security:
      - bearer: []
    get:
      summary: Fetch a ruleset, by `id` or `id@revision`
      tags:
      - documents
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StoredRuleset'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: get_ruleset
      security:
      - {}
      - bearer: []
  /v1/planet-tables:
    post:
      summary: Store a planet table
      tags:
      - documents
      parameters:
      - in: header
        name: Idempotency-Key
        description: Makes the request safe to send again, for 7 days.
        schema:
          type: string
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StoredPlanetTable'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/NotNow'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PlanetTable'
            example:
              name: Standard planets
              description: The Goatronium campaign's planet table, with its hazards for tabletop battles.
              endowment_dice: 2d6
              types:
              - id: lifeless-rock
                roll_from: 1
                roll_to: 15
                endowment_offset: -6
                chart: D
                scenery:
                  features:
                  - craters
                  - hills
                  - rocky ground
                  coverage_percent: 20
                characteristics:
                - one_of:
                  - airless
                  percent: 50
                - one_of:
                  - low-g
                  - high-g
                  percent: 50
                - one_of:
                  - active-tectonics
                  percent: 25
                - one_of:
                  - meteors
                  percent: 15
                - one_of:
                  - mineral-rich
                  percent: 20
                - one_of:
                  - strange-radiation
                  percent: 15
                predator_placement:
                  where: edge
              - id: jungle
                roll_from: 16
                roll_to: 40
                endowment_offset: -4
                chart: T
                scenery:
                  features:
                  - dense woods
                  - marshes
                  - low hills
                  - rivers
                  coverage_percent: 33
                characteristics:
                - one_of:
                  - active-tectonics
                  percent: 10
                - one_of:
                  - predators
                  percent: 15
                - one_of:
                  - rainforest
                  percent: 20
                - one_of:
                  - ancient-ruins
                  - inhabited
                  percent: 20
                - one_of:
                  - mineral-rich
                  percent: 20
                - one_of:
                  - strange-radiation
                  percent: 10
                - one_of:
                  - biohazard
                  percent: 10
                predator_placement:
                  where: edge
              - id: temperate
                roll_from: 41
                roll_to: 55
                endowment_offset: -5
                chart: T
                scenery:
                  features:
                  - low hills
                  - high hills
                  - bushes
                  - rivers
                  - light woods
                  coverage_percent: 25
                characteristics:
                - one_of:
                  - active-tectonics
                  percent: 10
                - one_of:
                  - ancient-ruins
                  - ancient-battlefield
                  - inhabited
                  percent: 30
                - one_of:
                  - mineral-rich
                  percent: 10
                - one_of:
                  - strange-radiation
                  percent: 10
                - one_of:
                  - biohazard
                  percent: 10
                predator_placement:
                  where: edge
              - id: swamp
                roll_from: 56
                roll_to: 70
                endowment_offset: -6
                chart: T
                chart_with:
                - trait: misty
                  chart: H
                scenery:
                  features:
                  - rivers
                  - marshes
                  coverage_percent: 33
                characteristics:
                - one_of:
                  - predators
                  percent: 15
                - one_of:
                  - misty
                  percent: 25
                - one_of:
                  - ancient-ruins
                  - inhabited
                  percent: 10
                - one_of:
                  - mineral-rich
                  percent: 10
                - one_of:
                  - strange-radiation
                  percent: 10
                - one_of:
                  - biohazard
                  percent: 10
                predator_placement:
                  where: terrain
                  features:
                  - marshes
              - id: desert
                roll_from: 71
                roll_to: 80
                endowment_offset: -5
                chart: D
                scenery:
                  features:
                  - low dunes
                  - low hills
                  - soft sand
                  - oasis
                  coverage_percent: 20
                characteristics:
                - one_of:
                  - predators
                  percent: 15
                - one_of:
                  - sandstorms
                  percent: 50
                - one_of:
                  - ancient-ruins
                  - inhabited
                  percent: 10
                - one_of:
                  - mineral-rich
                  percent: 20
                - one_of:
                  - strange-radiation
                  percent: 10
                predator_placement:
                  where: scatter
                  scatter_dice: 3d6
              - id: ice
                roll_from: 81
                roll_to: 90
                endowment_offset: -5
                chart: F
                scenery:
                  features:
                  - low hills
                  - high hills
                  - glaciers
                  - crevices
                  - rocky outcroppings
                  - icy lakes
                  coverage_percent: 25
                characteristics:
                - one_of:
                  - predators
                  percent: 10
                - one_of:
                  - blizzards
                  percent: 20
                - one_of:
                  - mineral-rich
                  percent: 10
                - one_of:
                  - really-cold
                  percent: 30
                predator_placement:
                  where: scatter
                  scatter_dice: 3d6
              - id: volcano
                roll_from: 91
                roll_to: 100
                endowment_offset: -5
                chart: M
                scenery:
                  features:
                  - lava pools
                  - crevices
                  - geysers
                  - rocky ground
                  - low hills
                  - high hills
                  coverage_percent: 25
                characteristics:
                - one_of:
                  - active-tectonics
                  percent: 100
                - one_of:
                  - mineral-rich
                  percent: 20
                - one_of:
                  - ancient-ruins
                  percent: 10
                - one_of:
                  - strange-radiation
                  percent: 15
                predator_placement:
                  where: edge
              traits:
              - id: airless
                name: Airless
                effect: There is nothing to breathe. Troops need full suits or cybernetic bodies and vehicles
                  must be enclosed; bunkers are safe. Each unsaved wound counts as two.
                hazards:
                - kind: exposure
                  admits:
                  - suited
                  - cybernetic
                  - enclosed
                  - bunker
                  exempt_factions: []
                  wound_multiplier: 2
              - id: low-g
                name: Low G
                effect: Infantry go 1 inch farther when they move, run or assault.
                endowment_modifier: -2
                hazards:
                - kind: gravity
                  move_modifier: 1
                  unit_kinds:
                  - infantry
              - id: high-g
                name: High G
                effect: Infantry lose 1 inch when they move, run or assault.
                endowment_modifier: 2
                hazards:
                - kind: gravity
                  move_modifier: -1
                  unit_kinds:
                  - infantry
              - id: active-tectonics
                name: Active Tectonics
                effect: Set out d6-1 geysers between the deployment zones. On 1-2 each turn the ground
                  stirs, and either tremors make all terrain difficult or geysers erupt.
                hazards:
                - kind: tectonics
                  die: 6
                  up_to: 2
                  geyser_dice: 1d6
                  geyser_modifier: -1
                  result_die: 6
                  results:
                  - up_to: 1
                  - up_to: 4
                    attack:
                      strength: 4
                      ap: 6
                      template: small blast
                    geyser_dice: 1d3
                  - up_to: 5
                    attack:
                      strength: 4
                      ap: 5
                      template: large blast
                  - attack:
                      strength: 4
                      template: template
                      ignores_cover: true
              - id: meteors
                name: Meteors
                effect: Once in a battle, a 1 on the turn's d6 brings down d6 meteors at random spots,
                  each an S6 AP3 small blast.
                hazards:
                - kind: meteors
                  die: 6
                  up_to: 1
                  meteor_dice: 1d6
                  attack:
                    strength: 6
                    ap: 3
                    template: small blast
                  most_showers: 1
              - id: mineral-rich
                name: Mineral Rich
                effect: Rich deposits raise the yield by 5 tons.
                endowment_modifier: 5
              - id: strange-radiation
                name: Strange Radiation
                effect: Every turn, each vehicle that is not organic malfunctions on a 1, as if it had
                  taken a glancing hit.
                endowment_modifier: 5
                hazards:
                - kind: radiation
                  die: 6
                  up_to: 1
                  damage_dice: 1d6
                  damage_modifier: -2
                  open_topped_modifier: 1
                  results:
                  - up_to: 1
                    result: shaken
                  - up_to: 2
                    result: stunned
                  - up_to: 3
                    result: weapon-destroyed
                  - up_to: 4
                    result: immobilized
                    immobilizes: true
                  - result: wrecked
                    destroys: true
                  organic_factions:
                  - tyranids
              - id: predators
                name: Predators
                effect: A 1 on each turn's d6 lets a random player place a beast (WS4 S5 I3 A2 W2, 5+
                  save). It wanders d6 inches before each player's turn, and assaults any unit within
                  6 inches.
                hazards:
                - kind: predators
                  die: 6
                  up_to: 1
                  wander_dice: 1d6
                  assault_range: 6
                  profile:
                    ws: 4
                    s: 5
                    i: 3
                    a: 2
                    w: 2
                    save: 5
                  note: The rules give it no Toughness, so agree on one.
              - id: rainforest
                name: Rainforest
                effect: A 1 on each turn's d6 starts the rain, or stops it. Rain slows everything by 1
                  inch and brings night sight, though a target beyond it can still be shot at, with a
                  4+ cover save.
                hazards:
                - kind: rain
                  conditions:
                    night: true
                    cover_save: 4
                    move_modifier: -1
                  die: 6
                  up_to: 1
                  stops_up_to: 1
              - id: ancient-ruins
                name: Ancient Ruins
                effect: A lost people left ruins and scrap among the scenery.
                endowment_modifier: 3
                stargate_possible: true
                features:
                - ruins
                - scrap
              - id: ancient-battlefield
                name: Ancient Battlefield
                effect: An old war left bunkers whole and broken, razor wire, shell craters, wrecks and
                  marked minefields. Keep intact bunkers and minefields out of the deployment zones.
                stargate_possible: true
                features:
                - intact bunkers
                - minefields
                - destroyed bunkers
                - razor wire
                - shell craters
                - wrecks
              - id: inhabited
                name: Inhabited
                effect: Settlers add roads, buildings, bridges, scrap and ruins to the scenery.
                endowment_modifier: 3
                features:
                - roads
                - buildings
                - bridges
                - scrap
                - ruins
              - id: biohazard
                name: Biohazard
                effect: The air carries infection. Troops need full suits and vehicles must be enclosed;
                  bunkers are safe. Each unsaved wound counts as two. Orks, Tyranids and Necrons ignore
                  all this.
                hazards:
                - kind: exposure
                  admits:
                  - suited
                  - enclosed
                  - bunker
                  exempt_factions:
                  - orks
                  - tyranids
                  - necrons
                  wound_multiplier: 2
              - id: misty
                name: Misty
                effect: The haze never lifts. Night sight applies, though a target beyond it can still
                  be shot at, with a 4+ cover save.
                hazards:
                - kind: mist
                  conditions:
                    night: true
                    cover_save: 4
              - id: sandstorms
                name: Sandstorms
                effect: A 1 on each turn's d6 warns of a sandstorm, which fills the following turn with
                  difficult terrain and night sight.
                hazards:
                - kind: storm
                  conditions:
                    difficult_terrain: true
                    night: true
                  die: 6
                  up_to: 1
                  name: sandstorm
              - id: blizzards
                name: Blizzards
                effect: A 1 on each turn's d6 warns of a blizzard, which fills the following turn with
                  difficult terrain and night sight.
                hazards:
                - kind: storm
                  conditions:
                    difficult_terrain: true
                    night: true
                  die: 6
                  up_to: 1
                  name: blizzard
              - id: really-cold
                name: Really Cold
                effect: A vehicle that stood still last turn stalls on a 1, and stays where it is this
                  turn.
                hazards:
                - kind: cold
                  die: 6
                  up_to: 1
              colonized_as: inhabited
              syllables:
              - - Ald
                - Bel
                - Cor
                - Dar
                - Esk
                - Fen
                - Gal
                - Hal
                - Ith
                - Jor
                - Kal
                - Lor
                - Mal
                - Nov
                - Or
                - Pell
                - Quor
                - Rav
                - Sar
                - Tal
                - Ul
                - Vor
                - Wyr
                - Xan
                - Yar
                - Zeph
                - Brenn
                - Cal
                - Drom
                - Thess
              - - ''
                - ''
                - ''
                - ad
                - ar
                - av
                - en
                - er
                - il
                - im
                - 'on'
                - or
                - um
              - - a
                - ax
                - ea
                - eth
                - ia
                - ion
                - is
                - oth
                - 'on'
                - us
                - une
                - yx
              - - ''
                - ''
                - ''
                - ''
                - ''
                - ''
                - ''
                - ''
                - ' Prime'
                - ' II'
                - ' III'
                - ' IV'
                - ' V'
                - ' VI'
                - ' VII'
                - ' IX'
                - ' Major'
                - ' Minor'
              pieces:
              - shape: oval
                look: rough
                length:
                - 4
                - 8
                width:
                - 4
                - 7
                feature: craters
                name: crater
              - shape: oval
                look: hill
                length:
                - 8
                - 14
                width:
                - 6
                - 9
                feature: hills
                name: hill
              - shape: oval
                look: hill
                length:
                - 8
                - 14
                width:
                - 6
                - 9
                feature: low hills
                name: low hill
              - shape: oval
                look: hill
                length:
                - 8
                - 12
                width:
                - 6
                - 8
                feature: high hills
                name: high hill
              - shape: oval
                look: rough
                length:
                - 6
                - 11
                width:
                - 4
                - 7
                feature: rocky ground
                name: rocky ground
              - shape: oval
                look: rough
                length:
                - 5
                - 8
                width:
                - 4
                - 6
                feature: rocky outcroppings
                name: rocky outcrop
              - shape: oval
                look: woods
                length:
                - 9
                - 14
                width:
                - 7
                - 10
                feature: dense woods
                name: dense woods
              - shape: oval
                look: woods
                length:
                - 8
                - 12
                width:
                - 6
                - 8
                feature: light woods
                name: light woods
              - shape: oval
                look: woods
                length:
                - 5
                - 7
                width:
                - 3
                - 5
                feature: bushes
                name: bushes
              - shape: oval
                look: marsh
                length:
                - 9
                - 15
                width:
                - 7
                - 10
                feature: marshes
                name: marsh
              - shape: oval
                look: water
                length:
                - 6
                - 10
                width:
                - 3
                - 4
                feature: rivers
                name: river
                crosses_table: true
              - shape: oval
                look: hill
                length:
                - 10
                - 16
                width:
                - 4
                - 6
                feature: low dunes
                name: low dune
              - shape: oval
                look: sand
                length:
                - 8
                - 12
                width:
                - 6
                - 8
                feature: soft sand
                name: soft sand
              - shape: oval
                look: water
                length:
                - 6
                - 9
                width:
                - 5
                - 7
                feature: oasis
                name: oasis
                single: true
              - shape: rectangle
                look: ice
                length:
                - 10
                - 15
                width:
                - 5
                - 8
                feature: glaciers
                name: glacier
              - shape: rectangle
                look: chasm
                length:
                - 8
                - 14
                width:
                - 2
                - 2
                feature: crevices
                name: crevice
              - shape: oval
                look: water
                length:
                - 8
                - 12
                width:
                - 6
                - 8
                feature: icy lakes
                name: icy lake
              - shape: oval
                look: lava
                length:
                - 6
                - 11
                width:
                - 5
                - 8
                feature: lava pools
                name: lava pool
              - shape: oval
                look: sand
                length:
                - 5
                - 7
                width:
                - 4
                - 5
                outside_deployment: true
                feature: geysers
                name: geyser field
              - shape: rectangle
                look: built
                length:
                - 6
                - 9
                width:
                - 4
                - 6
                feature: ruins
                name: ruin
              - shape: oval
                look: rough
                length:
                - 4
                - 6
                width:
                - 3
                - 4
                feature: scrap
                name: scrap
              - shape: rectangle
                look: built
                length:
                - 5
                - 6
                width:
                - 4
                - 4
                outside_deployment: true
                feature: intact bunkers
                name: intact bunker
              - shape: rectangle
                look: built
                length:
                - 5
                - 6
                width:
                - 4
                - 4
                feature: destroyed bunkers
                name: destroyed bunker
              - shape: rectangle
                look: danger
                length:
                - 6
                - 10
                width:
                - 2
                - 2
                feature: razor wire
                name: razor wire
              - shape: oval
                look: rough
                length:
                - 4
                - 5
                width:
                - 4
                - 5
                feature: shell craters
                name: shell crater
              - shape: rectangle
                look: built
                length:
                - 5
                - 6
                width:
                - 3
                - 4
                feature: wrecks
                name: wreck
              - shape: rectangle
                look: danger
                length:
                - 6
                - 8
                width:
                - 4
                - 5
                outside_deployment: true
                feature: minefields
                name: minefield
              - shape: oval
                look: road
                length:
                - 6
                - 10
                width:
                - 3
                - 3
                feature: roads
                name: road
                crosses_table: true
              - shape: rectangle
                look: built
                length:
                - 5
                - 8
                width:
                - 4
                - 6
                feature: buildings
                name: building
              - shape: rectangle
                look: road
                length:
                - 6
                - 10
                width:
                - 3
                - 4
                feature: bridges
                name: bridge
                spans:
                - rivers
                - crevices
              default_piece:
                shape: oval
                look: rough
                length:
                - 6
                - 10
                width:
                - 4
                - 7
              table_size:
                width: 72
                depth: 48
                deployment_depth: 12
              night_sight:
                sight_dice: 2d6
                times: 3
              hex_games:
                night_detect: 1
                cover: 1
                difficult_cost: 1
                vehicles:
                - grav
                - hover
                infantry:
                - jump-infantry
                - armored-infantry
                - militia
                unsuited:
                - militia
                effect_rolls: 2
                no_fire:
                - shaken
                - stunned
                no_move:
                - stunned
                disarming:
                - weapon-destroyed
                large_blasts:
                - large blast
                predator_strength: 5
                cities:
                - city
                settled:
                - inhabited
                - ancient-ruins
                - ancient-battlefield
      operationId: create_planet_table
      security:
      - bearer: []
    get:
      summary: List planet tables
      tags:
      - documents
      parameters:
      - in: query
        name: limit
        description: How many items at most.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 200
        required: false
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DocumentSummaryPage'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: list_planet_tables
      security:
      - {}
      - bearer: []
  /v1/planet-tables/{id}:
    put:
      summary: Store a new revision of a planet table
      tags:
      - documents
      parameters:
      - in: header
        name: If-Match
        description: Refuse with 412 unless this is the current ETag.
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StoredPlanetTable'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/NotNow'
        '412':
          $ref: '#/components/responses/Stale'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PlanetTable'
            example:
              name: Standard planets
              description: The Goatronium campaign's planet table, with its hazards for tabletop battles.
              endowment_dice: 2d6
              types:
              - id: lifeless-rock
                roll_from: 1
                roll_to: 15
                endowment_offset: -6
                chart: D
                scenery:
                  features:
                  - craters
                  - hills
                  - rocky ground
                  coverage_percent: 20
                characteristics:
                - one_of:
                  - airless
                  percent: 50
                - one_of:
                  - low-g
                  - high-g
                  percent: 50
                - one_of:
                  - active-tectonics
                  percent: 25
                - one_of:
                  - meteors
                  percent: 15
                - one_of:
                  - mineral-rich
                  percent: 20
                - one_of:
                  - strange-radiation
                  percent: 15
                predator_placement:
                  where: edge
              - id: jungle
                roll_from: 16
                roll_to: 40
                endowment_offset: -4
                chart: T
                scenery:
                  features:
                  - dense woods
                  - marshes
                  - low hills
                  - rivers
                  coverage_percent: 33
                characteristics:
                - one_of:
                  - active-tectonics
                  percent: 10
                - one_of:
                  - predators
                  percent: 15
                - one_of:
                  - rainforest
                  percent: 20
                - one_of:
                  - ancient-ruins
                  - inhabited
                  percent: 20
                - one_of:
                  - mineral-rich
                  percent: 20
                - one_of:
                  - strange-radiation
                  percent: 10
                - one_of:
                  - biohazard
                  percent: 10
                predator_placement:
                  where: edge
              - id: temperate
                roll_from: 41
                roll_to: 55
                endowment_offset: -5
                chart: T
                scenery:
                  features:
                  - low hills
                  - high hills
                  - bushes
                  - rivers
                  - light woods
                  coverage_percent: 25
                characteristics:
                - one_of:
                  - active-tectonics
                  percent: 10
                - one_of:
                  - ancient-ruins
                  - ancient-battlefield
                  - inhabited
                  percent: 30
                - one_of:
                  - mineral-rich
                  percent: 10
                - one_of:
                  - strange-radiation
                  percent: 10
                - one_of:
                  - biohazard
                  percent: 10
                predator_placement:
                  where: edge
              - id: swamp
                roll_from: 56
                roll_to: 70
                endowment_offset: -6
                chart: T
                chart_with:
                - trait: misty
                  chart: H
                scenery:
                  features:
                  - rivers
                  - marshes
                  coverage_percent: 33
                characteristics:
                - one_of:
                  - predators
                  percent: 15
                - one_of:
                  - misty
                  percent: 25
                - one_of:
                  - ancient-ruins
                  - inhabited
                  percent: 10
                - one_of:
                  - mineral-rich
                  percent: 10
                - one_of:
                  - strange-radiation
                  percent: 10
                - one_of:
                  - biohazard
                  percent: 10
                predator_placement:
                  where: terrain
                  features:
                  - marshes
              - id: desert
                roll_from: 71
                roll_to: 80
                endowment_offset: -5
                chart: D
                scenery:
                  features:
                  - low dunes
                  - low hills
                  - soft sand
                  - oasis
                  coverage_percent: 20
                characteristics:
                - one_of:
                  - predators
                  percent: 15
                - one_of:
                  - sandstorms
                  percent: 50
                - one_of:
                  - ancient-ruins
                  - inhabited
                  percent: 10
                - one_of:
                  - mineral-rich
                  percent: 20
                - one_of:
                  - strange-radiation
                  percent: 10
                predator_placement:
                  where: scatter
                  scatter_dice: 3d6
              - id: ice
                roll_from: 81
                roll_to: 90
                endowment_offset: -5
                chart: F
                scenery:
                  features:
                  - low hills
                  - high hills
                  - glaciers
                  - crevices
                  - rocky outcroppings
                  - icy lakes
                  coverage_percent: 25
                characteristics:
                - one_of:
                  - predators
                  percent: 10
                - one_of:
                  - blizzards
                  percent: 20
                - one_of:
                  - mineral-rich
                  percent: 10
                - one_of:
                  - really-cold
                  percent: 30
                predator_placement:
                  where: scatter
                  scatter_dice: 3d6
              - id: volcano
                roll_from: 91
                roll_to: 100
                endowment_offset: -5
                chart: M
                scenery:
                  features:
                  - lava pools
                  - crevices
                  - geysers
                  - rocky ground
                  - low hills
                  - high hills
                  coverage_percent: 25
                characteristics:
                - one_of:
                  - active-tectonics
                  percent: 100
                - one_of:
                  - mineral-rich
                  percent: 20
                - one_of:
                  - ancient-ruins
                  percent: 10
                - one_of:
                  - strange-radiation
                  percent: 15
                predator_placement:
                  where: edge
              traits:
              - id: airless
                name: Airless
                effect: There is nothing to breathe. Troops need full suits or cybernetic bodies and vehicles
                  must be enclosed; bunkers are safe. Each unsaved wound counts as two.
                hazards:
                - kind: exposure
                  admits:
                  - suited
                  - cybernetic
                  - enclosed
                  - bunker
                  exempt_factions: []
                  wound_multiplier: 2
              - id: low-g
                name: Low G
                effect: Infantry go 1 inch farther when they move, run or assault.
                endowment_modifier: -2
                hazards:
                - kind: gravity
                  move_modifier: 1
                  unit_kinds:
                  - infantry
              - id: high-g
                name: High G
                effect: Infantry lose 1 inch when they move, run or assault.
                endowment_modifier: 2
                hazards:
                - kind: gravity
                  move_modifier: -1
                  unit_kinds:
                  - infantry
              - id: active-tectonics
                name: Active Tectonics
                effect: Set out d6-1 geysers between the deployment zones. On 1-2 each turn the ground
                  stirs, and either tremors make all terrain difficult or geysers erupt.
                hazards:
                - kind: tectonics
                  die: 6
                  up_to: 2
                  geyser_dice: 1d6
                  geyser_modifier: -1
                  result_die: 6
                  results:
                  - up_to: 1
                  - up_to: 4
                    attack:
                      strength: 4
                      ap: 6
                      template: small blast
                    geyser_dice: 1d3
                  - up_to: 5
                    attack:
                      strength: 4
                      ap: 5
                      template: large blast
                  - attack:
                      strength: 4
                      template: template
                      ignores_cover: true
              - id: meteors
                name: Meteors
                effect: Once in a battle, a 1 on the turn's d6 brings down d6 meteors at random spots,
                  each an S6 AP3 small blast.
                hazards:
                - kind: meteors
                  die: 6
                  up_to: 1
                  meteor_dice: 1d6
                  attack:
                    strength: 6
                    ap: 3
                    template: small blast
                  most_showers: 1
              - id: mineral-rich
                name: Mineral Rich
                effect: Rich deposits raise the yield by 5 tons.
                endowment_modifier: 5
              - id: strange-radiation
                name: Strange Radiation
                effect: Every turn, each vehicle that is not organic malfunctions on a 1, as if it had
                  taken a glancing hit.
                endowment_modifier: 5
                hazards:
                - kind: radiation
                  die: 6
                  up_to: 1
                  damage_dice: 1d6
                  damage_modifier: -2
                  open_topped_modifier: 1
                  results:
                  - up_to: 1
                    result: shaken
                  - up_to: 2
                    result: stunned
                  - up_to: 3
                    result: weapon-destroyed
                  - up_to: 4
                    result: immobilized
                    immobilizes: true
                  - result: wrecked
                    destroys: true
                  organic_factions:
                  - tyranids
              - id: predators
                name: Predators
                effect: A 1 on each turn's d6 lets a random player place a beast (WS4 S5 I3 A2 W2, 5+
                  save). It wanders d6 inches before each player's turn, and assaults any unit within
                  6 inches.
                hazards:
                - kind: predators
                  die: 6
                  up_to: 1
                  wander_dice: 1d6
                  assault_range: 6
                  profile:
                    ws: 4
                    s: 5
                    i: 3
                    a: 2
                    w: 2
                    save: 5
                  note: The rules give it no Toughness, so agree on one.
              - id: rainforest
                name: Rainforest
                effect: A 1 on each turn's d6 starts the rain, or stops it. Rain slows everything by 1
                  inch and brings night sight, though a target beyond it can still be shot at, with a
                  4+ cover save.
                hazards:
                - kind: rain
                  conditions:
                    night: true
                    cover_save: 4
                    move_modifier: -1
                  die: 6
                  up_to: 1
                  stops_up_to: 1
              - id: ancient-ruins
                name: Ancient Ruins
                effect: A lost people left ruins and scrap among the scenery.
                endowment_modifier: 3
                stargate_possible: true
                features:
                - ruins
                - scrap
              - id: ancient-battlefield
                name: Ancient Battlefield
                effect: An old war left bunkers whole and broken, razor wire, shell craters, wrecks and
                  marked minefields. Keep intact bunkers and minefields out of the deployment zones.
                stargate_possible: true
                features:
                - intact bunkers
                - minefields
                - destroyed bunkers
                - razor wire
                - shell craters
                - wrecks
              - id: inhabited
                name: Inhabited
                effect: Settlers add roads, buildings, bridges, scrap and ruins to the scenery.
                endowment_modifier: 3
                features:
                - roads
                - buildings
                - bridges
                - scrap
                - ruins
              - id: biohazard
                name: Biohazard
                effect: The air carries infection. Troops need full suits and vehicles must be enclosed;
                  bunkers are safe. Each unsaved wound counts as two. Orks, Tyranids and Necrons ignore
                  all this.
                hazards:
                - kind: exposure
                  admits:
                  - suited
                  - enclosed
                  - bunker
                  exempt_factions:
                  - orks
                  - tyranids
                  - necrons
                  wound_multiplier: 2
              - id: misty
                name: Misty
                effect: The haze never lifts. Night sight applies, though a target beyond it can still
                  be shot at, with a 4+ cover save.
                hazards:
                - kind: mist
                  conditions:
                    night: true
                    cover_save: 4
              - id: sandstorms
                name: Sandstorms
                effect: A 1 on each turn's d6 warns of a sandstorm, which fills the following turn with
                  difficult terrain and night sight.
                hazards:
                - kind: storm
                  conditions:
                    difficult_terrain: true
                    night: true
                  die: 6
                  up_to: 1
                  name: sandstorm
              - id: blizzards
                name: Blizzards
                effect: A 1 on each turn's d6 warns of a blizzard, which fills the following turn with
                  difficult terrain and night sight.
                hazards:
                - kind: storm
                  conditions:
                    difficult_terrain: true
                    night: true
                  die: 6
                  up_to: 1
                  name: blizzard
              - id: really-cold
                name: Really Cold
                effect: A vehicle that stood still last turn stalls on a 1, and stays where it is this
                  turn.
                hazards:
                - kind: cold
                  die: 6
                  up_to: 1
              colonized_as: inhabited
              syllables:
              - - Ald
                - Bel
                - Cor
                - Dar
                - Esk
                - Fen
                - Gal
                - Hal
                - Ith
                - Jor
                - Kal
                - Lor
                - Mal
                - Nov
                - Or
                - Pell
                - Quor
                - Rav
                - Sar
                - Tal
                - Ul
                - Vor
                - Wyr
                - Xan
                - Yar
                - Zeph
                - Brenn
                - Cal
                - Drom
                - Thess
              - - ''
                - ''
                - ''
                - ad
                - ar
                - av
                - en
                - er
                - il
                - im
                - 'on'
                - or
                - um
              - - a
                - ax
                - ea
                - eth
                - ia
                - ion
                - is
                - oth
                - 'on'
                - us
                - une
                - yx
              - - ''
                - ''
                - ''
                - ''
                - ''
                - ''
                - ''
                - ''
                - ' Prime'
                - ' II'
                - ' III'
                - ' IV'
                - ' V'
                - ' VI'
                - ' VII'
                - ' IX'
                - ' Major'
                - ' Minor'
              pieces:
              - shape: oval
                look: rough
                length:
                - 4
                - 8
                width:
                - 4
                - 7
                feature: craters
                name: crater
              - shape: oval
                look: hill
                length:
                - 8
                - 14
                width:
                - 6
                - 9
                feature: hills
                name: hill
              - shape: oval
                look: hill
                length:
                - 8
                - 14
                width:
                - 6
                - 9
                feature: low hills
                name: low hill
              - shape: oval
                look: hill
                length:
                - 8
                - 12
                width:
                - 6
                - 8
                feature: high hills
                name: high hill
              - shape: oval
                look: rough
                length:
                - 6
                - 11
                width:
                - 4
                - 7
                feature: rocky ground
                name: rocky ground
              - shape: oval
                look: rough
                length:
                - 5
                - 8
                width:
                - 4
                - 6
                feature: rocky outcroppings
                name: rocky outcrop
              - shape: oval
                look: woods
                length:
                - 9
                - 14
                width:
                - 7
                - 10
                feature: dense woods
                name: dense woods
              - shape: oval
                look: woods
                length:
                - 8
                - 12
                width:
                - 6
                - 8
                feature: light woods
                name: light woods
              - shape: oval
                look: woods
                length:
                - 5
                - 7
                width:
                - 3
                - 5
                feature: bushes
                name: bushes
              - shape: oval
                look: marsh
                length:
                - 9
                - 15
                width:
                - 7
                - 10
                feature: marshes
                name: marsh
              - shape: oval
                look: water
                length:
                - 6
                - 10
                width:
                - 3
                - 4
                feature: rivers
                name: river
                crosses_table: true
              - shape: oval
                look: hill
                length:
                - 10
                - 16
                width:
                - 4
                - 6
                feature: low dunes
                name: low dune
              - shape: oval
                look: sand
                length:
                - 8
                - 12
                width:
                - 6
                - 8
                feature: soft sand
                name: soft sand
              - shape: oval
                look: water
                length:
                - 6
                - 9
                width:
                - 5
                - 7
                feature: oasis
                name: oasis
                single: true
              - shape: rectangle
                look: ice
                length:
                - 10
                - 15
                width:
                - 5
                - 8
                feature: glaciers
                name: glacier
              - shape: rectangle
                look: chasm
                length:
                - 8
                - 14
                width:
                - 2
                - 2
                feature: crevices
                name: crevice
              - shape: oval
                look: water
                length:
                - 8
                - 12
                width:
                - 6
                - 8
                feature: icy lakes
                name: icy lake
              - shape: oval
                look: lava
                length:
                - 6
                - 11
                width:
                - 5
                - 8
                feature: lava pools
                name: lava pool
              - shape: oval
                look: sand
                length:
                - 5
                - 7
                width:
                - 4
                - 5
                outside_deployment: true
                feature: geysers
                name: geyser field
              - shape: rectangle
                look: built
                length:
                - 6
                - 9
                width:
                - 4
                - 6
                feature: ruins
                name: ruin
              - shape: oval
                look: rough
                length:
                - 4
                - 6
                width:
                - 3
                - 4
                feature: scrap
                name: scrap
              - shape: rectangle
                look: built
                length:
                - 5
                - 6
                width:
                - 4
                - 4
                outside_deployment: true
                feature: intact bunkers
                name: intact bunker
              - shape: rectangle
                look: built
                length:
                - 5
                - 6
                width:
                - 4
                - 4
                feature: destroyed bunkers
                name: destroyed bunker
              - shape: rectangle
                look: danger
                length:
                - 6
                - 10
                width:
                - 2
                - 2
                feature: razor wire
                name: razor wire
              - shape: oval
                look: rough
                length:
                - 4
                - 5
                width:
                - 4
                - 5
                feature: shell craters
                name: shell crater
              - shape: rectangle
                look: built
                length:
                - 5
                - 6
                width:
                - 3
                - 4
                feature: wrecks
                name: wreck
              - shape: rectangle
                look: danger
                length:
                - 6
                - 8
                width:
                - 4
                - 5
                outside_deployment: true
                feature: minefields
                name: minefield
              - shape: oval
                look: road
                length:
                - 6
                - 10
                width:
                - 3
                - 3
                feature: roads
                name: road
                crosses_table: true
              - shape: rectangle
                look: built
                length:
                - 5
                - 8
                width:
                - 4
                - 6
                feature: buildings
                name: building
              - shape: rectangle
                look: road
                length:
                - 6
                - 10
                width:
                - 3
                - 4
                feature: bridges
                name: bridge
                spans:
                - rivers
                - crevices
              default_piece:
                shape: oval
                look: rough
                length:
                - 6
                - 10
                width:
                - 4
                - 7
              table_size:
                width: 72
                depth: 48
                deployment_depth: 12
              night_sight:
                sight_dice: 2d6
                times: 3
              hex_games:
                night_detect: 1
                cover: 1
                difficult_cost: 1
                vehicles:
                - grav
                - hover
                infantry:
                - jump-infantry
                - armored-infantry
                - militia
                unsuited:
                - militia
                effect_rolls: 2
                no_fire:
                - shaken
                - stunned
                no_move:
                - stunned
                disarming:
                - weapon-destroyed
                large_blasts:
                - large blast
                predator_strength: 5
                cities:
                - city
                settled:
                - inhabited
                - ancient-ruins
                - ancient-battlefield
      operationId: replace_planet_table
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
    delete:
      summary: Delete a planet table that no other document names; games keep theirs
      tags:
      - documents
      parameters:
      - in: header
        name: If-Match
        description: Refuse with 412 unless this is the current ETag.
        schema:
          type: string
      responses:
        '204':
          description: No Content
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/NotNow'
        '412':
          $ref: '#/components/responses/Stale'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: delete_planet_table
      security:
      - bearer: []
    get:
      summary: Fetch a planet table, by `id` or `id@revision`
      tags:
      - documents
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StoredPlanetTable'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: get_planet_table
      security:
      - {}
      - bearer: []
  /v1/planets/roll:
    post:
      summary: Roll planets
      description: Nothing is stored. A planet's own `seed` rolls it again, given the same `type` and
        `table`.
      tags:
      - planets
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlanetRoll'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PlanetRollRequest'
            example:
              seed: ganymede
              count: 2
      operationId: roll_planets
      security:
      - {}
      - bearer: []
  /v1/planets:
    post:
      summary: Store a planet
      tags:
      - planets
      parameters:
      - in: header
        name: Idempotency-Key
        description: Makes the request safe to send again, for 7 days.
        schema:
          type: string
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StoredPlanet'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/NotNow'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PlanetRequest'
            example:
              name: Mire
              type: swamp
              traits:
              - misty
              - predators
      operationId: create_planet
      security:
      - bearer: []
    get:
      summary: List planets
      tags:
      - planets
      parameters:
      - in: query
        name: limit
        description: How many items at most.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 200
        required: false
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/DocumentSummaryPage'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: list_planets
      security:
      - {}
      - bearer: []
  /v1/planets/{id}:
    put:
      summary: Store a new revision of a planet
      tags:
      - planets
      parameters:
      - in: header
        name: If-Match
        description: Refuse with 412 unless this is the current ETag.
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StoredPlanet'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/NotNow'
        '412':
          $ref: '#/components/responses/Stale'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PlanetRequest'
            example:
              name: Mire
              type: swamp
              traits:
              - misty
              - predators
      operationId: replace_planet
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
    delete:
      summary: Delete a planet that no other document names; games keep theirs
      tags:
      - planets
      parameters:
      - in: header
        name: If-Match
        description: Refuse with 412 unless this is the current ETag.
        schema:
          type: string
      responses:
        '204':
          description: No Content
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/NotNow'
        '412':
          $ref: '#/components/responses/Stale'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: delete_planet
      security:
      - bearer: []
    get:
      summary: Fetch a planet, by `id` or `id@revision`
      tags:
      - planets
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/StoredPlanet'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: get_planet
      security:
      - {}
      - bearer: []
  /v1/maps/import:
    post:
      requestBody:
        required: true
        content:
          text/plain:
            schema:
              type: string
              format: binary
            example: 'yellow,green

              blue,brown

              '
          application/octet-stream:
            schema:
              type: string
              format: binary
          multipart/form-data:
            schema:
              type: object
              properties:
                file:
                  type: string
                  format: binary
              required:
              - file
      responses:
        '200':
          description: A dry run.
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/MapFileSurvey'
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ImportedMap'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/NotNow'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      summary: Store a map from a map editor, a spreadsheet or JSON
      description: 'Reads Tiled, Worldographer, Text Mapper, MegaMek and Wesnoth maps, .xlsx, .ods and
        CSV. Send

        the file as the body, under any Content-Type, or as the multipart part `file`. Further parts

        may stand for the query parameters, which suits a long legend.'
      tags:
      - map-import
      parameters:
      - in: query
        name: format
        description: Detected if left out. `csv`, `xlsx` and `ods` are a `grid` or a `list`; `tiled` is
          `tmx` or `tmj`.
        schema:
          type: string
          enum:
          - csv
          - grid
          - json
          - list
          - megamek
          - ods
          - textmapper
          - tiled
          - tmj
          - tmx
          - wesnoth
          - worldographer
          - xlsx
        required: false
      - in: query
        name: layout
        description: 'Default: the file''s own, or `odd-r` with a warning. A list numbered as 0101 needs
          it.'
        schema:
          type: string
          enum:
          - odd-r
          - even-r
          - odd-q
          - even-q
        required: false
      - in: query
        name: range
        description: The cells of a spreadsheet to read. Its rows are the lines of a text.
        schema:
          type: string
          minLength: 1
          maxLength: 30
          examples:
          - B3:Z40
        required: false
      - in: query
        name: layer
        description: 'A Tiled layer or group by name, path or id; repeat it for several. Default: those
          shown. For a workbook, one sheet by name. Default: the first.'
        schema:
          type: array
          minItems: 0
          maxItems: 100
          items:
            type: string
            minLength: 1
            maxLength: 1000
        required: false
        explode: true
        style: form
      - in: query
        name: legend
        description: A JSON object from a word, gid or tile class to terrain. `"*"` is all others.
        schema:
          type: string
          examples:
          - '{"1": "green", "*": "yellow"}'
        required: false
      - in: query
        name: elevation_per_level
        description: Divides the file's heights, which are then rounded to levels. Worldographer's need
          it.
        schema:
          type: number
          minimum: 0.001
          maximum: 1000000.0
        required: false
      - in: query
        name: name
        schema:
          type: string
          minLength: 1
          maxLength: 100
        required: false
      - in: query
        name: dry_run
        description: Store nothing, and answer 200 with what the file holds.
        schema:
          type: boolean
        required: false
      - in: header
        name: Idempotency-Key
        description: Makes the request safe to send again, for 7 days.
        schema:
          type: string
      operationId: import_map
      security:
      - bearer: []
  /v1/maps/generate:
    post:
      summary: Generate a map
      description: 'Seas, ranges and forests, with red-brown lines and a few cities. Nothing is stored:
        send the

        answer as it is to `POST /v1/maps`, or as the `map` of a calculation.'
      tags:
      - map-generation
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GeneratedMap'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GenerateMapRequest'
            example:
              seed: ganymede
              width: 24
              height: 12
              planet_type: ice
      operationId: generate_map
      security:
      - {}
      - bearer: []
  /v1/maps/compose:
    post:
      summary: Lay tiles edge to edge
      description: 'Give `tiles`, or have the six built-in ones dealt. They are 12 x 8, and match in any
        order,

        either way up. Nothing is stored: send the answer as it is to `POST /v1/maps`, or as a `map`.'
      tags:
      - map-generation
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ComposedMap'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ComposeMapRequest'
            example:
              tiles:
              - - map: tile-1
                - map: tile-4
                  turned: true
      operationId: compose_map
      security:
      - {}
      - bearer: []
  /v1/maps/{id}/image.png:
    get:
      responses:
        '200':
          description: The picture.
          content:
            image/png:
              schema:
                type: string
                format: binary
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      summary: Draw a map as PNG
      description: The legend says what each color means under the chart. Write hexes as `3,5`.
      tags:
      - pictures
      parameters:
      - in: query
        name: width
        description: In pixels. By default it suits the picture.
        schema:
          type: integer
          minimum: 320
          maximum: 2400
        required: false
      - in: query
        name: chart
        description: 'A chart''s id. Default: `T`, or none if `T` does not know the map''s terrain.'
        schema:
          type: string
          minLength: 1
          maxLength: 100
          examples:
          - F
        required: false
      - in: query
        name: from
        description: With `ew`, hatches the hexes that this one cannot see.
        schema:
          type: string
          examples:
          - 3,5
        required: false
      - in: query
        name: ew
        description: The EW of a unit at `from`.
        schema:
          type: integer
          minimum: 0
          maximum: 99
          examples:
          - 4
        required: false
      - in: query
        name: to
        description: Draws the line from `from` to this hex; over hills, from the side too.
        schema:
          type: string
          examples:
          - 9,9
        required: false
      - in: query
        name: height
        description: Of the unit at `from`.
        schema:
          type: integer
          default: 1
          minimum: 1
          maximum: 99
        required: false
      - in: query
        name: target_height
        description: Of a unit that it looks for.
        schema:
          type: integer
          default: 1
          minimum: 1
          maximum: 99
        required: false
      - in: query
        name: hexside
        description: Whom a line along hexsides favors.
        schema:
          type: string
          default: defender
          enum:
          - defender
          - attacker
        required: false
      operationId: draw_map_png
      security:
      - {}
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
  /v1/maps/{id}/image.svg:
    get:
      responses:
        '200':
          description: The picture.
          content:
            image/svg+xml:
              schema:
                type: string
                format: binary
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      summary: Draw a map as SVG
      description: The legend says what each color means under the chart. Write hexes as `3,5`.
      tags:
      - pictures
      parameters:
      - in: query
        name: width
        description: In pixels. By default it suits the picture.
        schema:
          type: integer
          minimum: 320
          maximum: 2400
        required: false
      - in: query
        name: chart
        description: 'A chart''s id. Default: `T`, or none if `T` does not know the map''s terrain.'
        schema:
          type: string
          minLength: 1
          maxLength: 100
          examples:
          - F
        required: false
      - in: query
        name: from
        description: With `ew`, hatches the hexes that this one cannot see.
        schema:
          type: string
          examples:
          - 3,5
        required: false
      - in: query
        name: ew
        description: The EW of a unit at `from`.
        schema:
          type: integer
          minimum: 0
          maximum: 99
          examples:
          - 4
        required: false
      - in: query
        name: to
        description: Draws the line from `from` to this hex; over hills, from the side too.
        schema:
          type: string
          examples:
          - 9,9
        required: false
      - in: query
        name: height
        description: Of the unit at `from`.
        schema:
          type: integer
          default: 1
          minimum: 1
          maximum: 99
        required: false
      - in: query
        name: target_height
        description: Of a unit that it looks for.
        schema:
          type: integer
          default: 1
          minimum: 1
          maximum: 99
        required: false
      - in: query
        name: hexside
        description: Whom a line along hexsides favors.
        schema:
          type: string
          default: defender
          enum:
          - defender
          - attacker
        required: false
      operationId: draw_map_svg
      security:
      - {}
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
  /v1/looks:
    post:
      summary: Learn how pictures draw each terrain key of a chart
      tags:
      - pictures
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Looks'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/LooksRequest'
            example:
              chart: T
      operationId: terrain_looks
      security:
      - {}
      - bearer: []
  /v1/games:
    post:
      summary: Start a game
      tags:
      - games
      parameters:
      - in: header
        name: Idempotency-Key
        description: Makes the request safe to send again, for 7 days.
        schema:
          type: string
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewGame'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/NotNow'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GameSetup'
            example:
              map: demo
              chart: F
              sides:
              - id: red
              - id: blue
              units:
              - id: r1
                side: red
                type: zeta5
                hex: 2,8
              - id: b1
                side: blue
                type: nu3
                hex: 33,8
      operationId: create_game
      security:
      - bearer: []
    get:
      summary: List your games, newest first
      tags:
      - games
      parameters:
      - in: query
        name: limit
        description: How many items at most.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 200
        required: false
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: external_id
        schema:
          type: string
          minLength: 1
          maxLength: 100
        required: false
      - in: query
        name: status
        description: '`open` is any but `finished`.'
        schema:
          type: string
          enum:
          - deploying
          - playing
          - finished
          - open
        required: false
      - in: query
        name: player
        description: Only this player's, as it sees them. A player's token lists its own.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: campaign
        description: 'Only this campaign''s fights. Default for a campaign''s token: its own.'
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: ladder
        description: Only this ladder's.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LogSummaryPage'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: list_games
      security:
      - bearer: []
  /v1/games/{id}:
    get:
      summary: See a game as this caller knows it
      tags:
      - games
      parameters:
      - in: query
        name: fog
        description: After the end, `off` tells all, numbered as for the referee.
        schema:
          type: string
          enum:
          - 'on'
          - 'off'
        required: false
      - in: query
        name: at
        description: As it was after the command of this `seq`.
        schema:
          type: integer
          minimum: 1
          maximum: 2147483647
        required: false
      - in: query
        name: side
        description: The referee, or the owning key, acts or looks as this side.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: player
        description: Or as the side of this player.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: role
        description: Or in this role. Anyone may look as a `spectator`. Where players are seated, a key
          must give one of these three.
        schema:
          type: string
          enum:
          - spectator
          - referee
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Game'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: get_game
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
    delete:
      summary: Delete a game; only its key may
      tags:
      - games
      parameters: []
      responses:
        '204':
          description: No Content
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: delete_game
      security:
      - bearer: []
  /v1/games/{id}/commands:
    post:
      summary: Give a command
      tags:
      - games
      parameters:
      - in: query
        name: side
        description: The referee, or the owning key, acts or looks as this side.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: player
        description: Or as the side of this player.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: role
        description: Or in this role. Anyone may look as a `spectator`. Where players are seated, a key
          must give one of these three.
        schema:
          type: string
          enum:
          - spectator
          - referee
        required: false
      - in: header
        name: Idempotency-Key
        description: Makes the request safe to send again, for 7 days.
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GameReceipt'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/NotNow'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/GameCommand'
            example:
              type: move
              unit: r1
              to: 3,8
      operationId: send_game_command
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
  /v1/games/{id}/events:
    get:
      summary: Read, or wait for, the events that this caller can see
      tags:
      - games
      parameters:
      - in: query
        name: fog
        description: After the end, `off` tells all, numbered as for the referee.
        schema:
          type: string
          enum:
          - 'on'
          - 'off'
        required: false
      - in: query
        name: wait
        description: Hold the request this many seconds for news.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 25
        required: false
      - in: query
        name: limit
        description: How many at most.
        schema:
          type: integer
          default: 200
          minimum: 1
          maximum: 200
        required: false
      - in: query
        name: side
        description: The referee, or the owning key, acts or looks as this side.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: player
        description: Or as the side of this player.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: role
        description: Or in this role. Anyone may look as a `spectator`. Where players are seated, a key
          must give one of these three.
        schema:
          type: string
          enum:
          - spectator
          - referee
        required: false
      - in: query
        name: after
        description: The last `seq` that you have.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GameEvents'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: get_game_events
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
  /v1/games/{id}/documents:
    get:
      summary: Fetch the documents that a game began with
      tags:
      - games
      parameters:
      - in: query
        name: side
        description: The referee, or the owning key, acts or looks as this side.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: player
        description: Or as the side of this player.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: role
        description: Or in this role. Anyone may look as a `spectator`. Where players are seated, a key
          must give one of these three.
        schema:
          type: string
          enum:
          - spectator
          - referee
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GameDocuments'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: get_game_documents
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
  /v1/games/{id}/tokens:
    post:
      summary: Replace a token; the old one stops at once
      tags:
      - games
      parameters:
      - in: header
        name: Idempotency-Key
        description: Makes the request safe to send again, for 7 days.
        schema:
          type: string
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReplacedToken'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/NotNow'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TokenRequest'
            example:
              side: red
      operationId: replace_game_token
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
  /v1/games/{id}/export:
    get:
      summary: Export a whole game
      tags:
      - games
      parameters:
      - in: query
        name: side
        description: The referee, or the owning key, acts or looks as this side.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: player
        description: Or as the side of this player.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: role
        description: Or in this role. Anyone may look as a `spectator`. Where players are seated, a key
          must give one of these three.
        schema:
          type: string
          enum:
          - spectator
          - referee
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Export'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: export_game
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
  /v1/games/import:
    post:
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Export'
          application/gzip:
            schema:
              type: string
              format: binary
      summary: Go on with an exported game
      tags:
      - games
      parameters:
      - in: header
        name: Idempotency-Key
        description: Makes the request safe to send again, for 7 days.
        schema:
          type: string
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewGame'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/NotNow'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: import_game
      security:
      - bearer: []
  /v1/games/{id}/image.png:
    get:
      responses:
        '200':
          description: The picture.
          content:
            image/png:
              schema:
                type: string
                format: binary
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      summary: Draw a game as PNG
      description: This caller's view. A side's picture darkens what none of its units detects.
      tags:
      - games
      parameters:
      - in: query
        name: fog
        description: After the end, `off` tells all, numbered as for the referee.
        schema:
          type: string
          enum:
          - 'on'
          - 'off'
        required: false
      - in: query
        name: at
        description: As it was after the command of this `seq`.
        schema:
          type: integer
          minimum: 1
          maximum: 2147483647
        required: false
      - in: query
        name: width
        description: In pixels. By default it suits the picture.
        schema:
          type: integer
          minimum: 320
          maximum: 2400
        required: false
      - in: query
        name: side
        description: The referee, or the owning key, acts or looks as this side.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: player
        description: Or as the side of this player.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: role
        description: Or in this role. Anyone may look as a `spectator`. Where players are seated, a key
          must give one of these three.
        schema:
          type: string
          enum:
          - spectator
          - referee
        required: false
      operationId: draw_game_png
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
  /v1/games/{id}/image.svg:
    get:
      responses:
        '200':
          description: The picture.
          content:
            image/svg+xml:
              schema:
                type: string
                format: binary
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      summary: Draw a game as SVG
      description: This caller's view. A side's picture darkens what none of its units detects.
      tags:
      - games
      parameters:
      - in: query
        name: fog
        description: After the end, `off` tells all, numbered as for the referee.
        schema:
          type: string
          enum:
          - 'on'
          - 'off'
        required: false
      - in: query
        name: at
        description: As it was after the command of this `seq`.
        schema:
          type: integer
          minimum: 1
          maximum: 2147483647
        required: false
      - in: query
        name: width
        description: In pixels. By default it suits the picture.
        schema:
          type: integer
          minimum: 320
          maximum: 2400
        required: false
      - in: query
        name: side
        description: The referee, or the owning key, acts or looks as this side.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: player
        description: Or as the side of this player.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: role
        description: Or in this role. Anyone may look as a `spectator`. Where players are seated, a key
          must give one of these three.
        schema:
          type: string
          enum:
          - spectator
          - referee
        required: false
      operationId: draw_game_svg
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
  /v1/games/{id}/options:
    get:
      summary: List the options of all your units, by id
      description: '`next` is null unless they come to more than 20,000 hexes.'
      tags:
      - games
      parameters:
      - in: query
        name: side
        description: The referee, or the owning key, acts or looks as this side.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: player
        description: Or as the side of this player.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: role
        description: Or in this role. Anyone may look as a `spectator`. Where players are seated, a key
          must give one of these three.
        schema:
          type: string
          enum:
          - spectator
          - referee
        required: false
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GameOptions'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: get_game_options
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
  /v1/games/{id}/units/{unit}/options:
    get:
      summary: List all that a unit may do now
      description: Reachable hexes with costs, and targets with odds, as the unit's side knows them.
      tags:
      - games
      parameters:
      - in: query
        name: side
        description: The referee, or the owning key, acts or looks as this side.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: player
        description: Or as the side of this player.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: role
        description: Or in this role. Anyone may look as a `spectator`. Where players are seated, a key
          must give one of these three.
        schema:
          type: string
          enum:
          - spectator
          - referee
        required: false
      - in: query
        name: from
        description: Give its `targets` as if it stood in this hex, and the `threats` to it there.
        schema:
          type: string
          examples:
          - 3,5
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/UnitOptions'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: get_unit_options
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
    - in: path
      name: unit
      schema:
        type: string
        minLength: 1
      required: true
  /v1/games/{id}/rematch:
    post:
      summary: Ask for a rematch, or accept it
      description: 'A game has one, which the first to ask makes. Its clock and its rating start once
        every person

        in it has asked, or the referee has.'
      tags:
      - games
      parameters:
      - in: query
        name: side
        description: The referee, or the owning key, acts or looks as this side.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: player
        description: Or as the side of this player.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: role
        description: Or in this role. Anyone may look as a `spectator`. Where players are seated, a key
          must give one of these three.
        schema:
          type: string
          enum:
          - spectator
          - referee
        required: false
      - in: header
        name: Idempotency-Key
        description: Makes the request safe to send again, for 7 days.
        schema:
          type: string
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Rematch'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/NotNow'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/RematchRequest'
            example:
              swap: true
      operationId: rematch_game
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
  /v1/games/{id}/advice:
    get:
      summary: Ask what the computer would do next, and why
      description: It knows only what your side knows. A referee is advised for the side that play waits
        for.
      tags:
      - games
      parameters:
      - in: query
        name: side
        description: The referee, or the owning key, acts or looks as this side.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: player
        description: Or as the side of this player.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: role
        description: Or in this role. Anyone may look as a `spectator`. Where players are seated, a key
          must give one of these three.
        schema:
          type: string
          enum:
          - spectator
          - referee
        required: false
      - in: query
        name: level
        description: A `commander` adds its plan.
        schema:
          type: string
          default: veteran
          enum:
          - recruit
          - veteran
          - commander
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Advice'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: get_game_advice
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
  /v1/games/{id}/visibility:
    get:
      summary: See which hexes a side watches, to shade its map
      tags:
      - games
      parameters:
      - in: query
        name: side
        description: The referee, or the owning key, acts or looks as this side.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: player
        description: Or as the side of this player.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: role
        description: Or in this role. Anyone may look as a `spectator`. Where players are seated, a key
          must give one of these three.
        schema:
          type: string
          enum:
          - spectator
          - referee
        required: false
      - in: query
        name: unit
        description: 'With `from`: only what this unit of yours would detect there. Never null.'
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: from
        description: Where that `unit` would stand.
        schema:
          type: string
          examples:
          - 3,5
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/GameVisibility'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: get_game_visibility
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
  /v1/scenarios:
    get:
      summary: List games that are ready to play
      description: Start one by its id, or post any item to /v1/games as it is. A read token gets only
        built-ins.
      tags:
      - games
      parameters:
      - in: query
        name: limit
        description: How many items at most.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 200
        required: false
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ScenarioPage'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: list_scenarios
      security:
      - {}
      - bearer: []
    post:
      summary: Store a scenario
      tags:
      - games
      parameters:
      - in: header
        name: Idempotency-Key
        description: Makes the request safe to send again, for 7 days.
        schema:
          type: string
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Scenario'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/NotNow'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewScenario'
            example:
              name: Crossroads
              description: Hold the town until help comes.
              map: demo
              chart: T
              turn_limit: 8
              holding: occupy
              objectives:
              - hex: 18,7
                name: Town
              sides:
              - id: red
              - id: blue
              units:
              - id: r1
                side: red
                type: zeta5
                hex: 2,8
              - id: b1
                side: blue
                type: m-mil
                hex: 18,7
              - id: b2
                side: blue
                type: nu3
                hex: 33,8
                arrives: 3
      operationId: create_scenario
      security:
      - bearer: []
  /v1/scenarios/{id}:
    get:
      summary: Fetch a game that is ready to play, by `id` or `id@revision`
      tags:
      - games
      parameters:
      - in: query
        name: inline
        description: Spell out the stored documents that it names, so that it works on any host.
        schema:
          type: boolean
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Scenario'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: get_scenario
      security:
      - {}
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
    put:
      summary: Store a new revision of a scenario
      tags:
      - games
      parameters:
      - in: header
        name: If-Match
        description: Refuse with 412 unless this is the current ETag.
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Scenario'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/NotNow'
        '412':
          $ref: '#/components/responses/Stale'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewScenario'
            example:
              name: Crossroads
              description: Hold the town until help comes.
              map: demo
              chart: T
              turn_limit: 8
              holding: occupy
              objectives:
              - hex: 18,7
                name: Town
              sides:
              - id: red
              - id: blue
              units:
              - id: r1
                side: red
                type: zeta5
                hex: 2,8
              - id: b1
                side: blue
                type: m-mil
                hex: 18,7
              - id: b2
                side: blue
                type: nu3
                hex: 33,8
                arrives: 3
      operationId: replace_scenario
      security:
      - bearer: []
    delete:
      summary: Delete a scenario that no other document names; games keep theirs
      tags:
      - games
      parameters:
      - in: header
        name: If-Match
        description: Refuse with 412 unless this is the current ETag.
        schema:
          type: string
      responses:
        '204':
          description: No Content
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/NotNow'
        '412':
          $ref: '#/components/responses/Stale'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: delete_scenario
      security:
      - bearer: []
  /v1/simulations:
    post:
      summary: Start a simulation
      description: Workers play it in the background. Ask for it again to see its progress and results.
      tags:
      - simulations
      parameters:
      - in: header
        name: Idempotency-Key
        description: Makes the request safe to send again, for 7 days.
        schema:
          type: string
      responses:
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Simulation'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/NotNow'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/NewSimulation'
            example:
              scenario: first-contact
              games: 20
              charts:
              - F
              - H
      operationId: create_simulation
      security:
      - bearer: []
    get:
      summary: List this key's simulations, newest first
      tags:
      - simulations
      parameters:
      - in: query
        name: limit
        description: How many items at most.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 200
        required: false
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/SimulationSummaryPage'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: list_simulations
      security:
      - bearer: []
  /v1/simulations/{id}:
    get:
      summary: See a simulation's progress, and its results so far
      tags:
      - simulations
      parameters:
      - in: query
        name: wait
        description: Hold the request this many seconds for its end.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 25
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Simulation'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: get_simulation
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
    delete:
      summary: Delete a simulation, and cancel what is left of it
      tags:
      - simulations
      parameters: []
      responses:
        '204':
          description: No Content
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: delete_simulation
      security:
      - bearer: []
  /v1/simulations/{id}/games/{n}/export:
    get:
      summary: Export one of a simulation's games
      description: '`n` runs from 1, through the first chart''s games and then the next''s.'
      tags:
      - simulations
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Export'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/NotNow'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: export_simulated_game
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
    - in: path
      name: n
      schema:
        type: string
        minLength: 1
      required: true
  /v1/simulations/{id}/image.png:
    get:
      responses:
        '200':
          description: The picture.
          content:
            image/png:
              schema:
                type: string
                format: binary
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      summary: Draw a simulation as PNG
      description: The worlds side by side, and where units died on each.
      tags:
      - simulations
      parameters:
      - in: query
        name: width
        description: In pixels. By default it suits the picture.
        schema:
          type: integer
          minimum: 320
          maximum: 2400
        required: false
      operationId: draw_simulation_png
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
  /v1/simulations/{id}/image.svg:
    get:
      responses:
        '200':
          description: The picture.
          content:
            image/svg+xml:
              schema:
                type: string
                format: binary
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      summary: Draw a simulation as SVG
      description: The worlds side by side, and where units died on each.
      tags:
      - simulations
      parameters:
      - in: query
        name: width
        description: In pixels. By default it suits the picture.
        schema:
          type: integer
          minimum: 320
          maximum: 2400
        required: false
      operationId: draw_simulation_svg
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
  /v1/battles:
    post:
      summary: Start a battle
      tags:
      - battles
      parameters:
      - in: header
        name: Idempotency-Key
        description: Makes the request safe to send again, for 7 days.
        schema:
          type: string
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewBattle'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/NotNow'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BattleSetup'
            example:
              planet:
                type: ice
                traits:
                - blizzards
                - really-cold
              sides:
              - id: red
              - id: blue
              units:
              - id: rhino
                side: red
                kind: vehicle
                enclosed: true
              - id: boyz
                side: blue
                kind: infantry
                faction: orks
      operationId: create_battle
      security:
      - bearer: []
    get:
      summary: List your battles, newest first
      tags:
      - battles
      parameters:
      - in: query
        name: limit
        description: How many items at most.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 200
        required: false
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: external_id
        schema:
          type: string
          minLength: 1
          maxLength: 100
        required: false
      - in: query
        name: status
        description: '`open` is any but `finished`.'
        schema:
          type: string
          enum:
          - deploying
          - playing
          - finished
          - open
        required: false
      - in: query
        name: player
        description: Only this player's, as it sees them. A player's token lists its own.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: campaign
        description: 'Only this campaign''s fights. Default for a campaign''s token: its own.'
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: ladder
        description: Only this ladder's.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LogSummaryPage'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: list_battles
      security:
      - bearer: []
  /v1/battles/{id}:
    get:
      summary: See a battle as this caller knows it
      tags:
      - battles
      parameters:
      - in: query
        name: side
        description: The referee, or the owning key, acts or looks as this side.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: player
        description: Or as the side of this player.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: role
        description: Or in this role. Anyone may look as a `spectator`. Where players are seated, a key
          must give one of these three.
        schema:
          type: string
          enum:
          - spectator
          - referee
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Battle'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: get_battle
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
    delete:
      summary: Delete a battle; only its key may
      tags:
      - battles
      parameters: []
      responses:
        '204':
          description: No Content
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: delete_battle
      security:
      - bearer: []
  /v1/battles/{id}/commands:
    post:
      summary: Give a command
      tags:
      - battles
      parameters:
      - in: query
        name: side
        description: The referee, or the owning key, acts or looks as this side.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: player
        description: Or as the side of this player.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: role
        description: Or in this role. Anyone may look as a `spectator`. Where players are seated, a key
          must give one of these three.
        schema:
          type: string
          enum:
          - spectator
          - referee
        required: false
      - in: header
        name: Idempotency-Key
        description: Makes the request safe to send again, for 7 days.
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BattleReceipt'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/NotNow'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/BattleCommand'
            example:
              type: start_turn
              moved:
              - rhino
      operationId: send_battle_command
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
  /v1/battles/{id}/events:
    get:
      summary: Read, or wait for, the events that this caller can see
      tags:
      - battles
      parameters:
      - in: query
        name: wait
        description: Hold the request this many seconds for news.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 25
        required: false
      - in: query
        name: limit
        description: How many at most.
        schema:
          type: integer
          default: 200
          minimum: 1
          maximum: 200
        required: false
      - in: query
        name: side
        description: The referee, or the owning key, acts or looks as this side.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: player
        description: Or as the side of this player.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: role
        description: Or in this role. Anyone may look as a `spectator`. Where players are seated, a key
          must give one of these three.
        schema:
          type: string
          enum:
          - spectator
          - referee
        required: false
      - in: query
        name: after
        description: The last `seq` that you have.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BattleEvents'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: get_battle_events
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
  /v1/battles/{id}/documents:
    get:
      summary: Fetch the documents that a battle began with
      tags:
      - battles
      parameters:
      - in: query
        name: side
        description: The referee, or the owning key, acts or looks as this side.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: player
        description: Or as the side of this player.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: role
        description: Or in this role. Anyone may look as a `spectator`. Where players are seated, a key
          must give one of these three.
        schema:
          type: string
          enum:
          - spectator
          - referee
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/BattleDocuments'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: get_battle_documents
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
  /v1/battles/{id}/tokens:
    post:
      summary: Replace a token; the old one stops at once
      tags:
      - battles
      parameters:
      - in: header
        name: Idempotency-Key
        description: Makes the request safe to send again, for 7 days.
        schema:
          type: string
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReplacedToken'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/NotNow'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TokenRequest'
            example:
              side: red
      operationId: replace_battle_token
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
  /v1/battles/{id}/export:
    get:
      summary: Export a whole battle
      tags:
      - battles
      parameters:
      - in: query
        name: side
        description: The referee, or the owning key, acts or looks as this side.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: player
        description: Or as the side of this player.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: role
        description: Or in this role. Anyone may look as a `spectator`. Where players are seated, a key
          must give one of these three.
        schema:
          type: string
          enum:
          - spectator
          - referee
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Export'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: export_battle
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
  /v1/battles/import:
    post:
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Export'
          application/gzip:
            schema:
              type: string
              format: binary
      summary: Go on with an exported battle
      tags:
      - battles
      parameters:
      - in: header
        name: Idempotency-Key
        description: Makes the request safe to send again, for 7 days.
        schema:
          type: string
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewBattle'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/NotNow'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: import_battle
      security:
      - bearer: []
  /v1/battles/{id}/image.png:
    get:
      responses:
        '200':
          description: The picture.
          content:
            image/png:
              schema:
                type: string
                format: binary
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      summary: Draw a battle as PNG
      description: The table to scale. Its key gives each piece's size and position in inches.
      tags:
      - battles
      parameters:
      - in: query
        name: width
        description: In pixels. By default it suits the picture.
        schema:
          type: integer
          minimum: 320
          maximum: 2400
        required: false
      - in: query
        name: side
        description: The referee, or the owning key, acts or looks as this side.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: player
        description: Or as the side of this player.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: role
        description: Or in this role. Anyone may look as a `spectator`. Where players are seated, a key
          must give one of these three.
        schema:
          type: string
          enum:
          - spectator
          - referee
        required: false
      operationId: draw_battle_png
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
  /v1/battles/{id}/image.svg:
    get:
      responses:
        '200':
          description: The picture.
          content:
            image/svg+xml:
              schema:
                type: string
                format: binary
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      summary: Draw a battle as SVG
      description: The table to scale. Its key gives each piece's size and position in inches.
      tags:
      - battles
      parameters:
      - in: query
        name: width
        description: In pixels. By default it suits the picture.
        schema:
          type: integer
          minimum: 320
          maximum: 2400
        required: false
      - in: query
        name: side
        description: The referee, or the owning key, acts or looks as this side.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: player
        description: Or as the side of this player.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: role
        description: Or in this role. Anyone may look as a `spectator`. Where players are seated, a key
          must give one of these three.
        schema:
          type: string
          enum:
          - spectator
          - referee
        required: false
      operationId: draw_battle_svg
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
  /v1/campaigns:
    post:
      summary: Start a campaign
      tags:
      - campaigns
      parameters:
      - in: header
        name: Idempotency-Key
        description: Makes the request safe to send again, for 7 days.
        schema:
          type: string
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewCampaign'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/NotNow'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CampaignSetup'
            example:
              name: The Rim
              factions:
              - id: red
              - id: blue
                balance: 10
      operationId: create_campaign
      security:
      - bearer: []
    get:
      summary: List your campaigns, newest first
      tags:
      - campaigns
      parameters:
      - in: query
        name: limit
        description: How many items at most.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 200
        required: false
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: external_id
        schema:
          type: string
          minLength: 1
          maxLength: 100
        required: false
      - in: query
        name: status
        description: '`open` is any but `finished`.'
        schema:
          type: string
          enum:
          - deploying
          - playing
          - finished
          - open
        required: false
      - in: query
        name: player
        description: Only this player's, as it sees them. A player's token lists its own.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LogSummaryPage'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: list_campaigns
      security:
      - bearer: []
  /v1/campaigns/{id}:
    get:
      summary: See a campaign as this caller knows it
      tags:
      - campaigns
      parameters:
      - in: query
        name: side
        description: The referee, or the owning key, acts or looks as this side.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: player
        description: Or as the side of this player.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: role
        description: Or in this role. Anyone may look as a `spectator`. Where players are seated, a key
          must give one of these three.
        schema:
          type: string
          enum:
          - spectator
          - referee
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Campaign'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: get_campaign
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
    delete:
      summary: Delete a campaign; only its key may
      tags:
      - campaigns
      parameters: []
      responses:
        '204':
          description: No Content
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: delete_campaign
      security:
      - bearer: []
  /v1/campaigns/{id}/commands:
    post:
      summary: Give a command
      tags:
      - campaigns
      parameters:
      - in: query
        name: side
        description: The referee, or the owning key, acts or looks as this side.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: player
        description: Or as the side of this player.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: role
        description: Or in this role. Anyone may look as a `spectator`. Where players are seated, a key
          must give one of these three.
        schema:
          type: string
          enum:
          - spectator
          - referee
        required: false
      - in: header
        name: Idempotency-Key
        description: Makes the request safe to send again, for 7 days.
        schema:
          type: string
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CampaignReceipt'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/NotNow'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/CampaignCommand'
            example:
              type: explore
              faction: red
      operationId: send_campaign_command
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
  /v1/campaigns/{id}/events:
    get:
      summary: Read, or wait for, the events that this caller can see
      tags:
      - campaigns
      parameters:
      - in: query
        name: wait
        description: Hold the request this many seconds for news.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 25
        required: false
      - in: query
        name: limit
        description: How many at most.
        schema:
          type: integer
          default: 200
          minimum: 1
          maximum: 200
        required: false
      - in: query
        name: side
        description: The referee, or the owning key, acts or looks as this side.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: player
        description: Or as the side of this player.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: role
        description: Or in this role. Anyone may look as a `spectator`. Where players are seated, a key
          must give one of these three.
        schema:
          type: string
          enum:
          - spectator
          - referee
        required: false
      - in: query
        name: after
        description: The last `seq` that you have.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 2147483647
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CampaignEvents'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: get_campaign_events
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
  /v1/campaigns/{id}/documents:
    get:
      summary: Fetch the documents that a campaign began with
      tags:
      - campaigns
      parameters:
      - in: query
        name: side
        description: The referee, or the owning key, acts or looks as this side.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: player
        description: Or as the side of this player.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: role
        description: Or in this role. Anyone may look as a `spectator`. Where players are seated, a key
          must give one of these three.
        schema:
          type: string
          enum:
          - spectator
          - referee
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/CampaignDocuments'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: get_campaign_documents
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
  /v1/campaigns/{id}/tokens:
    post:
      summary: Replace a token; the old one stops at once
      tags:
      - campaigns
      parameters:
      - in: header
        name: Idempotency-Key
        description: Makes the request safe to send again, for 7 days.
        schema:
          type: string
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReplacedToken'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/NotNow'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/TokenRequest'
            example:
              side: red
      operationId: replace_campaign_token
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
  /v1/campaigns/{id}/export:
    get:
      summary: Export a whole campaign
      tags:
      - campaigns
      parameters:
      - in: query
        name: side
        description: The referee, or the owning key, acts or looks as this side.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: player
        description: Or as the side of this player.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: role
        description: Or in this role. Anyone may look as a `spectator`. Where players are seated, a key
          must give one of these three.
        schema:
          type: string
          enum:
          - spectator
          - referee
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Export'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: export_campaign
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
  /v1/campaigns/import:
    post:
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/Export'
          application/gzip:
            schema:
              type: string
              format: binary
      summary: Go on with an exported campaign
      tags:
      - campaigns
      parameters:
      - in: header
        name: Idempotency-Key
        description: Makes the request safe to send again, for 7 days.
        schema:
          type: string
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewCampaign'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/NotNow'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: import_campaign
      security:
      - bearer: []
  /v1/campaigns/{id}/image.png:
    get:
      responses:
        '200':
          description: The picture.
          content:
            image/png:
              schema:
                type: string
                format: binary
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      summary: Draw a campaign as PNG
      description: Its planets by owner with their yields, and each faction's GU over the turns.
      tags:
      - campaigns
      parameters:
      - in: query
        name: width
        description: In pixels. By default it suits the picture.
        schema:
          type: integer
          minimum: 320
          maximum: 2400
        required: false
      - in: query
        name: side
        description: The referee, or the owning key, acts or looks as this side.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: player
        description: Or as the side of this player.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: role
        description: Or in this role. Anyone may look as a `spectator`. Where players are seated, a key
          must give one of these three.
        schema:
          type: string
          enum:
          - spectator
          - referee
        required: false
      operationId: draw_campaign_png
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
  /v1/campaigns/{id}/image.svg:
    get:
      responses:
        '200':
          description: The picture.
          content:
            image/svg+xml:
              schema:
                type: string
                format: binary
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      summary: Draw a campaign as SVG
      description: Its planets by owner with their yields, and each faction's GU over the turns.
      tags:
      - campaigns
      parameters:
      - in: query
        name: width
        description: In pixels. By default it suits the picture.
        schema:
          type: integer
          minimum: 320
          maximum: 2400
        required: false
      - in: query
        name: side
        description: The referee, or the owning key, acts or looks as this side.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: player
        description: Or as the side of this player.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: role
        description: Or in this role. Anyone may look as a `spectator`. Where players are seated, a key
          must give one of these three.
        schema:
          type: string
          enum:
          - spectator
          - referee
        required: false
      operationId: draw_campaign_svg
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
  /v1/campaigns/{id}/ledger:
    get:
      summary: Read the ledger, oldest first
      description: A faction's amounts sum to its balance.
      tags:
      - campaigns
      parameters:
      - in: query
        name: side
        description: The referee, or the owning key, acts or looks as this side.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: player
        description: Or as the side of this player.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: role
        description: Or in this role. Anyone may look as a `spectator`. Where players are seated, a key
          must give one of these three.
        schema:
          type: string
          enum:
          - spectator
          - referee
        required: false
      - in: query
        name: limit
        description: How many items at most.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 200
        required: false
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: faction
        description: Only this faction's entries.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/LedgerEntryPage'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: get_campaign_ledger
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
  /v1/webhooks:
    post:
      summary: Have news sent to a URL
      description: 'With a game, battle or campaign, it sends the events that one audience is shown from
        now on.

        With a player, it sends that player''s notices. With neither, it sends the key''s changes. A

        token''s webhooks follow what that token reaches, and end when it is replaced. If that URL

        already gets this news, the answer is that webhook.'
      tags:
      - webhooks
      parameters:
      - in: header
        name: Idempotency-Key
        description: Makes the request safe to send again, for 7 days.
        schema:
          type: string
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewWebhook'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/NotNow'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/WebhookRequest'
            example:
              url: https://receiver.invalid/gravline
      operationId: create_webhook
      security:
      - bearer: []
    get:
      summary: List a key's webhooks, or those that a token made
      tags:
      - webhooks
      parameters:
      - in: query
        name: limit
        description: How many items at most.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 200
        required: false
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: game
        description: A game's id.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: battle
        description: A battle's id.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: campaign
        description: A campaign's id.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: player
        description: A player's id.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      - in: query
        name: all
        description: 'For a referee''s token: also those that others made for the same table.'
        schema:
          type: boolean
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/WebhookPage'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: list_webhooks
      security:
      - bearer: []
  /v1/webhooks/{id}:
    get:
      summary: See a webhook, and how its last attempt went
      tags:
      - webhooks
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Webhook'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: get_webhook
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
    delete:
      summary: Delete a webhook
      tags:
      - webhooks
      parameters: []
      responses:
        '204':
          description: No Content
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: delete_webhook
      security:
      - bearer: []
  /v1/webhooks/{id}/test:
    post:
      summary: Send a test message, once
      description: It is sent even while the webhook is suspended. Once `testing` is false, see `last_attempt`.
      tags:
      - webhooks
      parameters: []
      responses:
        '202':
          description: Accepted
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Webhook'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/NotNow'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: test_webhook
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
  /v1/webhooks/{id}/resume:
    post:
      summary: Try again now, from the first message that was not delivered
      tags:
      - webhooks
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Webhook'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/NotNow'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: resume_webhook
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
  /v1/me:
    get:
      summary: Say what this credential is
      tags:
      - access
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Credential'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: describe_credential
      security:
      - bearer: []
  /v1/guests:
    post:
      summary: Get a guest's key
      description: 'Only where the host allows it. The key has small quotas and no webhooks. Once neither
        it nor

        any of its tokens has been used for `expires_after_days`, it is deleted with all that it stored.'
      tags:
      - access
      parameters: []
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Guest'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: create_guest
      security:
      - {}
      - bearer: []
  /v1/tokens:
    post:
      summary: Issue a read token
      description: It reads this key's documents, except scenarios, and runs calculations. It is for browsers.
      tags:
      - access
      parameters:
      - in: header
        name: Idempotency-Key
        description: Makes the request safe to send again, for 7 days.
        schema:
          type: string
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/NewReadToken'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/NotNow'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/ReadTokenRequest'
            example:
              name: Foundry world
      operationId: create_read_token
      security:
      - bearer: []
    get:
      summary: List this key's read tokens
      tags:
      - access
      parameters:
      - in: query
        name: limit
        description: How many items at most.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 200
        required: false
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/ReadTokenPage'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: list_read_tokens
      security:
      - bearer: []
  /v1/tokens/{id}:
    delete:
      summary: Revoke a read token, everywhere within 5 seconds
      tags:
      - access
      parameters: []
      responses:
        '204':
          description: No Content
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: revoke_read_token
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
  /v1/players:
    post:
      summary: Add a player
      description: Its token plays each side, and each faction, whose `player` it is.
      tags:
      - players
      parameters:
      - in: header
        name: Idempotency-Key
        description: Makes the request safe to send again, for 7 days.
        schema:
          type: string
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerWithToken'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '409':
          $ref: '#/components/responses/NotNow'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PlayerRequest'
            example:
              id: ada
              name: Ada
      operationId: create_player
      security:
      - bearer: []
    get:
      summary: List this key's players
      tags:
      - players
      parameters:
      - in: query
        name: limit
        description: How many items at most.
        schema:
          type: integer
          default: 50
          minimum: 1
          maximum: 200
        required: false
      - in: query
        name: cursor
        description: The `next` of the page before.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerPage'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: list_players
      security:
      - bearer: []
  /v1/players/{id}:
    get:
      summary: See a player; a player's token sees its own
      tags:
      - players
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: get_player
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
    put:
      summary: Change a player's name and Discord id
      description: What it leaves out is cleared.
      tags:
      - players
      parameters: []
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Player'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/NotNow'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      requestBody:
        required: true
        content:
          application/json:
            schema:
              $ref: '#/components/schemas/PlayerChange'
            example:
              name: Ada
      operationId: replace_player
      security:
      - bearer: []
    delete:
      summary: Delete a player, with its token and webhooks
      description: Its games and results stay. A new player with the same id has them again.
      tags:
      - players
      parameters: []
      responses:
        '204':
          description: No Content
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: delete_player
      security:
      - bearer: []
  /v1/players/{id}/token:
    post:
      summary: Replace a player's token; the old one stops at once
      tags:
      - players
      parameters:
      - in: header
        name: Idempotency-Key
        description: Makes the request safe to send again, for 7 days.
        schema:
          type: string
      responses:
        '201':
          description: Created
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/PlayerWithToken'
        '400':
          $ref: '#/components/responses/Unreadable'
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '404':
          $ref: '#/components/responses/NotFound'
        '409':
          $ref: '#/components/responses/NotNow'
        '413':
          $ref: '#/components/responses/TooLarge'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: replace_player_token
      security:
      - bearer: []
    parameters:
    - in: path
      name: id
      schema:
        type: string
        minLength: 1
      required: true
  /v1/inbox:
    get:
      summary: See a player's open games, battles and campaigns
      description: 'Those that wait for the player come first, the nearest deadline first. Each answer
        is the whole

        inbox, up to `limit`.'
      tags:
      - players
      parameters:
      - in: query
        name: wait
        description: Hold the request this many seconds for news.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 25
        required: false
      - in: query
        name: limit
        description: How many at most.
        schema:
          type: integer
          default: 200
          minimum: 1
          maximum: 200
        required: false
      - in: query
        name: cursor
        description: 'The `next` of your last answer: `wait` until something has changed since.'
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      - in: query
        name: player
        description: Whose, if a key asks.
        schema:
          type: string
          minLength: 1
          maxLength: 64
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Inbox'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: get_inbox
      security:
      - bearer: []
  /v1/standings:
    get:
      summary: Read a ladder's table, best first
      description: For the key and its players. An imported game never counts, nor one that was called
        off.
      tags:
      - players
      parameters:
      - in: query
        name: ladder
        description: As the games' set-ups name it.
        schema:
          type: string
          minLength: 1
          maxLength: 64
          examples:
          - spring
        required: true
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Standings'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: get_standings
      security:
      - bearer: []
  /v1/changes:
    get:
      summary: Learn which of this key's games, battles and campaigns have changed
      description: Each appears once, as it is now, however often it changed. Then read its events.
      tags:
      - changes
      parameters:
      - in: query
        name: wait
        description: Hold the request this many seconds for news.
        schema:
          type: integer
          default: 0
          minimum: 0
          maximum: 25
        required: false
      - in: query
        name: limit
        description: How many at most.
        schema:
          type: integer
          default: 200
          minimum: 1
          maximum: 200
        required: false
      - in: query
        name: cursor
        description: The `next` of your last answer. Without one, everything counts as changed.
        schema:
          type: string
          minLength: 1
          maxLength: 200
        required: false
      responses:
        '200':
          description: OK
          content:
            application/json:
              schema:
                $ref: '#/components/schemas/Changes'
        '304':
          description: If-None-Match holds the current ETag.
        '401':
          $ref: '#/components/responses/Unauthorized'
        '403':
          $ref: '#/components/responses/Forbidden'
        '422':
          $ref: '#/components/responses/Invalid'
        '429':
          $ref: '#/components/responses/TooFast'
        4XX:
          $ref: '#/components/responses/Problem'
        '503':
          $ref: '#/components/responses/Problem'
      operationId: list_changes
      security:
      - bearer: []
tags:
- name: calculations
  description: They store nothing and need no key.
- name: visibility
  description: What a hex sees, and who sees whom.
- name: documents
  description: 'Maps, charts, rulesets and planet tables: built in, or your own.'
- name: planets
  description: Planets, rolled and stored.
- name: map-import
  description: Maps from other programs' files.
- name: map-generation
  description: Maps from a seed, or from tiles.
- name: pictures
  description: Maps as PNG and SVG.
- name: games
  description: Hex games with fog of war.
- name: simulations
  description: A scenario played many times by the computer.
- name: battles
  description: Tabletop battles on a planet.
- name: campaigns
  description: Factions, their planets and their books.
- name: webhooks
  description: News sent to your URL, or to a Discord channel.
- name: access
  description: Keys and tokens.
- name: players
  description: One token for a person, what waits for them, and how they rank.
- name: changes
  description: One poll for all that a key owns.
openapi: 3.1.0
components:
  schemas:
    Fault:
      type: object
      properties:
        pointer:
          type: string
          description: A JSON Pointer to the field, or `/name` for a query's.
        detail:
          type: string
      required:
      - detail
      - pointer
    Problem:
      type: object
      properties:
        type:
          type: string
        title:
          type: string
        status:
          type: integer
        code:
          type: string
          description: 'Stable: switch on this.'
          examples:
          - off_map
        detail:
          type: string
          description: The cause and the fix, in words.
        text:
          type: string
          description: 'The same for a chat window: it quotes input safely.'
        errors:
          type: array
          items:
            $ref: '#/components/schemas/Fault'
      required:
      - code
      - detail
      - status
      - text
      - title
      - type
    Hex:
      type: object
      properties:
        col:
          type: integer
        row:
          type: integer
      required:
      - col
      - row
    Edge:
      type: object
      properties:
        between:
          type: array
          minItems: 2
          maxItems: 2
          description: Two neighboring hexes.
          items:
            oneOf:
            - $ref: '#/components/schemas/Hex'
            - type: string
              examples:
              - 3,5
              - '0305'
        terrain:
          type: string
          minLength: 1
          maxLength: 1000
          description: Keys of the chart, joined as in a hex.
          examples:
          - river+road
      required:
      - between
      - terrain
    Map:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
          description: 'Default: `Untitled`.'
        description:
          type: string
          minLength: 0
          maxLength: 2000
        layout:
          type: string
          enum:
          - odd-r
          - even-r
          - odd-q
          - even-q
          description: 'Odd and even refer to the real numbers. Default: `odd-r`.'
        origin:
          description: The number of the first hex of the first row. Default 0,0.
          oneOf:
          - $ref: '#/components/schemas/Hex'
          - type: string
            examples:
            - 3,5
            - '0305'
        rows:
          type: array
          minItems: 1
          maxItems: 200
          description: Hexes are separated by spaces. `+` joins the keys of one hex, and `.` is no hex.
          items:
            type: string
            minLength: 0
            maxLength: 2097152
            examples:
            - yellow orange+red-brown . green+city
        levels:
          type: array
          minItems: 0
          maxItems: 200
          description: 'Shaped like `rows`: each hex''s level, from -99 to 99, and `.` at a hole. Default:
            all 0.'
          items:
            type: string
            minLength: 0
            maxLength: 2000
            examples:
            - 0 2 . -1
        edges:
          type: array
          minItems: 0
          maxItems: 20000
          description: Terrain on the sides between hexes.
          items:
            $ref: '#/components/schemas/Edge'
        legend:
          type: object
          description: Short words for rows and edges, and the terrain that each stands for.
          additionalProperties:
            type: string
            minLength: 1
            maxLength: 1000
      required:
      - rows
    ChartRow:
      type: object
      properties:
        keys:
          type: array
          minItems: 1
          maxItems: 100
          items:
            type: string
            minLength: 1
            maxLength: 64
            examples:
            - green
        name:
          type: string
          minLength: 1
          maxLength: 100
          description: 'Default: the first key.'
          examples:
          - forests
        detect:
          type: integer
          minimum: 0
          maximum: 99
          description: What the hex adds to a line through or into it.
        defense:
          type: integer
          minimum: 0
          maximum: 99
          description: 'What it adds to a unit in it. Default: `detect`.'
        move:
          type: integer
          minimum: 0
          maximum: 99
          description: 'What it costs to enter, which is at least 1. On an edge, what it adds to the step.
            Default: `1`.'
        impassable:
          type: boolean
          description: No unit enters the hex, except along a road.
        impassable_to:
          type: array
          minItems: 0
          maxItems: 50
          description: The same, for these classes only.
          items:
            type: string
            minLength: 1
            maxLength: 64
        move_by_class:
          type: object
          description: What it costs these classes, in place of `move`.
          additionalProperties:
            type: integer
            minimum: 0
            maximum: 99
        road:
          type: boolean
          description: A step between two hexes with a road costs this row's `move`, whatever else is
            there. So does a step across an edge with one, whatever the climb.
        defense_by_class:
          type: object
          description: What it adds to these classes, in place of `defense`.
          additionalProperties:
            type: integer
            minimum: 0
            maximum: 99
        height:
          type: integer
          minimum: 0
          maximum: 99
          description: 'In levels. A line that passes higher ignores it. Default: 2.'
        murk:
          type: boolean
          description: It counts however high the line passes.
      required:
      - detect
      - keys
    SightRules:
      type: object
      properties:
        line:
          type: string
          enum:
          - slope
          - steps
          description: '`slope` (default): straight from eye to eye. `steps`: as high as the higher eye,
            but no higher than either eye in the hex next to it.'
        counts_target:
          type: boolean
          description: 'Whether the target''s own hex adds to the line. Default: true.'
    Climb:
      type: object
      properties:
        up:
          type: integer
          minimum: 0
          maximum: 99
          description: 'What a step costs more for each level up. Default: 1.'
        down:
          type: integer
          minimum: 0
          maximum: 99
          description: 'The same for each level down. Default: 0.'
        most:
          type: integer
          minimum: 0
          maximum: 99
          description: 'A step of more levels, up or down, is impassable. Default: any.'
    Chart:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
          description: 'Default: `Untitled`.'
        description:
          type: string
          minLength: 0
          maxLength: 2000
        terrain:
          type: array
          minItems: 1
          maxItems: 200
          description: A hex whose keys are all ignored reads as the first row.
          items:
            $ref: '#/components/schemas/ChartRow'
        ignore:
          type: array
          minItems: 0
          maxItems: 1000
          description: Keys that mean nothing on this world.
          items:
            type: string
            minLength: 1
            maxLength: 64
        sight:
          $ref: '#/components/schemas/SightRules'
        climb:
          $ref: '#/components/schemas/Climb'
      required:
      - terrain
    HitResult:
      type: object
      properties:
        up_to:
          type: integer
          minimum: -99
          maximum: 100
          description: The highest score for it. The last has none.
        effect:
          description: One effect's id, or a list of them.
          oneOf:
          - type: string
            minLength: 1
            maxLength: 64
          - type: array
            items:
              type: string
              minLength: 1
              maxLength: 64
            minItems: 1
            maxItems: 8
      required:
      - effect
    FiringColumn:
      type: object
      properties:
        differential:
          type: integer
          minimum: -99
          maximum: 99
        ratio:
          type: string
          minLength: 1
          maxLength: 20
          description: The lowest attack to defense that uses it.
          examples:
          - '3:2'
        hits:
          type: array
          minItems: 0
          maxItems: 100
          description: The totals that hit.
          items:
            type: integer
            minimum: 1
            maximum: 100
        results:
          type: array
          minItems: 1
          maxItems: 50
          description: For each total, in rising order. An effect on the target is a hit.
          items:
            $ref: '#/components/schemas/HitResult'
        class:
          type: string
          minLength: 1
          maxLength: 64
          description: 'In a pool, the targets that it serves. Without it: all others.'
    FiringTable:
      type: object
      properties:
        dice:
          type: string
          minLength: 1
          maxLength: 10
          examples:
          - 2d6
        by:
          type: string
          enum:
          - difference
          - ratio
          - pool
          description: 'What picks the column, or a `pool` of dice. Default: `difference`.'
        counts_ew:
          type: boolean
          description: 'Whether EW is part of the differential. Default: true, for a `difference`.'
        below_first:
          type: string
          enum:
          - first
          - none
          description: 'What a shot below the first column uses: that (default), or no shot.'
        columns:
          type: array
          minItems: 1
          maxItems: 199
          description: Differentials have no gaps. The last column also serves all beyond it.
          items:
            $ref: '#/components/schemas/FiringColumn'
      required:
      - columns
      - dice
    Bonus:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 100
        value:
          type: integer
          minimum: -99
          maximum: 99
        per:
          type: string
          enum:
          - shot
          - own_defense
          - extra_target
          - line_total
          description: 'What `value` is multiplied by. Default: `shot`.'
        weapon:
          type: string
          minLength: 1
          maxLength: 64
          description: Only with this weapon.
        target_classes:
          type: array
          minItems: 0
          maxItems: 50
          description: Only against these classes.
          items:
            type: string
            minLength: 1
            maxLength: 64
        max_distance:
          type: integer
          minimum: 0
          maximum: 999
          description: Only within this many hexes.
        active_defense:
          type: boolean
          description: Only for a firer with active defense.
        firer_higher:
          type: boolean
          description: Only from a higher level than the target's.
      required:
      - reason
      - value
    HitEffect:
      type: object
      properties:
        id:
          type: string
          minLength: 1
          maxLength: 64
        text:
          type: string
          minLength: 1
          maxLength: 100
          description: 'How chat text puts it. Default: the id.'
        destroys:
          type: boolean
        disrupts:
          type: boolean
        ew_loss:
          type: integer
          minimum: 0
          maximum: 99
        damage:
          type: integer
          minimum: 0
          maximum: 99
          description: The steps that it takes. At 0 a unit is destroyed.
        retreat:
          type: integer
          minimum: 0
          maximum: 99
          description: The hexes that a survivor must go back.
        'on':
          type: string
          enum:
          - target
          - firer
          description: 'Whom it strikes. Default: `target`.'
      required:
      - id
    UnitClass:
      type: object
      properties:
        id:
          type: string
          minLength: 1
          maxLength: 64
        dice:
          type: string
          minLength: 1
          maxLength: 10
          description: Rolled after a hit, minus the hex's defense. Needed for several results.
          examples:
          - 2d6
        on_hit:
          type: array
          minItems: 1
          maxItems: 50
          description: In rising order. Not needed if every column has `results`.
          items:
            $ref: '#/components/schemas/HitResult'
      required:
      - id
    UnitType:
      type: object
      properties:
        ew:
          type: integer
          minimum: 0
          maximum: 99
          description: 'Electronic warfare: how much terrain it sees through.'
        attack:
          type: integer
          minimum: 0
          maximum: 99
        defense:
          type: integer
          minimum: 0
          maximum: 99
        weapon:
          type: string
          minLength: 1
          maxLength: 64
          description: One of the ruleset's weapons.
          examples:
          - particle
        range:
          type: integer
          minimum: 0
          maximum: 99
          description: 'In what the ruleset''s `range_in` says. Without it: no limit.'
        move:
          type: integer
          minimum: 0
          maximum: 99
        class:
          type: string
          minLength: 1
          maxLength: 64
          description: 'Default: the ruleset''s first.'
          examples:
          - grav
        active_defense:
          type: boolean
          description: Adds its own defense to a shot at close range.
        height:
          type: integer
          minimum: 1
          maximum: 99
          description: 'Levels above its hex. It sees from there. Default: 1.'
        steps:
          type: integer
          minimum: 1
          maximum: 99
          description: 'How much more damage destroys it. Default: 1.'
        indirect:
          type: boolean
          description: May fire on any enemy that its side detects.
        id:
          type: string
          minLength: 1
          maxLength: 64
        name:
          type: string
          minLength: 1
          maxLength: 100
          description: What players call it.
        cost:
          type: integer
          minimum: 1
          maximum: 100000
          description: In points. Without it, the type cannot be bought.
      required:
      - id
    Ruleset:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
          description: 'Default: `Untitled`.'
        description:
          type: string
          minLength: 0
          maxLength: 2000
        range_in:
          type: string
          enum:
          - terrain
          - hexes
          description: 'What `range` is compared with. Default: `hexes`.'
        always_in_range:
          type: integer
          minimum: 0
          maximum: 999
          description: 'A detected target this near is in range. Default: `1`.'
        stacking_limit:
          type: integer
          minimum: 1
          maximum: 500
          description: 'The most units in one hex of a game. Default: `3`.'
        reaction_min_percent:
          type: integer
          minimum: 0
          maximum: 100
          description: The default standing order's threshold.
        turn_limit:
          type: integer
          minimum: 1
          maximum: 999
          description: The default length of a strict game.
        firing_table:
          $ref: '#/components/schemas/FiringTable'
        weapons:
          type: array
          minItems: 0
          maxItems: 50
          items:
            type: string
            minLength: 1
            maxLength: 64
        bonuses:
          type: array
          minItems: 0
          maxItems: 50
          items:
            $ref: '#/components/schemas/Bonus'
        effects:
          type: array
          minItems: 1
          maxItems: 50
          description: '`none` always exists.'
          items:
            $ref: '#/components/schemas/HitEffect'
        classes:
          type: array
          minItems: 1
          maxItems: 50
          description: The first is the default.
          items:
            $ref: '#/components/schemas/UnitClass'
        unit_types:
          type: array
          minItems: 0
          maxItems: 1000
          items:
            $ref: '#/components/schemas/UnitType'
        reactions:
          type: boolean
          description: 'Whether units fire on an enemy as it moves. Default: true.'
        zones_of_control:
          type: boolean
          description: Whether a move ends next to an active enemy.
        combined_fire:
          type: boolean
          description: Whether several units may add their attack to one shot.
        pass_through_friends:
          type: boolean
          description: Whether a move may cross a hex that is full of friends.
      required:
      - classes
      - effects
      - firing_table
    Combatant:
      type: object
      properties:
        ew:
          type: integer
          minimum: 0
          maximum: 99
          description: 'Electronic warfare: how much terrain it sees through.'
        attack:
          type: integer
          minimum: 0
          maximum: 99
        defense:
          type: integer
          minimum: 0
          maximum: 99
        weapon:
          type: string
          minLength: 1
          maxLength: 64
          description: One of the ruleset's weapons.
          examples:
          - particle
        range:
          type: integer
          minimum: 0
          maximum: 99
          description: 'In what the ruleset''s `range_in` says. Without it: no limit.'
        move:
          type: integer
          minimum: 0
          maximum: 99
        class:
          type: string
          minLength: 1
          maxLength: 64
          description: 'Default: the ruleset''s first.'
          examples:
          - grav
        active_defense:
          type: boolean
          description: Adds its own defense to a shot at close range.
        height:
          type: integer
          minimum: 1
          maximum: 99
          description: 'Levels above its hex. It sees from there. Default: 1.'
        steps:
          type: integer
          minimum: 1
          maximum: 99
          description: 'How much more damage destroys it. Default: 1.'
        indirect:
          type: boolean
          description: May fire on any enemy that its side detects.
        type:
          type: string
          minLength: 1
          maxLength: 64
          description: One of the ruleset's unit types. Values given with it override its own.
          examples:
          - zeta5
        hex:
          oneOf:
          - $ref: '#/components/schemas/Hex'
          - type: string
            examples:
            - 3,5
            - '0305'
      required:
      - hex
    DetectionRequest:
      type: object
      properties:
        map:
          description: '`demo`, a stored map''s id, or a map.'
          oneOf:
          - type: string
          - $ref: '#/components/schemas/Map'
        chart:
          description: '`T`, `M`, `F`, `H`, `D`, an id, or a chart.'
          oneOf:
          - type: string
          - $ref: '#/components/schemas/Chart'
        ruleset:
          description: 'An id or a ruleset. Default: `standard`.'
          oneOf:
          - type: string
          - $ref: '#/components/schemas/Ruleset'
        hexside:
          type: string
          enum:
          - defender
          - attacker
          description: 'Whom a line along hexsides favors. Default: `defender`.'
        firer:
          $ref: '#/components/schemas/Combatant'
        target:
          $ref: '#/components/schemas/Combatant'
      required:
      - chart
      - firer
      - map
      - target
    EdgeCrossed:
      type: object
      properties:
        terrain:
          type: array
          description: The edge's keys.
          items:
            type: string
        name:
          type: string
        value:
          type: integer
          description: What it adds to this line.
      required:
      - name
      - terrain
      - value
    LineStep:
      type: object
      properties:
        hex:
          $ref: '#/components/schemas/Hex'
        terrain:
          type: array
          description: The hex's keys; none for a missing hex.
          items:
            type: string
        name:
          type: string
          description: What the chart calls it.
        value:
          type: integer
          description: 'What the hex adds: 100 where its ground blocks.'
        total:
          type: integer
          description: The total so far, with edges.
        level:
          type: integer
          description: Of its ground.
        line_height:
          type: number
          description: In levels, where the line passes it.
        blocks:
          type: boolean
          description: Whether its ground reaches the line.
        edge:
          description: On the side by which the line enters.
          anyOf:
          - $ref: '#/components/schemas/EdgeCrossed'
          - type: 'null'
      required:
      - hex
      - name
      - terrain
      - total
      - value
    Detection:
      type: object
      properties:
        detected:
          type: boolean
          description: Whether `total` is at most `ew`.
        total:
          type: integer
        ew:
          type: integer
        distance:
          type: integer
          description: In hexes.
        blocked_at:
          description: The first hex whose total exceeds `ew`.
          anyOf:
          - $ref: '#/components/schemas/Hex'
          - type: 'null'
        line:
          type: array
          description: The hexes counted, in order.
          items:
            $ref: '#/components/schemas/LineStep'
        text:
          type: string
          description: Plain words for a chat window.
      required:
      - blocked_at
      - detected
      - distance
      - ew
      - line
      - text
      - total
    Modifier:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 100
          examples:
          - veteran crew
          description: 'Default: `modifier`.'
        value:
          type: integer
          minimum: -99
          maximum: 99
      required:
      - value
    OddsRequest:
      type: object
      properties:
        map:
          description: '`demo`, a stored map''s id, or a map.'
          oneOf:
          - type: string
          - $ref: '#/components/schemas/Map'
        chart:
          description: '`T`, `M`, `F`, `H`, `D`, an id, or a chart.'
          oneOf:
          - type: string
          - $ref: '#/components/schemas/Chart'
        ruleset:
          description: 'An id or a ruleset. Default: `standard`.'
          oneOf:
          - type: string
          - $ref: '#/components/schemas/Ruleset'
        hexside:
          type: string
          enum:
          - defender
          - attacker
          description: 'Whom a line along hexsides favors. Default: `defender`.'
        firer:
          description: This, or `firers`.
          $ref: '#/components/schemas/Combatant'
        target:
          $ref: '#/components/schemas/Combatant'
        firers:
          type: array
          minItems: 1
          maxItems: 10
          description: With `combined_fire`, they add their attack. The first gives the line, EW and bonuses.
          items:
            $ref: '#/components/schemas/Combatant'
        spotter:
          description: If it detects the target, `indirect` firers need not.
          $ref: '#/components/schemas/Combatant'
        modifiers:
          type: array
          minItems: 0
          maxItems: 20
          description: Added to the differential.
          items:
            $ref: '#/components/schemas/Modifier'
        extra_targets:
          type: integer
          minimum: 0
          maximum: 99
          description: 'Other targets of the same missiles. Default: `0`.'
      required:
      - chart
      - map
      - target
    Term:
      type: object
      properties:
        reason:
          type: string
        value:
          type: integer
      required:
      - reason
      - value
    Chance:
      type: object
      properties:
        numerator:
          type: integer
        denominator:
          type: integer
        percent:
          type: number
      required:
      - denominator
      - numerator
      - percent
    ShotOdds:
      type: object
      properties:
        can_fire:
          type: boolean
        reason:
          type:
          - string
          - 'null'
          enum:
          - not_detected
          - out_of_range
          - too_weak
          - null
          description: Why it cannot fire.
        detection:
          description: The first firer's own line.
          $ref: '#/components/schemas/Detection'
        indirect:
          type: boolean
          description: True if it fires without that line.
        spotter:
          description: The line of a calculation's `spotter`.
          $ref: '#/components/schemas/Detection'
        differential:
          type: integer
          description: 'On a ratio table: the ratio''s column, counted from 0, plus the shifts.'
        terms:
          type: array
          description: They sum to `differential`.
          items:
            $ref: '#/components/schemas/Term'
        column:
          type: integer
          description: The firing table's column.
        ratio:
          type:
          - string
          - 'null'
          description: The heading of `column`, on a ratio table.
        pool:
          type: integer
          description: The number of dice, on a pool's table.
        hits_on:
          type: array
          description: The totals, or a pool's faces, that hit in that column.
          items:
            type: integer
        odds:
          type: object
          description: '`hit`, `destroyed` by any means, each effect at least once, and `none` at all.'
          additionalProperties:
            $ref: '#/components/schemas/Chance'
        text:
          type: string
          description: Plain words for a chat window.
      required:
      - can_fire
      - column
      - detection
      - differential
      - hits_on
      - odds
      - reason
      - terms
      - text
    FireRequest:
      type: object
      properties:
        map:
          description: '`demo`, a stored map''s id, or a map.'
          oneOf:
          - type: string
          - $ref: '#/components/schemas/Map'
        chart:
          description: '`T`, `M`, `F`, `H`, `D`, an id, or a chart.'
          oneOf:
          - type: string
          - $ref: '#/components/schemas/Chart'
        ruleset:
          description: 'An id or a ruleset. Default: `standard`.'
          oneOf:
          - type: string
          - $ref: '#/components/schemas/Ruleset'
        hexside:
          type: string
          enum:
          - defender
          - attacker
          description: 'Whom a line along hexsides favors. Default: `defender`.'
        firer:
          description: This, or `firers`.
          $ref: '#/components/schemas/Combatant'
        target:
          $ref: '#/components/schemas/Combatant'
        firers:
          type: array
          minItems: 1
          maxItems: 10
          description: With `combined_fire`, they add their attack. The first gives the line, EW and bonuses.
          items:
            $ref: '#/components/schemas/Combatant'
        spotter:
          description: If it detects the target, `indirect` firers need not.
          $ref: '#/components/schemas/Combatant'
        modifiers:
          type: array
          minItems: 0
          maxItems: 20
          description: Added to the differential.
          items:
            $ref: '#/components/schemas/Modifier'
        extra_targets:
          type: integer
          minimum: 0
          maximum: 99
          description: 'Other targets of the same missiles. Default: `0`.'
        seed:
          type: string
          minLength: 1
          maxLength: 200
          description: The same seed gives the same result.
          examples:
          - ganymede
        dice:
          type: array
          minItems: 0
          maxItems: 20
          description: 'Rolled at a real table: each die, to hit and then for effect.'
          items:
            type: integer
            minimum: 1
            maximum: 100
      required:
      - chart
      - map
      - target
    FireResult:
      type: object
      properties:
        can_fire:
          type: boolean
        reason:
          type:
          - string
          - 'null'
          enum:
          - not_detected
          - out_of_range
          - too_weak
          - null
          description: Why it cannot fire.
        detection:
          description: The first firer's own line.
          $ref: '#/components/schemas/Detection'
        indirect:
          type: boolean
          description: True if it fires without that line.
        spotter:
          description: The line of a calculation's `spotter`.
          $ref: '#/components/schemas/Detection'
        differential:
          type: integer
          description: 'On a ratio table: the ratio''s column, counted from 0, plus the shifts.'
        terms:
          type: array
          description: They sum to `differential`.
          items:
            $ref: '#/components/schemas/Term'
        column:
          type: integer
          description: The firing table's column.
        ratio:
          type:
          - string
          - 'null'
          description: The heading of `column`, on a ratio table.
        pool:
          type: integer
          description: The number of dice, on a pool's table.
        hits_on:
          type: array
          description: The totals, or a pool's faces, that hit in that column.
          items:
            type: integer
        odds:
          type: object
          description: '`hit`, `destroyed` by any means, each effect at least once, and `none` at all.'
          additionalProperties:
            $ref: '#/components/schemas/Chance'
        text:
          type: string
          description: Plain words for a chat window.
        dice:
          type: array
          description: 'The dice used: to hit, then for effect.'
          items:
            type: integer
        roll:
          type:
          - integer
          - 'null'
          description: The total rolled to hit, if any. Null for a pool.
        hit:
          type: boolean
        effect:
          type: string
          description: The worst on the target, or else one on the firer, or else `none`.
        effects:
          type: array
          description: All of them, each as often as it was rolled.
          items:
            type: string
        seed:
          type:
          - string
          - 'null'
          description: Repeats this shot. Null for given dice.
      required:
      - can_fire
      - column
      - detection
      - dice
      - differential
      - effect
      - hit
      - hits_on
      - odds
      - reason
      - roll
      - seed
      - terms
      - text
    MovementRequest:
      type: object
      properties:
        map:
          description: '`demo`, a stored map''s id, or a map.'
          oneOf:
          - type: string
          - $ref: '#/components/schemas/Map'
        chart:
          description: '`T`, `M`, `F`, `H`, `D`, an id, or a chart.'
          oneOf:
          - type: string
          - $ref: '#/components/schemas/Chart'
        ruleset:
          description: 'An id or a ruleset. Default: `standard`.'
          oneOf:
          - type: string
          - $ref: '#/components/schemas/Ruleset'
        unit:
          description: Its `hex`, and a `type` or `move` and `class`.
          $ref: '#/components/schemas/Combatant'
        to:
          description: Also find the cheapest way here, which may take several turns.
          oneOf:
          - $ref: '#/components/schemas/Hex'
          - type: string
            examples:
            - 3,5
            - '0305'
        friends:
          type: array
          minItems: 0
          maxItems: 500
          description: One for each other unit of its side.
          items:
            oneOf:
            - $ref: '#/components/schemas/Hex'
            - type: string
              examples:
              - 3,5
              - '0305'
        enemies:
          type: array
          minItems: 0
          maxItems: 500
          description: They bar their hexes, and have any zones of control.
          items:
            oneOf:
            - $ref: '#/components/schemas/Hex'
            - type: string
              examples:
              - 3,5
              - '0305'
      required:
      - chart
      - map
      - unit
    ReachableHex:
      type: object
      properties:
        hex:
          $ref: '#/components/schemas/Hex'
        cost:
          type: integer
          description: Of the cheapest path; 0 in a free game.
        via:
          description: The hex before it on that path. Follow these back to draw the path.
          $ref: '#/components/schemas/Hex'
        through:
          type: array
          description: Full hexes of friends that it crosses after `via`.
          items:
            $ref: '#/components/schemas/Hex'
      required:
      - cost
      - hex
      - via
    Step:
      type: object
      properties:
        hex:
          $ref: '#/components/schemas/Hex'
        cost:
          type: integer
          description: The sum of the other three.
        terrain:
          type: integer
          description: 'What the hex costs: 0 along a road on an edge.'
        edge:
          type: integer
        climb:
          type: integer
      required:
      - climb
      - cost
      - edge
      - hex
      - terrain
    Movement:
      type: object
      properties:
        reachable:
          type: array
          description: In one move.
          items:
            $ref: '#/components/schemas/ReachableHex'
        path:
          type:
          - array
          - 'null'
          description: The hexes to enter.
          items:
            $ref: '#/components/schemas/Hex'
        steps:
          type:
          - array
          - 'null'
          description: What each of them costs.
          items:
            $ref: '#/components/schemas/Step'
        cost:
          type:
          - integer
          - 'null'
        turns:
          type:
          - integer
          - 'null'
          description: How many moves that path takes.
        text:
          type: string
          description: Plain words for a chat window.
      required:
      - reachable
      - text
    VisibilityRequest:
      type: object
      properties:
        map:
          description: '`demo`, a stored map''s id, or a map.'
          oneOf:
          - type: string
          - $ref: '#/components/schemas/Map'
        chart:
          description: '`T`, `M`, `F`, `H`, `D`, an id, or a chart.'
          oneOf:
          - type: string
          - $ref: '#/components/schemas/Chart'
        ruleset:
          description: 'An id or a ruleset. Default: `standard`.'
          oneOf:
          - type: string
          - $ref: '#/components/schemas/Ruleset'
        hexside:
          type: string
          enum:
          - defender
          - attacker
          description: 'Whom a line along hexsides favors. Default: `defender`.'
        firer:
          description: With `to`, its `ew` is that of the watchers.
          $ref: '#/components/schemas/Combatant'
        direction:
          type: string
          enum:
          - from
          - to
          description: '`from`: what this hex sees. `to`: which hexes see it. Default: `from`.'
        target_height:
          type: integer
          minimum: 1
          maximum: 99
          description: 'Of a unit at the other end of each line, in any hex. Default: `1`.'
      required:
      - chart
      - firer
      - map
    Visibility:
      type: object
      properties:
        direction:
          type: string
        ew:
          type: integer
        visible:
          type: integer
          description: How many totals are within `ew`, the firer's too.
        hexes:
          type: integer
          description: How many hexes the map has, without its holes.
        origin:
          description: The hex of `totals[0][0]`.
          $ref: '#/components/schemas/Hex'
        totals:
          type: array
          description: Each hex's terrain total, by row and column; -1 for a hole.
          items:
            type: array
            items:
              type: integer
        text:
          type: string
          description: Plain words for a chat window.
      required:
      - direction
      - ew
      - hexes
      - origin
      - text
      - totals
      - visible
    MatrixUnit:
      type: object
      properties:
        ew:
          type: integer
          minimum: 0
          maximum: 99
          description: 'Electronic warfare: how much terrain it sees through.'
        attack:
          type: integer
          minimum: 0
          maximum: 99
        defense:
          type: integer
          minimum: 0
          maximum: 99
        weapon:
          type: string
          minLength: 1
          maxLength: 64
          description: One of the ruleset's weapons.
          examples:
          - particle
        range:
          type: integer
          minimum: 0
          maximum: 99
          description: 'In what the ruleset''s `range_in` says. Without it: no limit.'
        move:
          type: integer
          minimum: 0
          maximum: 99
        class:
          type: string
          minLength: 1
          maxLength: 64
          description: 'Default: the ruleset''s first.'
          examples:
          - grav
        active_defense:
          type: boolean
          description: Adds its own defense to a shot at close range.
        height:
          type: integer
          minimum: 1
          maximum: 99
          description: 'Levels above its hex. It sees from there. Default: 1.'
        steps:
          type: integer
          minimum: 1
          maximum: 99
          description: 'How much more damage destroys it. Default: 1.'
        indirect:
          type: boolean
          description: May fire on any enemy that its side detects.
        type:
          type: string
          minLength: 1
          maxLength: 64
          description: One of the ruleset's unit types. Values given with it override its own.
          examples:
          - zeta5
        hex:
          oneOf:
          - $ref: '#/components/schemas/Hex'
          - type: string
            examples:
            - 3,5
            - '0305'
        id:
          type: string
          minLength: 1
          maxLength: 64
          examples:
          - r1
        side:
          type: string
          minLength: 1
          maxLength: 64
          description: Units of any other side are enemies.
          examples:
          - red
      required:
      - hex
      - id
      - side
    DetectionMatrixRequest:
      type: object
      properties:
        map:
          description: '`demo`, a stored map''s id, or a map.'
          oneOf:
          - type: string
          - $ref: '#/components/schemas/Map'
        chart:
          description: '`T`, `M`, `F`, `H`, `D`, an id, or a chart.'
          oneOf:
          - type: string
          - $ref: '#/components/schemas/Chart'
        ruleset:
          description: 'An id or a ruleset. Default: `standard`.'
          oneOf:
          - type: string
          - $ref: '#/components/schemas/Ruleset'
        hexside:
          type: string
          enum:
          - defender
          - attacker
          description: 'Whom a line along hexsides favors. Default: `defender`.'
        units:
          type: array
          minItems: 0
          maxItems: 500
          items:
            $ref: '#/components/schemas/MatrixUnit'
      required:
      - chart
      - map
      - units
    DetectionMatrix:
      type: object
      properties:
        detects:
          type: object
          description: The enemies that each unit detects, in `units`' order.
          additionalProperties:
            type: array
            items:
              type: string
        ew:
          type: object
          description: For each unit's id, its EW.
          additionalProperties:
            type: integer
        totals:
          type: array
          description: '`totals[i][j]` is the terrain total from `units[i]` to `units[j]`.'
          items:
            type: array
            items:
              type: integer
        text:
          type: string
          description: Plain words for a chat window.
      required:
      - detects
      - ew
      - text
      - totals
    StoredMap:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
          description: 'Default: `Untitled`.'
        description:
          type: string
          minLength: 0
          maxLength: 2000
        layout:
          type: string
          enum:
          - odd-r
          - even-r
          - odd-q
          - even-q
          description: 'Odd and even refer to the real numbers. Default: `odd-r`.'
        origin:
          $ref: '#/components/schemas/Hex'
        rows:
          type: array
          minItems: 1
          maxItems: 200
          description: Hexes are separated by spaces. `+` joins the keys of one hex, and `.` is no hex.
          items:
            type: string
            minLength: 0
            maxLength: 2097152
            examples:
            - yellow orange+red-brown . green+city
        levels:
          type: array
          minItems: 0
          maxItems: 200
          description: 'Shaped like `rows`: each hex''s level, from -99 to 99, and `.` at a hole. Default:
            all 0.'
          items:
            type: string
            minLength: 0
            maxLength: 2000
            examples:
            - 0 2 . -1
        edges:
          type: array
          minItems: 0
          maxItems: 20000
          description: Terrain on the sides between hexes.
          items:
            $ref: '#/components/schemas/Edge'
        id:
          type: string
        revision:
          type: integer
          description: '`id@revision` names this revision for good.'
      required:
      - id
      - origin
      - revision
      - rows
    DocumentSummary:
      type: object
      properties:
        id:
          type: string
        revision:
          type: integer
        name:
          type: string
        built_in:
          type: boolean
        updated_at:
          type: string
      required:
      - built_in
      - id
      - name
      - revision
      - updated_at
    DocumentSummaryPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/DocumentSummary'
        next:
          type:
          - string
          - 'null'
          description: The next page's `cursor`, if any.
      required:
      - items
      - next
    StoredChart:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
          description: 'Default: `Untitled`.'
        description:
          type: string
          minLength: 0
          maxLength: 2000
        terrain:
          type: array
          minItems: 1
          maxItems: 200
          description: A hex whose keys are all ignored reads as the first row.
          items:
            $ref: '#/components/schemas/ChartRow'
        ignore:
          type: array
          minItems: 0
          maxItems: 1000
          description: Keys that mean nothing on this world.
          items:
            type: string
            minLength: 1
            maxLength: 64
        sight:
          $ref: '#/components/schemas/SightRules'
        climb:
          $ref: '#/components/schemas/Climb'
        id:
          type: string
        revision:
          type: integer
          description: '`id@revision` names this revision for good.'
      required:
      - id
      - revision
      - terrain
    StoredRuleset:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
          description: 'Default: `Untitled`.'
        description:
          type: string
          minLength: 0
          maxLength: 2000
        range_in:
          type: string
          enum:
          - terrain
          - hexes
          description: 'What `range` is compared with. Default: `hexes`.'
        always_in_range:
          type: integer
          minimum: 0
          maximum: 999
          description: 'A detected target this near is in range. Default: `1`.'
        stacking_limit:
          type: integer
          minimum: 1
          maximum: 500
          description: 'The most units in one hex of a game. Default: `3`.'
        reaction_min_percent:
          type: integer
          minimum: 0
          maximum: 100
          description: The default standing order's threshold.
        turn_limit:
          type: integer
          minimum: 1
          maximum: 999
          description: The default length of a strict game.
        firing_table:
          $ref: '#/components/schemas/FiringTable'
        weapons:
          type: array
          minItems: 0
          maxItems: 50
          items:
            type: string
            minLength: 1
            maxLength: 64
        bonuses:
          type: array
          minItems: 0
          maxItems: 50
          items:
            $ref: '#/components/schemas/Bonus'
        effects:
          type: array
          minItems: 1
          maxItems: 50
          description: '`none` always exists.'
          items:
            $ref: '#/components/schemas/HitEffect'
        classes:
          type: array
          minItems: 1
          maxItems: 50
          description: The first is the default.
          items:
            $ref: '#/components/schemas/UnitClass'
        unit_types:
          type: array
          minItems: 0
          maxItems: 1000
          items:
            $ref: '#/components/schemas/UnitType'
        reactions:
          type: boolean
          description: 'Whether units fire on an enemy as it moves. Default: true.'
        zones_of_control:
          type: boolean
          description: Whether a move ends next to an active enemy.
        combined_fire:
          type: boolean
          description: Whether several units may add their attack to one shot.
        pass_through_friends:
          type: boolean
          description: Whether a move may cross a hex that is full of friends.
        id:
          type: string
        revision:
          type: integer
          description: '`id@revision` names this revision for good.'
      required:
      - classes
      - effects
      - firing_table
      - id
      - revision
    ChartException:
      type: object
      properties:
        trait:
          type: string
          minLength: 1
          maxLength: 64
        chart:
          type: string
          minLength: 1
          maxLength: 100
      required:
      - chart
      - trait
    Scenery:
      type: object
      properties:
        features:
          type: array
          minItems: 1
          maxItems: 12
          items:
            type: string
            minLength: 1
            maxLength: 64
            examples:
            - low hills
        coverage_percent:
          type: integer
          minimum: 0
          maximum: 50
          description: 'How much of the table they cover. Default: `25`.'
    Characteristic:
      type: object
      properties:
        one_of:
          type: array
          minItems: 1
          maxItems: 10
          description: The trait, or several, of which one is chosen evenly.
          items:
            type: string
            minLength: 1
            maxLength: 64
            examples:
            - mineral-rich
        percent:
          type: integer
          minimum: 0
          maximum: 100
      required:
      - one_of
      - percent
    PredatorPlacement:
      type: object
      properties:
        where:
          type: string
          enum:
          - edge
          - terrain
          - scatter
          description: 'Default: `edge`.'
        features:
          type: array
          minItems: 0
          maxItems: 12
          description: 'For `terrain`: the pieces that will do. Default: any.'
          items:
            type: string
            minLength: 1
            maxLength: 64
        scatter_dice:
          type: string
          minLength: 1
          maxLength: 10
          description: 'For `scatter`: inches from the chosen spot.'
          examples:
          - 2d6
    PlanetType:
      type: object
      properties:
        id:
          type: string
          minLength: 1
          maxLength: 64
          examples:
          - jungle
        roll_from:
          type: integer
          minimum: 1
          maximum: 100
          description: Its d100 range. With none, it comes up only when asked for.
        roll_to:
          type: integer
          minimum: 1
          maximum: 100
          description: 00 is 100.
        endowment_offset:
          type: integer
          minimum: -99
          maximum: 99
          description: 'Default: `0`.'
        chart:
          type: string
          minLength: 1
          maxLength: 100
          description: 'The id of the chart for hex games. Default: `T`.'
        chart_with:
          type: array
          minItems: 0
          maxItems: 20
          description: Another chart, given a trait. The first wins.
          items:
            $ref: '#/components/schemas/ChartException'
        scenery:
          $ref: '#/components/schemas/Scenery'
        characteristics:
          type: array
          minItems: 0
          maxItems: 20
          description: Each is one roll.
          items:
            $ref: '#/components/schemas/Characteristic'
        predator_placement:
          $ref: '#/components/schemas/PredatorPlacement'
      required:
      - id
    HazardExposure:
      type: object
      properties:
        kind:
          type: string
          enum:
          - exposure
        admits:
          type: array
          minItems: 0
          maxItems: 6
          description: A unit needs one of these flags or kinds. `enclosed` counts for vehicles only.
          items:
            type: string
            enum:
            - suited
            - cybernetic
            - enclosed
            - infantry
            - vehicle
            - bunker
        exempt_factions:
          type: array
          minItems: 0
          maxItems: 20
          description: These escape it altogether.
          items:
            type: string
            minLength: 1
            maxLength: 64
        wound_multiplier:
          type: integer
          minimum: 1
          maximum: 99
          description: 'Default: `1`.'
      required:
      - admits
      - kind
      description: Only protected units take part, and wounds count for more.
    HazardGravity:
      type: object
      properties:
        kind:
          type: string
          enum:
          - gravity
        move_modifier:
          type: integer
          minimum: -99
          maximum: 99
          description: In inches.
        unit_kinds:
          type: array
          minItems: 0
          maxItems: 3
          items:
            type: string
            enum:
            - infantry
            - vehicle
            - bunker
      required:
      - kind
      - move_modifier
      description: Some kinds of unit move farther, or less far.
    DamageResult:
      type: object
      properties:
        up_to:
          type: integer
          minimum: -99
          maximum: 100
          description: The highest score for it. The last has none.
        result:
          type: string
          minLength: 1
          maxLength: 64
        immobilizes:
          type: boolean
          description: The vehicle never moves again.
        destroys:
          type: boolean
          description: The vehicle leaves the battle.
      required:
      - result
    HazardRadiation:
      type: object
      properties:
        kind:
          type: string
          enum:
          - radiation
        die:
          type: integer
          minimum: 1
          maximum: 100
          description: 'The sides of the die that is rolled each turn. Default: `6`.'
        up_to:
          type: integer
          minimum: 0
          maximum: 100
          description: 'It strikes on this or less. Default: `1`.'
        damage_dice:
          type: string
          minLength: 1
          maxLength: 10
          examples:
          - 2d6
          description: 'Default: `1d6`.'
        damage_modifier:
          type: integer
          minimum: -99
          maximum: 99
          description: 'Default: `0`.'
        open_topped_modifier:
          type: integer
          minimum: -99
          maximum: 99
          description: 'Default: `0`.'
        results:
          type: array
          minItems: 1
          maxItems: 20
          items:
            $ref: '#/components/schemas/DamageResult'
        organic_factions:
          type: array
          minItems: 0
          maxItems: 20
          description: Their vehicles are `organic` by default.
          items:
            type: string
            minLength: 1
            maxLength: 64
      required:
      - kind
      - results
      description: Each vehicle that is not organic rolls for a malfunction.
    HazardAttack:
      type: object
      properties:
        strength:
          type: integer
          minimum: 0
          maximum: 99
        ap:
          type: integer
          minimum: 0
          maximum: 99
        template:
          type: string
          minLength: 1
          maxLength: 40
          description: 'Default: `small blast`.'
        ignores_cover:
          type: boolean
      required:
      - strength
    SeismicResult:
      type: object
      properties:
        up_to:
          type: integer
          minimum: -99
          maximum: 100
          description: The highest score for it. The last has none.
        attack:
          description: 'What erupting geysers do. Without it: tremors.'
          $ref: '#/components/schemas/HazardAttack'
        geyser_dice:
          type: string
          minLength: 1
          maxLength: 10
          description: 'How many geysers erupt. Without it: one.'
          examples:
          - 2d6
    HazardTectonics:
      type: object
      properties:
        kind:
          type: string
          enum:
          - tectonics
        die:
          type: integer
          minimum: 1
          maximum: 100
          description: 'The sides of the die that is rolled each turn. Default: `6`.'
        up_to:
          type: integer
          minimum: 0
          maximum: 100
          description: 'It strikes on this or less. Default: `1`.'
        geyser_dice:
          type: string
          minLength: 1
          maxLength: 10
          description: 'How many geysers are set out. Default: `1d6`.'
          examples:
          - 2d6
        geyser_modifier:
          type: integer
          minimum: -99
          maximum: 99
          description: 'Default: `0`.'
        result_die:
          type: integer
          minimum: 1
          maximum: 100
          description: 'Default: `6`.'
        results:
          type: array
          minItems: 1
          maxItems: 20
          items:
            $ref: '#/components/schemas/SeismicResult'
      required:
      - kind
      - results
      description: Geysers are set out, and each turn may bring a seismic event.
    HazardMeteors:
      type: object
      properties:
        kind:
          type: string
          enum:
          - meteors
        die:
          type: integer
          minimum: 1
          maximum: 100
          description: 'The sides of the die that is rolled each turn. Default: `6`.'
        up_to:
          type: integer
          minimum: 0
          maximum: 100
          description: 'It strikes on this or less. Default: `1`.'
        meteor_dice:
          type: string
          minLength: 1
          maxLength: 10
          examples:
          - 2d6
          description: 'Default: `1d6`.'
        attack:
          $ref: '#/components/schemas/HazardAttack'
        most_showers:
          type: integer
          minimum: 1
          maximum: 999
          description: 'In one battle. Default: `1`.'
      required:
      - attack
      - kind
      description: Attacks land at random spots.
    Weather:
      type: object
      properties:
        difficult_terrain:
          type: boolean
        night:
          type: boolean
          description: Whether units roll for how far they see.
        cover_save:
          type: integer
          minimum: 1
          maximum: 99
          description: For a target beyond night sight. Without it, there is no shot.
        move_modifier:
          type: integer
          minimum: -99
          maximum: 99
          description: Inches, for every unit.
    HazardRain:
      type: object
      properties:
        kind:
          type: string
          enum:
          - rain
        conditions:
          $ref: '#/components/schemas/Weather'
        die:
          type: integer
          minimum: 1
          maximum: 100
          description: 'The sides of the die that is rolled each turn. Default: `6`.'
        up_to:
          type: integer
          minimum: 0
          maximum: 100
          description: 'It strikes on this or less. Default: `1`.'
        stops_up_to:
          type: integer
          minimum: 0
          maximum: 100
          description: 'Default: `1`.'
      required:
      - conditions
      - kind
      description: Weather that lasts until a later roll stops it.
    HazardMist:
      type: object
      properties:
        kind:
          type: string
          enum:
          - mist
        conditions:
          $ref: '#/components/schemas/Weather'
      required:
      - conditions
      - kind
      description: Weather that never lifts.
    HazardStorm:
      type: object
      properties:
        kind:
          type: string
          enum:
          - storm
        conditions:
          $ref: '#/components/schemas/Weather'
        die:
          type: integer
          minimum: 1
          maximum: 100
          description: 'The sides of the die that is rolled each turn. Default: `6`.'
        up_to:
          type: integer
          minimum: 0
          maximum: 100
          description: 'It strikes on this or less. Default: `1`.'
        name:
          type: string
          minLength: 1
          maxLength: 40
          description: 'Default: `storm`.'
      required:
      - conditions
      - kind
      description: Weather that is announced a turn ahead, and lasts one turn.
    HazardCold:
      type: object
      properties:
        kind:
          type: string
          enum:
          - cold
        die:
          type: integer
          minimum: 1
          maximum: 100
          description: 'The sides of the die that is rolled each turn. Default: `6`.'
        up_to:
          type: integer
          minimum: 0
          maximum: 100
          description: 'It strikes on this or less. Default: `1`.'
      required:
      - kind
      description: Each vehicle that stood still last turn may stall.
    HazardPredators:
      type: object
      properties:
        kind:
          type: string
          enum:
          - predators
        die:
          type: integer
          minimum: 1
          maximum: 100
          description: 'The sides of the die that is rolled each turn. Default: `6`.'
        up_to:
          type: integer
          minimum: 0
          maximum: 100
          description: 'It strikes on this or less. Default: `1`.'
        wander_dice:
          type: string
          minLength: 1
          maxLength: 10
          description: 'Inches moved at the start of each player''s turn. Default: `1d6`.'
          examples:
          - 2d6
        assault_range:
          type: integer
          minimum: 0
          maximum: 99
          description: 'In inches. Default: `6`.'
        profile:
          type: object
          description: Its characteristics, by name.
          additionalProperties:
            type: integer
            minimum: 0
            maximum: 99
        note:
          type: string
          minLength: 1
          maxLength: 200
          description: Said along with the profile.
      required:
      - kind
      - profile
      description: A random side may place a beast, as the planet's type says.
    Hazard:
      oneOf:
      - $ref: '#/components/schemas/HazardExposure'
      - $ref: '#/components/schemas/HazardGravity'
      - $ref: '#/components/schemas/HazardRadiation'
      - $ref: '#/components/schemas/HazardTectonics'
      - $ref: '#/components/schemas/HazardMeteors'
      - $ref: '#/components/schemas/HazardRain'
      - $ref: '#/components/schemas/HazardMist'
      - $ref: '#/components/schemas/HazardStorm'
      - $ref: '#/components/schemas/HazardCold'
      - $ref: '#/components/schemas/HazardPredators'
      discriminator:
        propertyName: kind
        mapping:
          exposure: '#/components/schemas/HazardExposure'
          gravity: '#/components/schemas/HazardGravity'
          radiation: '#/components/schemas/HazardRadiation'
          tectonics: '#/components/schemas/HazardTectonics'
          meteors: '#/components/schemas/HazardMeteors'
          rain: '#/components/schemas/HazardRain'
          mist: '#/components/schemas/HazardMist'
          storm: '#/components/schemas/HazardStorm'
          cold: '#/components/schemas/HazardCold'
          predators: '#/components/schemas/HazardPredators'
    Trait:
      type: object
      properties:
        id:
          type: string
          minLength: 1
          maxLength: 64
          examples:
          - mineral-rich
        name:
          type: string
          minLength: 1
          maxLength: 100
          description: 'Default: the id.'
        effect:
          type: string
          minLength: 0
          maxLength: 400
          description: What players read.
        endowment_modifier:
          type: integer
          minimum: -99
          maximum: 99
        stargate_possible:
          type: boolean
        features:
          type: array
          minItems: 0
          maxItems: 8
          description: Scenery that it adds to a battle.
          items:
            type: string
            minLength: 1
            maxLength: 64
        hazards:
          type: array
          minItems: 0
          maxItems: 3
          description: 'What it does in a battle: at most one of each kind.'
          items:
            $ref: '#/components/schemas/Hazard'
      required:
      - id
    PieceKind:
      type: object
      properties:
        shape:
          type: string
          enum:
          - oval
          - rectangle
          description: 'Default: `oval`.'
        look:
          type: string
          enum:
          - rough
          - hill
          - woods
          - marsh
          - water
          - sand
          - ice
          - lava
          - road
          - built
          - danger
          - chasm
          description: 'Its color and pattern in pictures. Default: `rough`.'
        length:
          type: array
          minItems: 2
          maxItems: 2
          description: The least and the most, in inches.
          items:
            type: integer
            minimum: 1
            maximum: 48
        width:
          type: array
          minItems: 2
          maxItems: 2
          description: The least and the most, in inches.
          items:
            type: integer
            minimum: 1
            maximum: 48
        outside_deployment:
          type: boolean
          description: Keep it out of the deployment zones.
        feature:
          type: string
          minLength: 1
          maxLength: 64
          examples:
          - craters
        name:
          type: string
          minLength: 1
          maxLength: 64
          description: 'What one piece is called. Default: the feature.'
          examples:
          - crater
        crosses_table:
          type: boolean
          description: A band, `width` across, that winds from edge to edge as a river does.
        single:
          type: boolean
          description: A table gets one such piece, and no more.
        spans:
          type: array
          minItems: 0
          maxItems: 12
          description: It stands only across rectangles and bands of these features, as a bridge does.
          items:
            type: string
            minLength: 1
            maxLength: 64
      required:
      - feature
    PieceStyle:
      type: object
      properties:
        shape:
          type: string
          enum:
          - oval
          - rectangle
          description: 'Default: `oval`.'
        look:
          type: string
          enum:
          - rough
          - hill
          - woods
          - marsh
          - water
          - sand
          - ice
          - lava
          - road
          - built
          - danger
          - chasm
          description: 'Its color and pattern in pictures. Default: `rough`.'
        length:
          type: array
          minItems: 2
          maxItems: 2
          description: The least and the most, in inches.
          items:
            type: integer
            minimum: 1
            maximum: 48
        width:
          type: array
          minItems: 2
          maxItems: 2
          description: The least and the most, in inches.
          items:
            type: integer
            minimum: 1
            maximum: 48
        outside_deployment:
          type: boolean
          description: Keep it out of the deployment zones.
    DefaultTableSize:
      type: object
      properties:
        width:
          type: integer
          minimum: 24
          maximum: 144
          description: 'In inches, from left to right. Default: `72`.'
        depth:
          type: integer
          minimum: 24
          maximum: 144
          description: 'Default: `48`.'
        deployment_depth:
          type: integer
          minimum: 0
          maximum: 144
          description: 'From each long edge. Default: `12`.'
    NightSight:
      type: object
      properties:
        sight_dice:
          type: string
          minLength: 1
          maxLength: 10
          examples:
          - 2d6
          description: 'Default: `2d6`.'
        times:
          type: integer
          minimum: 1
          maximum: 99
          description: 'Inches for each pip. Default: `3`.'
    HexEffects:
      type: object
      properties:
        night_detect:
          type: integer
          minimum: 0
          maximum: 99
          description: The least `detect` in weather that has `night`.
        cover:
          type: integer
          minimum: 0
          maximum: 99
          description: Added to `defense` in weather that has a `cover_save`.
        difficult_cost:
          type: integer
          minimum: 0
          maximum: 99
          description: Added to each step in `difficult_terrain`.
        vehicles:
          type: array
          minItems: 0
          maxItems: 50
          description: The classes that are vehicles.
          items:
            type: string
            minLength: 1
            maxLength: 64
        infantry:
          type: array
          minItems: 0
          maxItems: 50
          items:
            type: string
            minLength: 1
            maxLength: 64
        unsuited:
          type: array
          minItems: 0
          maxItems: 50
          description: The classes that an exposure bars.
          items:
            type: string
            minLength: 1
            maxLength: 64
        effect_rolls:
          type: integer
          minimum: 1
          maximum: 3
          description: Where wounds count for more, infantry take the worst of this many.
        no_fire:
          type: array
          minItems: 0
          maxItems: 50
          description: Malfunctions that stop fire for a turn.
          items:
            type: string
            minLength: 1
            maxLength: 64
        no_move:
          type: array
          minItems: 0
          maxItems: 50
          description: Those that stop moving for a turn.
          items:
            type: string
            minLength: 1
            maxLength: 64
        disarming:
          type: array
          minItems: 0
          maxItems: 50
          description: Those that stop fire for good.
          items:
            type: string
            minLength: 1
            maxLength: 64
        large_blasts:
          type: array
          minItems: 0
          maxItems: 50
          description: Templates that reach the next hexes too.
          items:
            type: string
            minLength: 1
            maxLength: 40
        predator_strength:
          type: integer
          minimum: 0
          maximum: 99
          description: For a predator whose profile has no `s`.
        cities:
          type: array
          minItems: 0
          maxItems: 50
          description: Terrain keys that predators stay out of.
          items:
            type: string
            minLength: 1
            maxLength: 64
        settled:
          type: array
          minItems: 0
          maxItems: 50
          description: Only a colony, or a planet with one of these traits, grows those on its map.
          items:
            type: string
            minLength: 1
            maxLength: 64
    PlanetTable:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
          description: 'Default: `Untitled`.'
        description:
          type: string
          minLength: 0
          maxLength: 2000
        endowment_dice:
          type: string
          minLength: 1
          maxLength: 10
          examples:
          - 2d6
          description: 'Default: `2d6`.'
        types:
          type: array
          minItems: 1
          maxItems: 100
          description: Their ranges cover 1 to 100.
          items:
            $ref: '#/components/schemas/PlanetType'
        traits:
          type: array
          minItems: 0
          maxItems: 100
          items:
            $ref: '#/components/schemas/Trait'
        colonized_as:
          type: string
          minLength: 1
          maxLength: 64
          description: The trait whose features a colonized planet has.
        syllables:
          type: array
          minItems: 0
          maxItems: 6
          description: A name takes one from each list. With none, planets get catalog numbers.
          items:
            type: array
            minItems: 1
            maxItems: 200
            items:
              type: string
              minLength: 0
              maxLength: 16
        pieces:
          type: array
          minItems: 0
          maxItems: 200
          description: The pieces of each feature.
          items:
            $ref: '#/components/schemas/PieceKind'
        default_piece:
          description: For any other feature.
          $ref: '#/components/schemas/PieceStyle'
        table_size:
          $ref: '#/components/schemas/DefaultTableSize'
        night_sight:
          $ref: '#/components/schemas/NightSight'
        hex_games:
          description: What the hazards do in a hex game.
          $ref: '#/components/schemas/HexEffects'
      required:
      - types
    StoredPlanetTable:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
          description: 'Default: `Untitled`.'
        description:
          type: string
          minLength: 0
          maxLength: 2000
        endowment_dice:
          type: string
          minLength: 1
          maxLength: 10
          examples:
          - 2d6
          description: 'Default: `2d6`.'
        types:
          type: array
          minItems: 1
          maxItems: 100
          description: Their ranges cover 1 to 100.
          items:
            $ref: '#/components/schemas/PlanetType'
        traits:
          type: array
          minItems: 0
          maxItems: 100
          items:
            $ref: '#/components/schemas/Trait'
        colonized_as:
          type: string
          minLength: 1
          maxLength: 64
          description: The trait whose features a colonized planet has.
        syllables:
          type: array
          minItems: 0
          maxItems: 6
          description: A name takes one from each list. With none, planets get catalog numbers.
          items:
            type: array
            minItems: 1
            maxItems: 200
            items:
              type: string
              minLength: 0
              maxLength: 16
        pieces:
          type: array
          minItems: 0
          maxItems: 200
          description: The pieces of each feature.
          items:
            $ref: '#/components/schemas/PieceKind'
        default_piece:
          description: For any other feature.
          $ref: '#/components/schemas/PieceStyle'
        table_size:
          $ref: '#/components/schemas/DefaultTableSize'
        night_sight:
          $ref: '#/components/schemas/NightSight'
        hex_games:
          description: What the hazards do in a hex game.
          $ref: '#/components/schemas/HexEffects'
        id:
          type: string
        revision:
          type: integer
          description: '`id@revision` names this revision for good.'
      required:
      - id
      - revision
      - types
    PlanetRollRequest:
      type: object
      properties:
        seed:
          type: string
          minLength: 1
          maxLength: 200
          description: The first planet's seed. The others get seeds of their own from it.
          examples:
          - ganymede
        count:
          type: integer
          minimum: 1
          maximum: 1000
          description: 'Default: `1`.'
        type:
          type: string
          minLength: 1
          maxLength: 64
          description: Skips the d100.
          examples:
          - jungle
        table:
          description: 'An id or a planet table. Default: `standard`.'
          oneOf:
          - type: string
          - $ref: '#/components/schemas/PlanetTable'
    PlanetTrait:
      type: object
      properties:
        id:
          type: string
          minLength: 1
          maxLength: 64
          examples:
          - mineral-rich
        name:
          type: string
          minLength: 1
          maxLength: 100
        effect:
          type: string
          minLength: 0
          maxLength: 400
          description: What players read.
      required:
      - id
    EndowmentModifier:
      type: object
      properties:
        reason:
          type: string
          minLength: 1
          maxLength: 100
        value:
          type: integer
          minimum: -99
          maximum: 99
      required:
      - reason
      - value
    Endowment:
      type: object
      properties:
        dice:
          type: array
          minItems: 0
          maxItems: 6
          items:
            type: integer
            minimum: 1
            maximum: 100
        offset:
          type: integer
          minimum: -9999
          maximum: 9999
          description: What the planet's type adds.
        modifiers:
          type: array
          minItems: 0
          maxItems: 20
          items:
            $ref: '#/components/schemas/EndowmentModifier'
        raw:
          type: integer
          minimum: -19998
          maximum: 19998
          description: The sum of the dice, offset and modifiers.
        tons_per_turn:
          type: integer
          minimum: 0
          maximum: 9999
          description: 'The yield in GU: `raw`, but at least 0.'
      required:
      - tons_per_turn
    RolledPlanet:
      type: object
      properties:
        seed:
          type: string
          minLength: 1
          maxLength: 200
          description: Rolls this planet again, given the same `type` and `table`.
          examples:
          - ganymede
        name:
          type: string
          minLength: 1
          maxLength: 100
        type:
          type: string
          minLength: 1
          maxLength: 64
          examples:
          - jungle
        type_roll:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 100
          description: The d100; null if the type was given.
        chart:
          type: string
          minLength: 1
          maxLength: 100
          description: The chart for a hex game on it.
          examples:
          - T
        stargate_possible:
          type: boolean
          description: 'Default: `false`.'
        traits:
          type: array
          minItems: 0
          maxItems: 20
          items:
            $ref: '#/components/schemas/PlanetTrait'
        endowment:
          $ref: '#/components/schemas/Endowment'
        scenery:
          $ref: '#/components/schemas/Scenery'
        text:
          type: string
          minLength: 1
          maxLength: 2000
          description: Plain words for a chat window. Always written afresh.
        table:
          type: string
          minLength: 1
          maxLength: 100
          description: The stored planet table that rolled it, if not `standard`.
      required:
      - chart
      - endowment
      - name
      - scenery
      - seed
      - traits
      - type
    PlanetRoll:
      type: object
      properties:
        planets:
          type: array
          items:
            $ref: '#/components/schemas/RolledPlanet'
      required:
      - planets
    PlanetRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
        description:
          type: string
          minLength: 0
          maxLength: 2000
        seed:
          type: string
          minLength: 1
          maxLength: 200
          description: The same seed gives the same result.
          examples:
          - ganymede
        type:
          type: string
          minLength: 1
          maxLength: 64
          examples:
          - jungle
        type_roll:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 100
        chart:
          type: string
          minLength: 1
          maxLength: 100
        stargate_possible:
          type: boolean
        traits:
          type: array
          minItems: 0
          maxItems: 20
          items:
            description: A trait's id, or the trait as it was rolled.
            oneOf:
            - type: string
            - $ref: '#/components/schemas/PlanetTrait'
        endowment:
          $ref: '#/components/schemas/Endowment'
        scenery:
          $ref: '#/components/schemas/Scenery'
        text:
          type: string
          minLength: 0
          maxLength: 2000
          description: Shows whether its traits were edited.
        colonized:
          type: boolean
        table:
          description: 'The planet table. Default: `standard`.'
          oneOf:
          - type: string
          - $ref: '#/components/schemas/PlanetTable'
    StoredPlanet:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
        description:
          type: string
          minLength: 0
          maxLength: 2000
        seed:
          type: string
          minLength: 1
          maxLength: 200
          description: Rolls this planet again, given the same `type` and `table`.
          examples:
          - ganymede
        type:
          type: string
          minLength: 1
          maxLength: 64
          examples:
          - jungle
        type_roll:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 100
          description: The d100; null if the type was given.
        chart:
          type: string
          minLength: 1
          maxLength: 100
          description: The chart for a hex game on it.
          examples:
          - T
        stargate_possible:
          type: boolean
          description: 'Default: `false`.'
        traits:
          type: array
          minItems: 0
          maxItems: 20
          items:
            $ref: '#/components/schemas/PlanetTrait'
        endowment:
          $ref: '#/components/schemas/Endowment'
        scenery:
          $ref: '#/components/schemas/Scenery'
        text:
          type: string
          minLength: 1
          maxLength: 2000
          description: Plain words for a chat window. Always written afresh.
        table:
          description: The planet table that it plays by, if not `standard`.
          oneOf:
          - type: string
          - $ref: '#/components/schemas/PlanetTable'
        colonized:
          type: boolean
          description: 'A colonized planet has inhabited terrain in battles. Default: `false`.'
        id:
          type: string
        revision:
          type: integer
          description: '`id@revision` names this revision for good.'
      required:
      - chart
      - endowment
      - id
      - name
      - revision
      - scenery
      - seed
      - traits
      - type
    TileCount:
      type: object
      properties:
        gid:
          type: integer
        count:
          type: integer
      required:
      - count
      - gid
    MapFileLayer:
      type: object
      properties:
        id:
          type:
          - string
          - 'null'
        name:
          type: string
          description: After its groups' names, as in `Land/Forests`.
        visible:
          type: boolean
        used:
          type: boolean
          description: Whether this request reads it.
        hexes:
          type: integer
        tiles:
          type: array
          description: The most frequent first.
          items:
            $ref: '#/components/schemas/TileCount'
      required:
      - hexes
      - id
      - name
      - tiles
      - used
      - visible
    MapFileWord:
      type: object
      properties:
        word:
          type: string
          description: A word or a tile's gid, as `legend` would name it.
        count:
          type: integer
          description: How many hexes and hexsides have it.
        tile_class:
          type:
          - string
          - 'null'
          description: What the tileset calls it.
        terrain:
          type: string
          description: What it becomes under this request's legend.
        built_in:
          type: boolean
          description: Whether a built-in chart knows that terrain.
      required:
      - built_in
      - count
      - terrain
      - tile_class
      - word
    SpelledMap:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
          description: 'Default: `Untitled`.'
        description:
          type: string
          minLength: 0
          maxLength: 2000
        layout:
          type: string
          enum:
          - odd-r
          - even-r
          - odd-q
          - even-q
          description: 'Odd and even refer to the real numbers. Default: `odd-r`.'
        origin:
          $ref: '#/components/schemas/Hex'
        rows:
          type: array
          minItems: 1
          maxItems: 200
          description: Hexes are separated by spaces. `+` joins the keys of one hex, and `.` is no hex.
          items:
            type: string
            minLength: 0
            maxLength: 2097152
            examples:
            - yellow orange+red-brown . green+city
        levels:
          type: array
          minItems: 0
          maxItems: 200
          description: 'Shaped like `rows`: each hex''s level, from -99 to 99, and `.` at a hole. Default:
            all 0.'
          items:
            type: string
            minLength: 0
            maxLength: 2000
            examples:
            - 0 2 . -1
        edges:
          type: array
          minItems: 0
          maxItems: 20000
          description: Terrain on the sides between hexes.
          items:
            $ref: '#/components/schemas/Edge'
      required:
      - origin
      - rows
    MapFileSurvey:
      type: object
      properties:
        format:
          type: string
          description: What the file was read as.
          examples:
          - tmx
        layout:
          type: string
        hexes:
          type: integer
          description: In the layers read, before the legend.
        layers:
          type: array
          description: A Tiled map's.
          items:
            $ref: '#/components/schemas/MapFileLayer'
        words:
          type: array
          description: The most frequent first.
          items:
            $ref: '#/components/schemas/MapFileWord'
        suggested_legend:
          type: object
          description: This request's legend, with terrain of the built-in charts for each word that they
            do not know. Send it as `legend` to apply it.
          additionalProperties:
            type: string
        unrecognized_words:
          type: array
          description: Those that it can only drop or make open ground.
          items:
            type: string
        map:
          description: What would be stored.
          anyOf:
          - $ref: '#/components/schemas/SpelledMap'
          - type: 'null'
        obstacle:
          type:
          - string
          - 'null'
          description: Why the import would be refused.
        warnings:
          type: array
          items:
            type: string
      required:
      - format
      - hexes
      - layers
      - layout
      - map
      - obstacle
      - suggested_legend
      - unrecognized_words
      - warnings
      - words
    ImportedMap:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
          description: 'Default: `Untitled`.'
        description:
          type: string
          minLength: 0
          maxLength: 2000
        layout:
          type: string
          enum:
          - odd-r
          - even-r
          - odd-q
          - even-q
          description: 'Odd and even refer to the real numbers. Default: `odd-r`.'
        origin:
          $ref: '#/components/schemas/Hex'
        rows:
          type: array
          minItems: 1
          maxItems: 200
          description: Hexes are separated by spaces. `+` joins the keys of one hex, and `.` is no hex.
          items:
            type: string
            minLength: 0
            maxLength: 2097152
            examples:
            - yellow orange+red-brown . green+city
        levels:
          type: array
          minItems: 0
          maxItems: 200
          description: 'Shaped like `rows`: each hex''s level, from -99 to 99, and `.` at a hole. Default:
            all 0.'
          items:
            type: string
            minLength: 0
            maxLength: 2000
            examples:
            - 0 2 . -1
        edges:
          type: array
          minItems: 0
          maxItems: 20000
          description: Terrain on the sides between hexes.
          items:
            $ref: '#/components/schemas/Edge'
        id:
          type: string
        revision:
          type: integer
          description: '`id@revision` names this revision for good.'
        warnings:
          type: array
          description: What was skipped, assumed or not known.
          items:
            type: string
      required:
      - id
      - origin
      - revision
      - rows
      - warnings
    GenerateMapRequest:
      type: object
      properties:
        seed:
          type: string
          minLength: 1
          maxLength: 200
          description: 'The same request gives the same map in every release. Default: a new seed.'
          examples:
          - ganymede
        width:
          type: integer
          minimum: 1
          maximum: 200
          description: 'Columns. Default: `36`.'
        height:
          type: integer
          minimum: 1
          maximum: 200
          description: 'Rows. Default: `16`.'
        layout:
          type: string
          enum:
          - odd-r
          - even-r
          - odd-q
          - even-q
          description: 'Default: `odd-r`.'
        planet_type:
          type: string
          enum:
          - lifeless-rock
          - jungle
          - temperate
          - swamp
          - desert
          - ice
          - volcano
          description: 'Sets the mix of terrain. Default: some of everything.'
        relief:
          type: integer
          minimum: 0
          maximum: 99
          description: 'The highest level. It changes no terrain. Default: `0`.'
        name:
          type: string
          minLength: 1
          maxLength: 100
          description: 'Default: named for the planet type.'
    GeneratedMap:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
          description: 'Default: `Untitled`.'
        description:
          type: string
          minLength: 0
          maxLength: 2000
        layout:
          type: string
          enum:
          - odd-r
          - even-r
          - odd-q
          - even-q
          description: 'Odd and even refer to the real numbers. Default: `odd-r`.'
        origin:
          $ref: '#/components/schemas/Hex'
        rows:
          type: array
          minItems: 1
          maxItems: 200
          description: Hexes are separated by spaces. `+` joins the keys of one hex, and `.` is no hex.
          items:
            type: string
            minLength: 0
            maxLength: 2097152
            examples:
            - yellow orange+red-brown . green+city
        levels:
          type: array
          minItems: 0
          maxItems: 200
          description: 'Shaped like `rows`: each hex''s level, from -99 to 99, and `.` at a hole. Default:
            all 0.'
          items:
            type: string
            minLength: 0
            maxLength: 2000
            examples:
            - 0 2 . -1
        edges:
          type: array
          minItems: 0
          maxItems: 20000
          description: Terrain on the sides between hexes.
          items:
            $ref: '#/components/schemas/Edge'
        seed:
          type: string
          description: Makes this map again.
      required:
      - origin
      - rows
      - seed
    Tile:
      type: object
      properties:
        map:
          description: '`tile-1` to `tile-6`, a stored map''s id, or a map.'
          oneOf:
          - type: string
          - $ref: '#/components/schemas/Map'
        turned:
          type: boolean
          description: Upside down.
      required:
      - map
    ComposeMapRequest:
      type: object
      properties:
        tiles:
          type: array
          minItems: 1
          maxItems: 25
          description: Rows of tiles, all of one size and layout.
          items:
            type: array
            minItems: 1
            maxItems: 25
            items:
              $ref: '#/components/schemas/Tile'
        seed:
          type: string
          minLength: 1
          maxLength: 200
          description: 'Deals the same tiles in every release. Default: a new seed.'
          examples:
          - ganymede
        across:
          type: integer
          minimum: 1
          maximum: 16
          description: 'How many to deal in each row. Default: 3.'
        down:
          type: integer
          minimum: 1
          maximum: 25
          description: 'How many rows to deal. Default: 2.'
        name:
          type: string
          minLength: 1
          maxLength: 100
          description: 'Default: `Composed map`.'
    ComposedMap:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
          description: 'Default: `Untitled`.'
        description:
          type: string
          minLength: 0
          maxLength: 2000
        layout:
          type: string
          enum:
          - odd-r
          - even-r
          - odd-q
          - even-q
          description: 'Odd and even refer to the real numbers. Default: `odd-r`.'
        origin:
          $ref: '#/components/schemas/Hex'
        rows:
          type: array
          minItems: 1
          maxItems: 200
          description: Hexes are separated by spaces. `+` joins the keys of one hex, and `.` is no hex.
          items:
            type: string
            minLength: 0
            maxLength: 2097152
            examples:
            - yellow orange+red-brown . green+city
        levels:
          type: array
          minItems: 0
          maxItems: 200
          description: 'Shaped like `rows`: each hex''s level, from -99 to 99, and `.` at a hole. Default:
            all 0.'
          items:
            type: string
            minLength: 0
            maxLength: 2000
            examples:
            - 0 2 . -1
        edges:
          type: array
          minItems: 0
          maxItems: 20000
          description: Terrain on the sides between hexes.
          items:
            $ref: '#/components/schemas/Edge'
        seed:
          type: string
          description: If the tiles were dealt.
        tiles:
          type: array
          description: 'If they were dealt: which, and how.'
          items:
            type: array
            items:
              $ref: '#/components/schemas/Tile'
      required:
      - origin
      - rows
    LooksRequest:
      type: object
      properties:
        chart:
          description: An id or a chart.
          oneOf:
          - type: string
          - $ref: '#/components/schemas/Chart'
      required:
      - chart
    Look:
      type: object
      properties:
        key:
          type: string
        form:
          type: string
          description: '`ground`, `line` or `buildings`.'
        color:
          type: string
          examples:
          - '#88c283'
        pattern:
          type: string
          description: 'SVG: a ground''s path, a line''s dashes, or empty.'
        edge:
          type: string
          description: 'On a hexside: `road`, `river`, `wall`, `hedge`, `cliff` or a plain `band`.'
      required:
      - color
      - edge
      - form
      - key
      - pattern
    Looks:
      type: object
      properties:
        looks:
          type: array
          items:
            $ref: '#/components/schemas/Look'
      required:
      - looks
    Stakes:
      type: object
      properties:
        planet:
          type: boolean
          description: The planet that it is fought on.
        gu:
          type: integer
          minimum: 0
          maximum: 1000000000
          description: Taken from each side at the start.
    NewObjective:
      type: object
      properties:
        hex:
          oneOf:
          - $ref: '#/components/schemas/Hex'
          - type: string
            examples:
            - 3,5
            - '0305'
        name:
          type: string
          minLength: 1
          maxLength: 100
        points:
          type: integer
          minimum: 0
          maximum: 99
          description: 'The most points win. Default: 1.'
        held_by:
          type: string
          minLength: 1
          maxLength: 64
          description: 'The side that holds it at the start. Default: nobody.'
      required:
      - hex
    Clock:
      type: object
      properties:
        turn_s:
          type: integer
          minimum: 1
          maximum: 2592000
          description: The time for a deployment, or for one side's turn.
          examples:
          - 86400
        on_timeout:
          type: string
          enum:
          - computer
          - end_turn
          - concede
          description: With `computer` (default), a veteran finishes the turn.
        strikes:
          type: integer
          minimum: 1
          maximum: 1000
          description: 'After so many timeouts in a row, the side concedes. Default: 3.'
        held:
          type: boolean
          description: It stands still until the referee's `start_clock`.
      required:
      - turn_s
    Deployment:
      type: object
      properties:
        from:
          description: One corner.
          oneOf:
          - $ref: '#/components/schemas/Hex'
          - type: string
            examples:
            - 3,5
            - '0305'
        to:
          description: The opposite corner.
          oneOf:
          - $ref: '#/components/schemas/Hex'
          - type: string
            examples:
            - 3,5
            - '0305'
        hexes:
          type: array
          minItems: 0
          maxItems: 1000
          items:
            oneOf:
            - $ref: '#/components/schemas/Hex'
            - type: string
              examples:
              - 3,5
              - '0305'
    OneGameSide:
      type: object
      properties:
        id:
          type: string
          minLength: 1
          maxLength: 64
          examples:
          - red
        name:
          type: string
          minLength: 1
          maxLength: 100
        player:
          type: string
          minLength: 1
          maxLength: 64
          description: One of the key's players, whose token then plays this side.
        meta:
          type: object
          additionalProperties: true
          description: 'Yours to use: at most 1024 bytes as JSON.'
        computer:
          type: string
          enum:
          - recruit
          - veteran
          - commander
          description: The computer plays it. In strict games only.
        deployment:
          description: 'Where its units with no `hex` go. Default: anywhere.'
          $ref: '#/components/schemas/Deployment'
        team:
          type: string
          minLength: 1
          maxLength: 64
          description: Sides with the same one are allies.
        budget:
          type: integer
          minimum: 1
          maximum: 1000000
          description: It buys units for up to this much while it deploys.
        may_buy:
          type: array
          minItems: 1
          maxItems: 500
          description: 'Unit types. Default: all that have a `cost`.'
          items:
            type: string
            minLength: 1
            maxLength: 64
        faction_id:
          type: string
          minLength: 1
          maxLength: 64
          description: 'In a fight: the faction that plays it. Default: the one with its `id`.'
      required:
      - id
    NewUnit:
      type: object
      properties:
        ew:
          type: integer
          minimum: 0
          maximum: 99
          description: 'Electronic warfare: how much terrain it sees through.'
        attack:
          type: integer
          minimum: 0
          maximum: 99
        defense:
          type: integer
          minimum: 0
          maximum: 99
        weapon:
          type: string
          minLength: 1
          maxLength: 64
          description: One of the ruleset's weapons.
          examples:
          - particle
        range:
          type: integer
          minimum: 0
          maximum: 99
          description: 'In what the ruleset''s `range_in` says. Without it: no limit.'
        move:
          type: integer
          minimum: 0
          maximum: 99
        class:
          type: string
          minLength: 1
          maxLength: 64
          description: 'Default: the ruleset''s first.'
          examples:
          - grav
        active_defense:
          type: boolean
          description: Adds its own defense to a shot at close range.
        height:
          type: integer
          minimum: 1
          maximum: 99
          description: 'Levels above its hex. It sees from there. Default: 1.'
        steps:
          type: integer
          minimum: 1
          maximum: 99
          description: 'How much more damage destroys it. Default: 1.'
        indirect:
          type: boolean
          description: May fire on any enemy that its side detects.
        reaction:
          type: string
          enum:
          - auto
          - hold
          - ask
          description: 'When an enemy moves: `auto` fires at `min_percent` or better, `hold` never fires,
            and `ask` pauses the move for your answer. A unit starts on `auto`.'
        min_percent:
          type: integer
          minimum: 0
          maximum: 100
          description: The lowest chance to hit at which `auto` fires.
          examples:
          - 25
        name:
          type: string
          minLength: 1
          maxLength: 100
        meta:
          type: object
          additionalProperties: true
          description: 'Yours to use: at most 1024 bytes as JSON.'
        id:
          type: string
          minLength: 1
          maxLength: 64
          description: Enemies that detect the unit see it.
          examples:
          - r1
        side:
          type: string
          minLength: 1
          maxLength: 64
          examples:
          - red
        type:
          type: string
          minLength: 1
          maxLength: 64
          description: One of the ruleset's unit types.
          examples:
          - zeta5
        arrives:
          type: integer
          minimum: 1
          maximum: 10000
          description: The turn in which it appears at its `hex`.
        hex:
          description: Leave it out to have the unit's side deploy it in secret.
          oneOf:
          - $ref: '#/components/schemas/Hex'
          - type: string
            examples:
            - 3,5
            - '0305'
      required:
      - id
      - side
    NewSide:
      type: object
      properties:
        id:
          type: string
          minLength: 1
          maxLength: 64
          examples:
          - red
        name:
          type: string
          minLength: 1
          maxLength: 100
        player:
          type: string
          minLength: 1
          maxLength: 64
          description: One of the key's players, whose token then plays this side.
        meta:
          type: object
          additionalProperties: true
          description: 'Yours to use: at most 1024 bytes as JSON.'
        computer:
          type: string
          enum:
          - recruit
          - veteran
          - commander
          description: The computer plays it. In strict games only.
        deployment:
          description: 'Where its units with no `hex` go. Default: anywhere.'
          $ref: '#/components/schemas/Deployment'
        team:
          type: string
          minLength: 1
          maxLength: 64
          description: Sides with the same one are allies.
        budget:
          type: integer
          minimum: 1
          maximum: 1000000
          description: It buys units for up to this much while it deploys.
        may_buy:
          type: array
          minItems: 1
          maxItems: 500
          description: 'Unit types. Default: all that have a `cost`.'
          items:
            type: string
            minLength: 1
            maxLength: 64
      required:
      - id
    NewScenario:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
        description:
          type: string
          minLength: 0
          maxLength: 2000
          description: The briefing, which every view has.
        map:
          description: A map's id, or the map.
          oneOf:
          - type: string
          - $ref: '#/components/schemas/Map'
        chart:
          description: A chart's id, or the chart.
          oneOf:
          - type: string
          - $ref: '#/components/schemas/Chart'
        planet:
          description: A stored planet's id, or the planet. Unless you give your own, the game takes its
            chart, and a map generated from its type and seed.
          oneOf:
          - type: string
          - $ref: '#/components/schemas/PlanetRequest'
        hazards:
          type: boolean
          description: 'Whether the `planet`''s weather, gravity, geysers and so on act. Default: true.'
        ruleset:
          description: 'A ruleset''s id, or the ruleset. Default: `standard`.'
          oneOf:
          - type: string
          - $ref: '#/components/schemas/Ruleset'
        hexside:
          type: string
          enum:
          - defender
          - attacker
          description: 'Whom a line along hexsides favors. Default: `defender`.'
        mode:
          type: string
          enum:
          - strict
          - free
          description: '`strict` (default) enforces turns, movement and one shot. In `free` any side moves
            to any hex at any time, with no reactions; fog and detection still apply.'
        turn_limit:
          type: integer
          minimum: 1
          maximum: 10000
          description: 'Default: the ruleset''s in a strict game, none in a free one.'
        objectives:
          type: array
          minItems: 0
          maxItems: 100
          items:
            $ref: '#/components/schemas/NewObjective'
        holding:
          type: string
          enum:
          - move
          - occupy
          description: '`occupy` (default): a unit takes an objective by starting, deploying, arriving
            or ending a move on it. `move`: only by ending a move there.'
        open_setup:
          type: boolean
          description: 'Tells every side the others'' units, start hexes and arrivals. Default: only in
            a game from a built-in scenario''s id, with that scenario''s units.'
        allow_undo:
          type: boolean
          description: Lets a side undo a move that drew no fire and showed nothing new.
        reaction_timeout_s:
          type: integer
          minimum: 1
          maximum: 2592000
          description: 'How long a move waits for `react` or `pass`. Default: no limit.'
        clock:
          $ref: '#/components/schemas/Clock'
        fog:
          type: boolean
          description: '`false` shows every unit on the map to all. A shot still needs detection.'
        spectators:
          type: string
          enum:
          - public
          - all
          description: '`public` (default) shows spectators no units until the end.'
        sides:
          type: array
          minItems: 2
          maxItems: 8
          description: The first starts.
          items:
            $ref: '#/components/schemas/NewSide'
        units:
          type: array
          minItems: 0
          maxItems: 500
          items:
            $ref: '#/components/schemas/NewUnit'
      required:
      - sides
    GameSetup:
      type: object
      properties:
        external_id:
          type: string
          minLength: 1
          maxLength: 100
          description: Your own name for it, such as a Discord channel's id.
        seed:
          type: string
          minLength: 1
          maxLength: 200
          description: Makes the dice repeatable. It stays secret until the end.
          examples:
          - ganymede
        meta:
          type: object
          additionalProperties: true
          description: 'Yours to use: at most 1024 bytes as JSON.'
        campaign:
          type: string
          minLength: 1
          maxLength: 64
          description: With this, `planet` is the id of one of that campaign's planets.
        stakes:
          description: With none, sides that are factions fight for nothing.
          $ref: '#/components/schemas/Stakes'
        ladder:
          type: string
          minLength: 1
          maxLength: 64
          description: The standings in which it counts.
        name:
          type: string
          minLength: 1
          maxLength: 100
        description:
          type: string
          minLength: 0
          maxLength: 2000
          description: The briefing, which every view has.
        map:
          description: A map's id, or the map.
          oneOf:
          - type: string
          - $ref: '#/components/schemas/Map'
        chart:
          description: A chart's id, or the chart.
          oneOf:
          - type: string
          - $ref: '#/components/schemas/Chart'
        planet:
          description: A stored planet's id, or the planet. Unless you give your own, the game takes its
            chart, and a map generated from its type and seed.
          oneOf:
          - type: string
          - $ref: '#/components/schemas/PlanetRequest'
        hazards:
          type: boolean
          description: 'Whether the `planet`''s weather, gravity, geysers and so on act. Default: true.'
        ruleset:
          description: 'A ruleset''s id, or the ruleset. Default: `standard`.'
          oneOf:
          - type: string
          - $ref: '#/components/schemas/Ruleset'
        hexside:
          type: string
          enum:
          - defender
          - attacker
          description: 'Whom a line along hexsides favors. Default: `defender`.'
        mode:
          type: string
          enum:
          - strict
          - free
          description: '`strict` (default) enforces turns, movement and one shot. In `free` any side moves
            to any hex at any time, with no reactions; fog and detection still apply.'
        turn_limit:
          type: integer
          minimum: 1
          maximum: 10000
          description: 'Default: the ruleset''s in a strict game, none in a free one.'
        objectives:
          type: array
          minItems: 0
          maxItems: 100
          items:
            $ref: '#/components/schemas/NewObjective'
        holding:
          type: string
          enum:
          - move
          - occupy
          description: '`occupy` (default): a unit takes an objective by starting, deploying, arriving
            or ending a move on it. `move`: only by ending a move there.'
        open_setup:
          type: boolean
          description: 'Tells every side the others'' units, start hexes and arrivals. Default: only in
            a game from a built-in scenario''s id, with that scenario''s units.'
        allow_undo:
          type: boolean
          description: Lets a side undo a move that drew no fire and showed nothing new.
        reaction_timeout_s:
          type: integer
          minimum: 1
          maximum: 2592000
          description: 'How long a move waits for `react` or `pass`. Default: no limit.'
        clock:
          $ref: '#/components/schemas/Clock'
        fog:
          type: boolean
          description: '`false` shows every unit on the map to all. A shot still needs detection.'
        spectators:
          type: string
          enum:
          - public
          - all
          description: '`public` (default) shows spectators no units until the end.'
        sides:
          type: array
          minItems: 0
          maxItems: 8
          description: Two or more. The first starts.
          items:
            $ref: '#/components/schemas/OneGameSide'
        units:
          type: array
          minItems: 0
          maxItems: 500
          items:
            $ref: '#/components/schemas/NewUnit'
        scenario:
          description: An id or a scenario. A field beside it replaces its own, and `sides` are merged
            by id.
          oneOf:
          - type: string
          - $ref: '#/components/schemas/NewScenario'
    RevealedDice:
      type: object
      properties:
        seed:
          type: string
        salt:
          type: string
          description: '`dice_commitment` is the SHA-256 of `salt:seed`.'
      required:
      - salt
      - seed
    GameClock:
      type: object
      properties:
        turn_s:
          type: integer
          description: The time for a deployment, or for one side's turn.
          examples:
          - 86400
        on_timeout:
          type: string
          enum:
          - computer
          - end_turn
          - concede
          description: With `computer` (default), a veteran finishes the turn.
        strikes:
          type: integer
          description: 'After so many timeouts in a row, the side concedes. Default: 3.'
        held:
          type: boolean
          description: It stands still until the referee's `start_clock`.
      required:
      - held
      - on_timeout
      - strikes
      - turn_s
    HexConditions:
      type: object
      properties:
        weather:
          type: array
          description: Such as `mist`, `rain` or `blizzard`.
          items:
            type: string
        least_detect:
          type: integer
          description: No hex has a `detect` below this.
        cover:
          type: integer
          description: Added to every hex's `defense`.
        cost:
          type: integer
          description: Added to the cost of every step.
        move:
          type: integer
          description: Added to every unit's `move`, which a view gives with it.
      required:
      - cost
      - cover
      - least_detect
      - move
      - weather
    GameHazards:
      type: object
      properties:
        now:
          $ref: '#/components/schemas/HexConditions'
        forecast:
          description: Next turn's, if nothing new comes.
          $ref: '#/components/schemas/HexConditions'
        geysers:
          type: array
          items:
            $ref: '#/components/schemas/Hex'
        blasts:
          type: array
          description: Where geysers erupted and meteors landed as this turn started.
          items:
            $ref: '#/components/schemas/Hex'
      required:
      - blasts
      - forecast
      - geysers
      - now
    PendingMove:
      type: object
      properties:
        unit:
          type: string
          description: The mover.
        hex:
          $ref: '#/components/schemas/Hex'
        waiting_for:
          type: string
          description: The side that is asked.
        expires_at:
          type:
          - string
          - 'null'
          description: When its units act as on `auto`.
        path:
          type: array
          description: 'For the mover''s side: the hexes still to enter.'
          items:
            $ref: '#/components/schemas/Hex'
        offered:
          type: array
          description: 'For the side that is asked: its units that may fire.'
          items:
            type: string
      required:
      - expires_at
      - hex
      - unit
      - waiting_for
    Score:
      type: object
      properties:
        side:
          type: string
        objectives:
          type: integer
        units:
          type: integer
          description: How many survive.
        points:
          type: integer
          description: Of those objectives.
        cost:
          type:
          - integer
          - 'null'
          description: Of the survivors, in a game with budgets.
      required:
      - objectives
      - side
      - units
    GameResult:
      type: object
      properties:
        winners:
          type: array
          description: Empty for a draw.
          items:
            type: string
        reason:
          type: string
          enum:
          - last_side_standing
          - concession
          - turn_limit
          - referee
          - called_off
        decided_by:
          type:
          - string
          - 'null'
          enum:
          - objectives
          - units
          - cost
          - null
          description: If it was won on points.
        scores:
          type: array
          items:
            $ref: '#/components/schemas/Score'
        note:
          type:
          - string
          - 'null'
          description: The referee's.
      required:
      - decided_by
      - note
      - reason
      - scores
      - winners
    DeploymentArea:
      type: object
      properties:
        from:
          description: A rectangle's lowest column and row.
          $ref: '#/components/schemas/Hex'
        to:
          description: Its highest.
          $ref: '#/components/schemas/Hex'
        hexes:
          type: array
          description: Hexes besides the rectangle's.
          items:
            $ref: '#/components/schemas/Hex'
      required:
      - hexes
    LeftOut:
      type: object
      properties:
        id:
          type: string
        name:
          type:
          - string
          - 'null'
        reason:
          type: string
      required:
      - id
      - name
      - reason
    GameSide:
      type: object
      properties:
        id:
          type: string
        name:
          type:
          - string
          - 'null'
        ready:
          type: boolean
          description: Whether it has finished deploying.
        out:
          type:
          - string
          - 'null'
          enum:
          - conceded
          - eliminated
          - null
          description: Null while it plays.
        computer:
          type:
          - string
          - 'null'
          enum:
          - recruit
          - veteran
          - commander
          - null
          description: Its level, if the computer plays it.
        team:
          type:
          - string
          - 'null'
        player:
          type: string
          description: The player who is seated here.
        faction_id:
          type: string
          description: 'In a fight: the faction that plays it.'
        timeouts:
          type: integer
          description: 'With a clock: how many it has had in a row.'
        late:
          type: boolean
          description: 'With a clock: whether the computer is finishing its turn.'
        budget:
          type: integer
          description: In an open set-up, enemies know it and the `prices`.
        budget_left:
          type: integer
        may_buy:
          type: array
          description: Unit types, without those that the planet bars.
          items:
            type: string
        prices:
          type: object
          description: Of each of those.
          additionalProperties:
            type: integer
        deployment:
          $ref: '#/components/schemas/DeploymentArea'
        left_out:
          type: array
          description: Its units that the planet bars, if any.
          items:
            $ref: '#/components/schemas/LeftOut'
        sees:
          type: array
          description: 'For the referee: the enemies in this side''s view.'
          items:
            type: string
        meta:
          type: object
          additionalProperties: true
          description: 'Yours to use: at most 1024 bytes as JSON.'
      required:
      - computer
      - id
      - name
      - out
      - ready
      - team
    GameUnit:
      type: object
      properties:
        ew:
          type: integer
          description: 'Electronic warfare: how much terrain it sees through.'
        attack:
          type: integer
        defense:
          type: integer
        weapon:
          type:
          - string
          - 'null'
          description: One of the ruleset's weapons.
          examples:
          - particle
        range:
          type:
          - integer
          - 'null'
          description: 'In what the ruleset''s `range_in` says. Without it: no limit.'
        move:
          type: integer
        active_defense:
          type: boolean
          description: Adds its own defense to a shot at close range.
        height:
          type: integer
          description: 'Levels above its hex. It sees from there. Default: 1.'
        steps:
          type: integer
          description: 'How much more damage destroys it. Default: 1.'
        indirect:
          type: boolean
          description: May fire on any enemy that its side detects.
        class:
          type: string
          description: 'Default: the ruleset''s first.'
          examples:
          - grav
        id:
          type: string
        side:
          type: string
        name:
          type:
          - string
          - 'null'
        type:
          type:
          - string
          - 'null'
        hex:
          description: Null until it is deployed.
          anyOf:
          - $ref: '#/components/schemas/Hex'
          - type: 'null'
        status:
          type: string
          enum:
          - active
          - disrupted
          - destroyed
          - withdrawn
          - reserve
        loaded:
          type: boolean
          description: Whether it still has its shot.
        moved:
          type: boolean
          description: Whether it has moved since its side's turn last started.
        reaction:
          type: string
          enum:
          - auto
          - hold
          - ask
        min_percent:
          type: integer
        usual_move:
          type: integer
          description: If gravity or the weather has changed its `move`.
        malfunctions:
          type: array
          description: Such as `stalled` or `shaken`, if any.
          items:
            type: string
        arrives:
          type: integer
          description: 'For a reinforcement: the turn in which it leaves `reserve`.'
        paid:
          type: integer
          description: If its side bought it.
        meta:
          type: object
          additionalProperties: true
          description: 'Yours to use: at most 1024 bytes as JSON.'
      required:
      - active_defense
      - attack
      - class
      - defense
      - ew
      - hex
      - id
      - move
      - name
      - range
      - side
      - status
      - type
      - weapon
    Sighting:
      type: object
      properties:
        id:
          type: string
        side:
          type: string
        name:
          type:
          - string
          - 'null'
        type:
          type:
          - string
          - 'null'
        class:
          type: string
        hex:
          $ref: '#/components/schemas/Hex'
        turn:
          type: integer
          description: 0 if this is where an open set-up starts it.
      required:
      - class
      - hex
      - id
      - name
      - side
      - turn
      - type
    StatedUnit:
      type: object
      properties:
        ew:
          type: integer
          description: 'Electronic warfare: how much terrain it sees through.'
        attack:
          type: integer
        defense:
          type: integer
        weapon:
          type:
          - string
          - 'null'
          description: One of the ruleset's weapons.
          examples:
          - particle
        range:
          type:
          - integer
          - 'null'
          description: 'In what the ruleset''s `range_in` says. Without it: no limit.'
        move:
          type: integer
        active_defense:
          type: boolean
          description: Adds its own defense to a shot at close range.
        height:
          type: integer
          description: 'Levels above its hex. It sees from there. Default: 1.'
        steps:
          type: integer
          description: 'How much more damage destroys it. Default: 1.'
        indirect:
          type: boolean
          description: May fire on any enemy that its side detects.
        class:
          type: string
          description: 'Default: the ruleset''s first.'
          examples:
          - grav
        id:
          type: string
        side:
          type: string
        name:
          type:
          - string
          - 'null'
        type:
          type:
          - string
          - 'null'
        hex:
          description: Where it starts or arrives. Null if its side deploys it.
          anyOf:
          - $ref: '#/components/schemas/Hex'
          - type: 'null'
        status:
          type: string
          enum:
          - active
          - disrupted
          - destroyed
          - withdrawn
          - reserve
          description: '`active`, or `reserve` for a reinforcement.'
        arrives:
          type:
          - integer
          - 'null'
          description: The turn in which a reinforcement is due.
      required:
      - active_defense
      - arrives
      - attack
      - class
      - defense
      - ew
      - hex
      - id
      - move
      - name
      - range
      - side
      - status
      - type
      - weapon
    Objective:
      type: object
      properties:
        hex:
          $ref: '#/components/schemas/Hex'
        name:
          type:
          - string
          - 'null'
        points:
          type: integer
        held_by:
          type:
          - string
          - 'null'
          description: Shown to the referee, and to all at the end.
      required:
      - hex
      - name
      - points
    Tokens:
      type: object
      properties:
        referee:
          type: string
        spectator:
          type: string
        sides:
          type: object
          additionalProperties:
            type: string
      required:
      - referee
      - sides
      - spectator
    NewGame:
      type: object
      properties:
        waiting_for:
          type: array
          description: The sides whose move it is.
          items:
            type: string
        deadline:
          type:
          - string
          - 'null'
          description: When their time runs out.
        winners:
          type: array
          description: Empty until the end, and for a draw.
          items:
            type: string
        scenario:
          type:
          - string
          - 'null'
          description: The id of the one that it was started from.
        imported:
          type: boolean
        ladder:
          type: string
        rematch:
          type: string
          description: Its id, once someone has asked for one.
        rematch_of:
          type: string
          description: The game to ask a rematch of, to accept this one.
        yet_to_accept:
          type: array
          description: 'In a rematch: the sides that have not asked.'
          items:
            type: string
        id:
          type: string
        version:
          type: integer
          description: The `seq` of the last event that you can see.
        status:
          type: string
          enum:
          - deploying
          - playing
          - finished
        role:
          type: string
          enum:
          - referee
          - side
          - spectator
        side:
          type:
          - string
          - 'null'
          description: The side that you are looking as.
        created_at:
          type: string
        seeded:
          type: boolean
          description: Whether its creator chose the seed.
        dice_commitment:
          type: string
        revealed_dice:
          description: Present once it is finished.
          $ref: '#/components/schemas/RevealedDice'
        external_id:
          type: string
          description: Shown to the referee.
        meta:
          type: object
          additionalProperties: true
          description: 'Yours to use: at most 1024 bytes as JSON.'
        stakes:
          description: Present with `campaign`.
          $ref: '#/components/schemas/Stakes'
        campaign:
          type: string
          description: The campaign in which it is a fight, if it is one.
        clock:
          anyOf:
          - $ref: '#/components/schemas/GameClock'
          - type: 'null'
        hazards:
          description: Null unless the planet acts.
          anyOf:
          - $ref: '#/components/schemas/GameHazards'
          - type: 'null'
        pending:
          anyOf:
          - $ref: '#/components/schemas/PendingMove'
          - type: 'null'
        result:
          anyOf:
          - $ref: '#/components/schemas/GameResult'
          - type: 'null'
        name:
          type:
          - string
          - 'null'
        description:
          type:
          - string
          - 'null'
          description: The briefing.
        victory:
          type: string
          description: How this game is won.
        holding:
          type: string
          enum:
          - move
          - occupy
        mode:
          type: string
          enum:
          - strict
          - free
        hexside:
          type: string
          enum:
          - defender
          - attacker
        spectators:
          type: string
          enum:
          - public
          - all
        allow_undo:
          type: boolean
        reaction_timeout_s:
          type:
          - integer
          - 'null'
        fog:
          type: boolean
        turn:
          type: integer
          description: From 1; 0 while deploying.
        turn_limit:
          type:
          - integer
          - 'null'
        active_side:
          type:
          - string
          - 'null'
          description: Null while deploying, in a free game, and at the end.
        sides:
          type: array
          description: In turn order.
          items:
            $ref: '#/components/schemas/GameSide'
        units:
          type: array
          description: Your team's, enemies in sight, and those you saw fall.
          items:
            $ref: '#/components/schemas/GameUnit'
        last_seen:
          type: array
          items:
            $ref: '#/components/schemas/Sighting'
        open_setup:
          type: boolean
          description: Whether every side knows the others' units from the start.
        stated_units:
          type: array
          description: In an open set-up, every side's but yours.
          items:
            $ref: '#/components/schemas/StatedUnit'
        objectives:
          type: array
          items:
            $ref: '#/components/schemas/Objective'
        claimed:
          type:
          - array
          - 'null'
          description: The objectives that your side holds, as far as it knows. Null for a referee or
            spectator, and in a game that release 0.1 began.
          items:
            $ref: '#/components/schemas/Hex'
        commands:
          type: array
          description: Those that you may give now. A unit's options say how.
          items:
            type: string
        undoes:
          type:
          - string
          - 'null'
          description: What your `undo` would take back, in words. Null if you have none.
        text:
          type: string
          description: Plain words for a chat window.
        tokens:
          description: Shown only now.
          $ref: '#/components/schemas/Tokens'
      required:
      - active_side
      - allow_undo
      - claimed
      - clock
      - commands
      - created_at
      - deadline
      - description
      - dice_commitment
      - fog
      - hazards
      - hexside
      - holding
      - id
      - imported
      - last_seen
      - mode
      - name
      - objectives
      - open_setup
      - pending
      - reaction_timeout_s
      - result
      - role
      - scenario
      - seeded
      - side
      - sides
      - spectators
      - stated_units
      - status
      - text
      - tokens
      - turn
      - turn_limit
      - undoes
      - units
      - version
      - victory
      - waiting_for
      - winners
    ListedSide:
      type: object
      properties:
        id:
          type: string
        player:
          type:
          - string
          - 'null'
        team:
          type:
          - string
          - 'null'
      required:
      - id
      - player
      - team
    LogSummary:
      type: object
      properties:
        waiting_for:
          type: array
          description: The sides whose move it is.
          items:
            type: string
        deadline:
          type:
          - string
          - 'null'
          description: When their time runs out.
        winners:
          type: array
          description: Empty until the end, and for a draw.
          items:
            type: string
        scenario:
          type:
          - string
          - 'null'
          description: The id of the one that it was started from.
        imported:
          type: boolean
        ladder:
          type: string
        rematch:
          type: string
          description: Its id, once someone has asked for one.
        rematch_of:
          type: string
          description: The game to ask a rematch of, to accept this one.
        yet_to_accept:
          type: array
          description: 'In a rematch: the sides that have not asked.'
          items:
            type: string
        id:
          type: string
        kind:
          type: string
          enum:
          - game
          - battle
          - campaign
        external_id:
          type:
          - string
          - 'null'
        status:
          type: string
          enum:
          - deploying
          - playing
          - finished
          - deleted
          description: '`deleted` only among a key''s changes.'
        version:
          type: integer
          description: The referee's, unless it is listed for a token or a player.
        turn:
          type: integer
        sides:
          type: array
          items:
            $ref: '#/components/schemas/ListedSide'
        side:
          type: string
          description: The player's or the faction's own.
        created_at:
          type: string
        updated_at:
          type: string
        name:
          type: string
          description: If it has one.
        campaign:
          type: string
          description: If it is a fight.
        meta:
          type: object
          additionalProperties: true
          description: 'Yours to use: at most 1024 bytes as JSON.'
      required:
      - created_at
      - deadline
      - external_id
      - id
      - imported
      - kind
      - scenario
      - sides
      - status
      - turn
      - updated_at
      - version
      - waiting_for
      - winners
    LogSummaryPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/LogSummary'
        next:
          type:
          - string
          - 'null'
          description: The next page's `cursor`, if any.
      required:
      - items
      - next
    Game:
      type: object
      properties:
        waiting_for:
          type: array
          description: The sides whose move it is.
          items:
            type: string
        deadline:
          type:
          - string
          - 'null'
          description: When their time runs out.
        winners:
          type: array
          description: Empty until the end, and for a draw.
          items:
            type: string
        scenario:
          type:
          - string
          - 'null'
          description: The id of the one that it was started from.
        imported:
          type: boolean
        ladder:
          type: string
        rematch:
          type: string
          description: Its id, once someone has asked for one.
        rematch_of:
          type: string
          description: The game to ask a rematch of, to accept this one.
        yet_to_accept:
          type: array
          description: 'In a rematch: the sides that have not asked.'
          items:
            type: string
        id:
          type: string
        version:
          type: integer
          description: The `seq` of the last event that you can see.
        status:
          type: string
          enum:
          - deploying
          - playing
          - finished
        role:
          type: string
          enum:
          - referee
          - side
          - spectator
        side:
          type:
          - string
          - 'null'
          description: The side that you are looking as.
        created_at:
          type: string
        seeded:
          type: boolean
          description: Whether its creator chose the seed.
        dice_commitment:
          type: string
        revealed_dice:
          description: Present once it is finished.
          $ref: '#/components/schemas/RevealedDice'
        external_id:
          type: string
          description: Shown to the referee.
        meta:
          type: object
          additionalProperties: true
          description: 'Yours to use: at most 1024 bytes as JSON.'
        stakes:
          description: Present with `campaign`.
          $ref: '#/components/schemas/Stakes'
        campaign:
          type: string
          description: The campaign in which it is a fight, if it is one.
        clock:
          anyOf:
          - $ref: '#/components/schemas/GameClock'
          - type: 'null'
        hazards:
          description: Null unless the planet acts.
          anyOf:
          - $ref: '#/components/schemas/GameHazards'
          - type: 'null'
        pending:
          anyOf:
          - $ref: '#/components/schemas/PendingMove'
          - type: 'null'
        result:
          anyOf:
          - $ref: '#/components/schemas/GameResult'
          - type: 'null'
        name:
          type:
          - string
          - 'null'
        description:
          type:
          - string
          - 'null'
          description: The briefing.
        victory:
          type: string
          description: How this game is won.
        holding:
          type: string
          enum:
          - move
          - occupy
        mode:
          type: string
          enum:
          - strict
          - free
        hexside:
          type: string
          enum:
          - defender
          - attacker
        spectators:
          type: string
          enum:
          - public
          - all
        allow_undo:
          type: boolean
        reaction_timeout_s:
          type:
          - integer
          - 'null'
        fog:
          type: boolean
        turn:
          type: integer
          description: From 1; 0 while deploying.
        turn_limit:
          type:
          - integer
          - 'null'
        active_side:
          type:
          - string
          - 'null'
          description: Null while deploying, in a free game, and at the end.
        sides:
          type: array
          description: In turn order.
          items:
            $ref: '#/components/schemas/GameSide'
        units:
          type: array
          description: Your team's, enemies in sight, and those you saw fall.
          items:
            $ref: '#/components/schemas/GameUnit'
        last_seen:
          type: array
          items:
            $ref: '#/components/schemas/Sighting'
        open_setup:
          type: boolean
          description: Whether every side knows the others' units from the start.
        stated_units:
          type: array
          description: In an open set-up, every side's but yours.
          items:
            $ref: '#/components/schemas/StatedUnit'
        objectives:
          type: array
          items:
            $ref: '#/components/schemas/Objective'
        claimed:
          type:
          - array
          - 'null'
          description: The objectives that your side holds, as far as it knows. Null for a referee or
            spectator, and in a game that release 0.1 began.
          items:
            $ref: '#/components/schemas/Hex'
        commands:
          type: array
          description: Those that you may give now. A unit's options say how.
          items:
            type: string
        undoes:
          type:
          - string
          - 'null'
          description: What your `undo` would take back, in words. Null if you have none.
        text:
          type: string
          description: Plain words for a chat window.
      required:
      - active_side
      - allow_undo
      - claimed
      - clock
      - commands
      - created_at
      - deadline
      - description
      - dice_commitment
      - fog
      - hazards
      - hexside
      - holding
      - id
      - imported
      - last_seen
      - mode
      - name
      - objectives
      - open_setup
      - pending
      - reaction_timeout_s
      - result
      - role
      - scenario
      - seeded
      - side
      - sides
      - spectators
      - stated_units
      - status
      - text
      - turn
      - turn_limit
      - undoes
      - units
      - version
      - victory
      - waiting_for
      - winners
    GameCommandDeploy:
      type: object
      properties:
        type:
          type: string
          enum:
          - deploy
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        unit:
          type: string
          minLength: 1
          maxLength: 64
          examples:
          - r1
        hex:
          oneOf:
          - $ref: '#/components/schemas/Hex'
          - type: string
            examples:
            - 3,5
            - '0305'
      required:
      - hex
      - type
      - unit
      description: Put a unit in its side's area, or somewhere else in it, before saying `ready`.
    GameCommandMove:
      type: object
      properties:
        type:
          type: string
          enum:
          - move
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        unit:
          type: string
          minLength: 1
          maxLength: 64
          examples:
          - r1
        to:
          oneOf:
          - $ref: '#/components/schemas/Hex'
          - type: string
            examples:
            - 3,5
            - '0305'
        path:
          type: array
          minItems: 1
          maxItems: 100
          description: Each hex to enter, in order.
          items:
            oneOf:
            - $ref: '#/components/schemas/Hex'
            - type: string
              examples:
              - 3,5
              - '0305'
      required:
      - type
      - unit
      description: Move a unit along `path`, or by the cheapest path `to` a hex.
    GameCommandFire:
      type: object
      properties:
        type:
          type: string
          enum:
          - fire
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        unit:
          type: string
          minLength: 1
          maxLength: 64
          examples:
          - r1
        target:
          type: string
          minLength: 1
          maxLength: 64
          examples:
          - b1
        targets:
          type: array
          minItems: 1
          maxItems: 10
          items:
            type: string
            minLength: 1
            maxLength: 64
        modifiers:
          type: array
          minItems: 0
          maxItems: 20
          description: Added to the differential. For a free game or the referee.
          items:
            $ref: '#/components/schemas/Modifier'
        dice:
          type: array
          minItems: 0
          maxItems: 200
          description: Rolled at a real table, in order. For a free game or the referee.
          items:
            type: integer
            minimum: 1
            maximum: 100
        units:
          type: array
          minItems: 1
          maxItems: 10
          description: For combined fire. The first gives the line, the EW and the bonuses.
          items:
            type: string
            minLength: 1
            maxLength: 64
        spotter:
          type: string
          minLength: 1
          maxLength: 64
          description: 'For an indirect shot: a friend that detects the target. Default: any.'
      required:
      - type
      description: Spend the unit's shot on a `target`, or with missiles on several `targets` in one hex.
    GameCommandReact:
      type: object
      properties:
        type:
          type: string
          enum:
          - react
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        unit:
          type: string
          minLength: 1
          maxLength: 64
          examples:
          - r1
      required:
      - type
      - unit
      description: Fire on the paused mover, with one of the units in `pending.offered`.
    GameCommandSetReaction:
      type: object
      properties:
        type:
          type: string
          enum:
          - set_reaction
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        unit:
          type: string
          minLength: 1
          maxLength: 64
          examples:
          - r1
        reaction:
          type: string
          enum:
          - auto
          - hold
          - ask
          description: 'When an enemy moves: `auto` fires at `min_percent` or better, `hold` never fires,
            and `ask` pauses the move for your answer. A unit starts on `auto`.'
        min_percent:
          type: integer
          minimum: 0
          maximum: 100
          description: The lowest chance to hit at which `auto` fires.
          examples:
          - 25
      required:
      - type
      - unit
      description: Change a unit's standing order, at any time. The enemy is never shown it.
    GameCommandSell:
      type: object
      properties:
        type:
          type: string
          enum:
          - sell
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        unit:
          type: string
          minLength: 1
          maxLength: 64
          examples:
          - r1
      required:
      - type
      - unit
      description: Give a bought unit back for its whole price, before saying `ready`.
    GameCommandBuy:
      type: object
      properties:
        type:
          type: string
          enum:
          - buy
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        unit_type:
          type: string
          minLength: 1
          maxLength: 64
          description: One of the ruleset's unit types.
          examples:
          - zeta5
        hex:
          description: Deploys it there too.
          oneOf:
          - $ref: '#/components/schemas/Hex'
          - type: string
            examples:
            - 3,5
            - '0305'
        name:
          type: string
          minLength: 1
          maxLength: 100
        side:
          type: string
          minLength: 1
          maxLength: 64
          description: 'For the referee: the side to act for.'
      required:
      - type
      - unit_type
      description: Buy a unit from your `budget`, in secret, before saying `ready`. The event gives its
        id.
    GameCommandReady:
      type: object
      properties:
        type:
          type: string
          enum:
          - ready
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        side:
          type: string
          minLength: 1
          maxLength: 64
          description: 'For the referee: the side to act for.'
      required:
      - type
      description: Finish deploying. Play starts when every side has.
    GameCommandPass:
      type: object
      properties:
        type:
          type: string
          enum:
          - pass
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        side:
          type: string
          minLength: 1
          maxLength: 64
          description: 'For the referee: the side to act for.'
      required:
      - type
      description: Let the paused move go on to its next hex.
    GameCommandEndTurn:
      type: object
      properties:
        type:
          type: string
          enum:
          - end_turn
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        side:
          type: string
          minLength: 1
          maxLength: 64
          description: 'For the referee: the side to act for.'
      required:
      - type
      description: End your side's turn. In a free game, end the turn for everyone.
    GameCommandConcede:
      type: object
      properties:
        type:
          type: string
          enum:
          - concede
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        side:
          type: string
          minLength: 1
          maxLength: 64
          description: 'For the referee: the side to act for.'
      required:
      - type
      description: Leave the game, at any time.
    GameCommandUndo:
      type: object
      properties:
        type:
          type: string
          enum:
          - undo
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
      required:
      - type
      description: A side takes back its last move, if allowed; the referee, the last command of any kind.
    GameCommandAddUnit:
      type: object
      properties:
        type:
          type: string
          enum:
          - add_unit
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        unit:
          $ref: '#/components/schemas/NewUnit'
      required:
      - type
      - unit
      description: 'For the referee: bring in a unit.'
    GameCommandEditUnit:
      type: object
      properties:
        type:
          type: string
          enum:
          - edit_unit
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        ew:
          type: integer
          minimum: 0
          maximum: 99
          description: 'Electronic warfare: how much terrain it sees through.'
        attack:
          type: integer
          minimum: 0
          maximum: 99
        defense:
          type: integer
          minimum: 0
          maximum: 99
        weapon:
          type: string
          minLength: 1
          maxLength: 64
          description: One of the ruleset's weapons.
          examples:
          - particle
        range:
          type: integer
          minimum: 0
          maximum: 99
          description: 'In what the ruleset''s `range_in` says. Without it: no limit.'
        move:
          type: integer
          minimum: 0
          maximum: 99
        class:
          type: string
          minLength: 1
          maxLength: 64
          description: 'Default: the ruleset''s first.'
          examples:
          - grav
        active_defense:
          type: boolean
          description: Adds its own defense to a shot at close range.
        height:
          type: integer
          minimum: 1
          maximum: 99
          description: 'Levels above its hex. It sees from there. Default: 1.'
        steps:
          type: integer
          minimum: 1
          maximum: 99
          description: 'How much more damage destroys it. Default: 1.'
        indirect:
          type: boolean
          description: May fire on any enemy that its side detects.
        reaction:
          type: string
          enum:
          - auto
          - hold
          - ask
          description: 'When an enemy moves: `auto` fires at `min_percent` or better, `hold` never fires,
            and `ask` pauses the move for your answer. A unit starts on `auto`.'
        min_percent:
          type: integer
          minimum: 0
          maximum: 100
          description: The lowest chance to hit at which `auto` fires.
          examples:
          - 25
        name:
          type: string
          minLength: 1
          maxLength: 100
        meta:
          type: object
          additionalProperties: true
          description: 'Yours to use: at most 1024 bytes as JSON.'
        unit:
          type: string
          minLength: 1
          maxLength: 64
          examples:
          - r1
        hex:
          oneOf:
          - $ref: '#/components/schemas/Hex'
          - type: string
            examples:
            - 3,5
            - '0305'
        status:
          type: string
          enum:
          - active
          - disrupted
          - destroyed
        unit_type:
          type: string
          minLength: 1
          maxLength: 64
          description: Takes all of this type's values; those given beside it win.
          examples:
          - zeta5
        loaded:
          type: boolean
        moved:
          type: boolean
      required:
      - type
      - unit
      description: 'For the referee: change the given fields of a unit, and keep the rest.'
    GameCommandRemoveUnit:
      type: object
      properties:
        type:
          type: string
          enum:
          - remove_unit
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        unit:
          type: string
          minLength: 1
          maxLength: 64
          examples:
          - r1
      required:
      - type
      - unit
      description: 'For the referee: take a unit out of the game, leaving no wreck.'
    GameCommandEditSide:
      type: object
      properties:
        type:
          type: string
          enum:
          - edit_side
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        side:
          type: string
          minLength: 1
          maxLength: 64
        name:
          type: string
          minLength: 1
          maxLength: 100
        meta:
          type: object
          additionalProperties: true
          description: 'Yours to use: at most 1024 bytes as JSON.'
        computer:
          type: string
          enum:
          - recruit
          - veteran
          - commander
          - 'off'
          description: Hands the side to the computer. `off` takes it back.
      required:
      - side
      - type
      description: 'For the referee: rename a side, replace its `meta`, or hand it to the computer and
        back.'
    GameCommandSetObjective:
      type: object
      properties:
        type:
          type: string
          enum:
          - set_objective
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        hex:
          oneOf:
          - $ref: '#/components/schemas/Hex'
          - type: string
            examples:
            - 3,5
            - '0305'
        side:
          type: string
          minLength: 1
          maxLength: 64
          description: Leave it out for nobody.
      required:
      - hex
      - type
      description: 'For the referee: say who holds an objective.'
    GameCommandEndGame:
      type: object
      properties:
        type:
          type: string
          enum:
          - end_game
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        winners:
          type: array
          minItems: 0
          maxItems: 8
          description: 'Empty for a draw. Default: score it as at the turn limit.'
          items:
            type: string
            minLength: 1
            maxLength: 64
        note:
          type: string
          minLength: 1
          maxLength: 500
          description: Shown to everyone with the result.
        called_off:
          type: boolean
          description: End it with no result. It counts in no standings.
      required:
      - type
      description: 'For the referee: end the game for good.'
    GameCommandExtend:
      type: object
      properties:
        type:
          type: string
          enum:
          - extend
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        seconds:
          type: integer
          minimum: 1
          maximum: 2592000
          examples:
          - 3600
      required:
      - seconds
      - type
      description: 'For the referee: put the present deadline off.'
    GameCommandStartClock:
      type: object
      properties:
        type:
          type: string
          enum:
          - start_clock
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
      required:
      - type
      description: 'For the referee: start a clock that was set up as `held`.'
    GameCommand:
      oneOf:
      - $ref: '#/components/schemas/GameCommandDeploy'
      - $ref: '#/components/schemas/GameCommandMove'
      - $ref: '#/components/schemas/GameCommandFire'
      - $ref: '#/components/schemas/GameCommandReact'
      - $ref: '#/components/schemas/GameCommandSetReaction'
      - $ref: '#/components/schemas/GameCommandSell'
      - $ref: '#/components/schemas/GameCommandBuy'
      - $ref: '#/components/schemas/GameCommandReady'
      - $ref: '#/components/schemas/GameCommandPass'
      - $ref: '#/components/schemas/GameCommandEndTurn'
      - $ref: '#/components/schemas/GameCommandConcede'
      - $ref: '#/components/schemas/GameCommandUndo'
      - $ref: '#/components/schemas/GameCommandAddUnit'
      - $ref: '#/components/schemas/GameCommandEditUnit'
      - $ref: '#/components/schemas/GameCommandRemoveUnit'
      - $ref: '#/components/schemas/GameCommandEditSide'
      - $ref: '#/components/schemas/GameCommandSetObjective'
      - $ref: '#/components/schemas/GameCommandEndGame'
      - $ref: '#/components/schemas/GameCommandExtend'
      - $ref: '#/components/schemas/GameCommandStartClock'
      discriminator:
        propertyName: type
        mapping:
          deploy: '#/components/schemas/GameCommandDeploy'
          move: '#/components/schemas/GameCommandMove'
          fire: '#/components/schemas/GameCommandFire'
          react: '#/components/schemas/GameCommandReact'
          set_reaction: '#/components/schemas/GameCommandSetReaction'
          sell: '#/components/schemas/GameCommandSell'
          buy: '#/components/schemas/GameCommandBuy'
          ready: '#/components/schemas/GameCommandReady'
          pass: '#/components/schemas/GameCommandPass'
          end_turn: '#/components/schemas/GameCommandEndTurn'
          concede: '#/components/schemas/GameCommandConcede'
          undo: '#/components/schemas/GameCommandUndo'
          add_unit: '#/components/schemas/GameCommandAddUnit'
          edit_unit: '#/components/schemas/GameCommandEditUnit'
          remove_unit: '#/components/schemas/GameCommandRemoveUnit'
          edit_side: '#/components/schemas/GameCommandEditSide'
          set_objective: '#/components/schemas/GameCommandSetObjective'
          end_game: '#/components/schemas/GameCommandEndGame'
          extend: '#/components/schemas/GameCommandExtend'
          start_clock: '#/components/schemas/GameCommandStartClock'
    GameEventGameCreated:
      type: object
      properties:
        type:
          type: string
          enum:
          - game_created
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        sides:
          type: array
          description: In turn order.
          items:
            type: string
      required:
      - at
      - seq
      - sides
      - text
      - type
      description: The first event, for everyone.
    GameEventUnitBought:
      type: object
      properties:
        type:
          type: string
          enum:
          - unit_bought
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        unit:
          $ref: '#/components/schemas/GameUnit'
        cost:
          type: integer
        budget_left:
          type: integer
      required:
      - at
      - cost
      - seq
      - text
      - type
      - unit
      description: Your side has a new unit, which it must deploy.
    GameEventUnitSold:
      type: object
      properties:
        type:
          type: string
          enum:
          - unit_sold
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        unit:
          type: string
        budget_left:
          type: integer
      required:
      - at
      - seq
      - text
      - type
      - unit
      description: Your side gives a bought unit back.
    GameEventDeployed:
      type: object
      properties:
        type:
          type: string
          enum:
          - deployed
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        unit:
          type: string
        hex:
          $ref: '#/components/schemas/Hex'
      required:
      - at
      - hex
      - seq
      - text
      - type
      - unit
      description: One of your units is placed.
    GameEventSideReady:
      type: object
      properties:
        type:
          type: string
          enum:
          - side_ready
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        side:
          type: string
      required:
      - at
      - seq
      - side
      - text
      - type
      description: A side has finished deploying.
    GameEventReactionSet:
      type: object
      properties:
        type:
          type: string
          enum:
          - reaction_set
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        unit:
          type: string
        reaction:
          type: string
        min_percent:
          type: integer
      required:
      - at
      - min_percent
      - reaction
      - seq
      - text
      - type
      - unit
      description: One of your units has a new standing order.
    GameEventTurnStarted:
      type: object
      properties:
        type:
          type: string
          enum:
          - turn_started
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        turn:
          type: integer
        active_side:
          type:
          - string
          - 'null'
          description: Null in a free game.
      required:
      - active_side
      - at
      - seq
      - text
      - turn
      - type
      description: The active side's units reload and may move. The last side's may have recovered.
    GameEventUnitArrived:
      type: object
      properties:
        type:
          type: string
          enum:
          - unit_arrived
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        unit:
          $ref: '#/components/schemas/GameUnit'
      required:
      - at
      - seq
      - text
      - type
      - unit
      description: One of your reinforcements appears. An enemy's arrives as `spotted`.
    GameEventUnitDelayed:
      type: object
      properties:
        type:
          type: string
          enum:
          - unit_delayed
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        unit:
          type: string
        hex:
          $ref: '#/components/schemas/Hex'
      required:
      - at
      - hex
      - seq
      - text
      - type
      - unit
      description: One of your reinforcements cannot enter its hex, and tries again next turn.
    GameEventObjectiveTaken:
      type: object
      properties:
        type:
          type: string
          enum:
          - objective_taken
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        unit:
          type: string
        hex:
          $ref: '#/components/schemas/Hex'
      required:
      - at
      - hex
      - seq
      - text
      - type
      - unit
      description: 'With `holding: "occupy"`, one of your units starts or arrives on an objective. In
        a game without fog, also when an enemy ends a move on one.'
    GameEventTimedOut:
      type: object
      properties:
        type:
          type: string
          enum:
          - timed_out
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        side:
          type: string
        then:
          type: string
          description: 'What is done: `computer`, `end_turn` or `concede`.'
      required:
      - at
      - seq
      - side
      - text
      - then
      - type
      description: A side's time for its turn or its deployment has run out.
    GameEventClockStarted:
      type: object
      properties:
        type:
          type: string
          enum:
          - clock_started
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
      required:
      - at
      - seq
      - text
      - type
      description: A clock that was held now runs.
    GameEventDeadlineChanged:
      type: object
      properties:
        type:
          type: string
          enum:
          - deadline_changed
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
      required:
      - at
      - seq
      - text
      - type
      description: The view has a new `deadline`, such as after the referee's `extend`.
    GameEventSideOut:
      type: object
      properties:
        type:
          type: string
          enum:
          - side_out
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        side:
          type: string
        reason:
          type: string
          description: '`conceded` or `eliminated`.'
      required:
      - at
      - reason
      - seq
      - side
      - text
      - type
      description: A side leaves the game. Any units that it has are withdrawn, if others play on.
    GameEventGameEnded:
      type: object
      properties:
        type:
          type: string
          enum:
          - game_ended
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        result:
          $ref: '#/components/schemas/GameResult'
      required:
      - at
      - result
      - seq
      - text
      - type
      description: The last event. Every view now shows every unit, and the seed.
    GameEventMoved:
      type: object
      properties:
        type:
          type: string
          enum:
          - moved
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        took_objective:
          type: boolean
          description: 'For your own unit: whether its move has now ended on an objective.'
        unit:
          type: string
        side:
          type: string
        from:
          $ref: '#/components/schemas/Hex'
        to:
          $ref: '#/components/schemas/Hex'
        path:
          type: array
          description: The hexes entered.
          items:
            $ref: '#/components/schemas/Hex'
        cost:
          type: integer
          description: Of this stretch, in a strict game. Enemies are not told.
        climb_cost:
          type: integer
          description: The part of `cost` that slopes added.
        edge_cost:
          type: integer
          description: The part that rivers, walls and such added.
      required:
      - at
      - from
      - path
      - seq
      - side
      - text
      - to
      - type
      - unit
      description: A stretch of a move, as far as you saw it. A shot or a pause ends a stretch.
    GameEventMoveStopped:
      type: object
      properties:
        type:
          type: string
          enum:
          - move_stopped
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        unit:
          type: string
        hex:
          $ref: '#/components/schemas/Hex'
        reason:
          type: string
          description: '`enemy_hex`, `hex_full`, `zone_of_control` or `disrupted`.'
      required:
      - at
      - hex
      - reason
      - seq
      - text
      - type
      - unit
      description: Your unit ends its move short.
    GameEventMovePaused:
      type: object
      properties:
        type:
          type: string
          enum:
          - move_paused
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        pending:
          $ref: '#/components/schemas/PendingMove'
      required:
      - at
      - pending
      - seq
      - text
      - type
      description: A move waits for one side to `react` or `pass`.
    GameEventMoveResumed:
      type: object
      properties:
        type:
          type: string
          enum:
          - move_resumed
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        took_objective:
          type: boolean
          description: 'For your own unit: whether its move has now ended on an objective.'
        unit:
          type: string
          description: The mover.
        side:
          type: string
          description: The side that was asked.
        reason:
          type: string
          description: '`pass` or `timeout`.'
      required:
      - at
      - reason
      - seq
      - side
      - text
      - type
      - unit
      description: A pause ends without a `react`.
    GameEventSpotted:
      type: object
      properties:
        type:
          type: string
          enum:
          - spotted
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        units:
          type: array
          items:
            $ref: '#/components/schemas/GameUnit'
      required:
      - at
      - seq
      - text
      - type
      - units
      description: Enemies come into your side's view.
    GameEventContactLost:
      type: object
      properties:
        type:
          type: string
          enum:
          - contact_lost
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        last_seen:
          type: array
          items:
            $ref: '#/components/schemas/Sighting'
      required:
      - at
      - last_seen
      - seq
      - text
      - type
      description: Enemies leave your side's view.
    GameEventFired:
      type: object
      properties:
        type:
          type: string
          enum:
          - fired
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        took_objective:
          type: boolean
          description: 'For your own unit: whether its move has now ended on an objective.'
        target:
          type: string
        hex:
          description: The target's.
          $ref: '#/components/schemas/Hex'
        target_status:
          type: string
          description: After the shot.
        unit:
          type: string
          description: The firer.
        from:
          $ref: '#/components/schemas/Hex'
        reaction:
          type: boolean
          description: Whether it was fired at a moving unit.
        dice_given:
          type: boolean
          description: Whether the dice were rolled at a real table.
        units:
          type: array
          description: All, if several fired.
          items:
            type: string
        indirect:
          type: boolean
          description: True if it fires without that line.
        can_fire:
          type: boolean
        reason:
          type:
          - string
          - 'null'
          enum:
          - not_detected
          - out_of_range
          - too_weak
          - null
          description: Why it cannot fire.
        detection:
          description: The first firer's own line.
          $ref: '#/components/schemas/Detection'
        spotter:
          description: The line of a calculation's `spotter`.
          $ref: '#/components/schemas/Detection'
        differential:
          type: integer
          description: 'On a ratio table: the ratio''s column, counted from 0, plus the shifts.'
        terms:
          type: array
          description: They sum to `differential`.
          items:
            $ref: '#/components/schemas/Term'
        column:
          type: integer
          description: The firing table's column.
        ratio:
          type:
          - string
          - 'null'
          description: The heading of `column`, on a ratio table.
        pool:
          type: integer
          description: The number of dice, on a pool's table.
        hits_on:
          type: array
          description: The totals, or a pool's faces, that hit in that column.
          items:
            type: integer
        odds:
          type: object
          description: '`hit`, `destroyed` by any means, each effect at least once, and `none` at all.'
          additionalProperties:
            $ref: '#/components/schemas/Chance'
        dice:
          type: array
          description: 'The dice used: to hit, then for effect.'
          items:
            type: integer
        roll:
          type:
          - integer
          - 'null'
          description: The total rolled to hit, if any. Null for a pool.
        hit:
          type: boolean
        effect:
          type: string
          description: The worst on the target, or else one on the firer, or else `none`.
        effects:
          type: array
          description: All of them, each as often as it was rolled.
          items:
            type: string
        target_steps:
          type: integer
          description: How many it has left, if it lost any.
      required:
      - at
      - can_fire
      - column
      - detection
      - dice
      - differential
      - effect
      - from
      - hex
      - hit
      - hits_on
      - odds
      - reaction
      - reason
      - roll
      - seq
      - target
      - target_status
      - terms
      - text
      - type
      - unit
      description: A shot whose firers and target you all see, with its arithmetic and dice.
    GameEventFiredOn:
      type: object
      properties:
        type:
          type: string
          enum:
          - fired_on
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        took_objective:
          type: boolean
          description: 'For your own unit: whether its move has now ended on an objective.'
        target:
          type: string
        hex:
          description: The target's.
          $ref: '#/components/schemas/Hex'
        target_status:
          type: string
          description: After the shot.
        hit:
          type: boolean
        effect:
          type: string
          description: '`none` on a miss.'
        hazard:
          type: string
          description: '`geyser`, `meteor` or `predator`, if it was no unit.'
        effects:
          type: array
          description: All that befell the target, if several did.
          items:
            type: string
        target_steps:
          type: integer
          description: How many it has left, if it lost any.
      required:
      - at
      - effect
      - hex
      - hit
      - seq
      - target
      - target_status
      - text
      - type
      description: A shot from a unit that you do not see, or a hazard's attack. You learn only the outcome.
    GameEventRetreated:
      type: object
      properties:
        type:
          type: string
          enum:
          - retreated
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        unit:
          type: string
        side:
          type: string
        from:
          $ref: '#/components/schemas/Hex'
        to:
          $ref: '#/components/schemas/Hex'
        path:
          type: array
          description: The hexes entered.
          items:
            $ref: '#/components/schemas/Hex'
      required:
      - at
      - from
      - path
      - seq
      - side
      - text
      - to
      - type
      - unit
      description: 'A shot drives a unit back: a stretch of that, as far as you saw it.'
    GameEventUnitHarmed:
      type: object
      properties:
        type:
          type: string
          enum:
          - unit_harmed
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        unit:
          type: string
        hex:
          $ref: '#/components/schemas/Hex'
        cause:
          type: string
          description: '`own_shot` or `no_retreat`.'
        status:
          type: string
        steps:
          type: integer
          description: How many it has left.
      required:
      - at
      - cause
      - hex
      - seq
      - status
      - steps
      - text
      - type
      - unit
      description: A unit that you see suffers from its own shot, or from a retreat that it cannot make.
    HazardRoll:
      type: object
      properties:
        trait:
          type: string
        hazard:
          type: string
          description: The hazard's `kind`.
        unit:
          type:
          - string
          - 'null'
          description: The vehicle that rolled, if any.
        die:
          type: integer
          description: Its number of sides.
        roll:
          type: integer
        up_to:
          type: integer
        struck:
          type: boolean
          description: Whether `roll` is at most `up_to`. If so, an event follows.
      required:
      - die
      - hazard
      - roll
      - struck
      - trait
      - unit
      - up_to
    GameEventHazardsRolled:
      type: object
      properties:
        type:
          type: string
          enum:
          - hazards_rolled
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        rolls:
          type: array
          items:
            $ref: '#/components/schemas/HazardRoll'
      required:
      - at
      - rolls
      - seq
      - text
      - type
      description: 'Shown to the referee alone: every roll for the planet as a game turn starts.'
    GameEventWeatherChanged:
      type: object
      properties:
        type:
          type: string
          enum:
          - weather_changed
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        hazards:
          $ref: '#/components/schemas/GameHazards'
      required:
      - at
      - hazards
      - seq
      - text
      - type
      description: The weather or its forecast is new. Contacts that are lost or made follow at once.
    GameEventBlast:
      type: object
      properties:
        type:
          type: string
          enum:
          - blast
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        hazard:
          type: string
          description: '`geyser` or `meteor`.'
        hexes:
          type: array
          items:
            $ref: '#/components/schemas/Hex'
        radius:
          type: integer
        strength:
          type: integer
      required:
      - at
      - hazard
      - hexes
      - radius
      - seq
      - strength
      - text
      - type
      description: Each unit within `radius` of one of these hexes is attacked.
    GameEventMalfunction:
      type: object
      properties:
        type:
          type: string
          enum:
          - malfunction
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        unit:
          type: string
        result:
          type: string
          description: '`stalled`, or a result of the planet table''s, such as `shaken`.'
        status:
          type: string
      required:
      - at
      - result
      - seq
      - status
      - text
      - type
      - unit
      description: One of your vehicles stalls or breaks down. Others learn only of one that is wrecked.
    GameEventUnitAdded:
      type: object
      properties:
        type:
          type: string
          enum:
          - unit_added
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        unit:
          $ref: '#/components/schemas/GameUnit'
      required:
      - at
      - seq
      - text
      - type
      - unit
      description: The referee gives you a unit. An enemy's new unit arrives as `spotted`.
    GameEventUnitEdited:
      type: object
      properties:
        type:
          type: string
          enum:
          - unit_edited
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        unit:
          description: As it is now.
          $ref: '#/components/schemas/GameUnit'
        changed:
          type: array
          description: The fields that differ.
          items:
            type: string
      required:
      - at
      - changed
      - seq
      - text
      - type
      - unit
      description: The referee corrects a unit that you see.
    GameEventUnitRemoved:
      type: object
      properties:
        type:
          type: string
          enum:
          - unit_removed
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        unit:
          type: string
      required:
      - at
      - seq
      - text
      - type
      - unit
      description: The referee takes away a unit that you see.
    GameEventSideEdited:
      type: object
      properties:
        type:
          type: string
          enum:
          - side_edited
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        side:
          type: string
      required:
      - at
      - seq
      - side
      - text
      - type
      description: A side's name, `computer` or `meta` has changed. Fetch the view again.
    GameEventObjectiveSet:
      type: object
      properties:
        type:
          type: string
          enum:
          - objective_set
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        hex:
          $ref: '#/components/schemas/Hex'
        held_by:
          type:
          - string
          - 'null'
      required:
      - at
      - held_by
      - hex
      - seq
      - text
      - type
      description: Shown to the referee alone, unless the game has no fog.
    GameEventUndone:
      type: object
      properties:
        type:
          type: string
          enum:
          - undone
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        side:
          type:
          - string
          - 'null'
          description: The side that took back its move; null for the referee.
        command:
          type: string
          description: What was undone, if you may know.
        unit:
          type: string
          description: The unit whose move a side took back.
      required:
      - at
      - seq
      - side
      - text
      - type
      description: Something that you saw is taken back. Fetch the view again.
    KnownGameEvent:
      oneOf:
      - $ref: '#/components/schemas/GameEventGameCreated'
      - $ref: '#/components/schemas/GameEventUnitBought'
      - $ref: '#/components/schemas/GameEventUnitSold'
      - $ref: '#/components/schemas/GameEventDeployed'
      - $ref: '#/components/schemas/GameEventSideReady'
      - $ref: '#/components/schemas/GameEventReactionSet'
      - $ref: '#/components/schemas/GameEventTurnStarted'
      - $ref: '#/components/schemas/GameEventUnitArrived'
      - $ref: '#/components/schemas/GameEventUnitDelayed'
      - $ref: '#/components/schemas/GameEventObjectiveTaken'
      - $ref: '#/components/schemas/GameEventTimedOut'
      - $ref: '#/components/schemas/GameEventClockStarted'
      - $ref: '#/components/schemas/GameEventDeadlineChanged'
      - $ref: '#/components/schemas/GameEventSideOut'
      - $ref: '#/components/schemas/GameEventGameEnded'
      - $ref: '#/components/schemas/GameEventMoved'
      - $ref: '#/components/schemas/GameEventMoveStopped'
      - $ref: '#/components/schemas/GameEventMovePaused'
      - $ref: '#/components/schemas/GameEventMoveResumed'
      - $ref: '#/components/schemas/GameEventSpotted'
      - $ref: '#/components/schemas/GameEventContactLost'
      - $ref: '#/components/schemas/GameEventFired'
      - $ref: '#/components/schemas/GameEventFiredOn'
      - $ref: '#/components/schemas/GameEventRetreated'
      - $ref: '#/components/schemas/GameEventUnitHarmed'
      - $ref: '#/components/schemas/GameEventHazardsRolled'
      - $ref: '#/components/schemas/GameEventWeatherChanged'
      - $ref: '#/components/schemas/GameEventBlast'
      - $ref: '#/components/schemas/GameEventMalfunction'
      - $ref: '#/components/schemas/GameEventUnitAdded'
      - $ref: '#/components/schemas/GameEventUnitEdited'
      - $ref: '#/components/schemas/GameEventUnitRemoved'
      - $ref: '#/components/schemas/GameEventSideEdited'
      - $ref: '#/components/schemas/GameEventObjectiveSet'
      - $ref: '#/components/schemas/GameEventUndone'
      discriminator:
        propertyName: type
        mapping:
          game_created: '#/components/schemas/GameEventGameCreated'
          unit_bought: '#/components/schemas/GameEventUnitBought'
          unit_sold: '#/components/schemas/GameEventUnitSold'
          deployed: '#/components/schemas/GameEventDeployed'
          side_ready: '#/components/schemas/GameEventSideReady'
          reaction_set: '#/components/schemas/GameEventReactionSet'
          turn_started: '#/components/schemas/GameEventTurnStarted'
          unit_arrived: '#/components/schemas/GameEventUnitArrived'
          unit_delayed: '#/components/schemas/GameEventUnitDelayed'
          objective_taken: '#/components/schemas/GameEventObjectiveTaken'
          timed_out: '#/components/schemas/GameEventTimedOut'
          clock_started: '#/components/schemas/GameEventClockStarted'
          deadline_changed: '#/components/schemas/GameEventDeadlineChanged'
          side_out: '#/components/schemas/GameEventSideOut'
          game_ended: '#/components/schemas/GameEventGameEnded'
          moved: '#/components/schemas/GameEventMoved'
          move_stopped: '#/components/schemas/GameEventMoveStopped'
          move_paused: '#/components/schemas/GameEventMovePaused'
          move_resumed: '#/components/schemas/GameEventMoveResumed'
          spotted: '#/components/schemas/GameEventSpotted'
          contact_lost: '#/components/schemas/GameEventContactLost'
          fired: '#/components/schemas/GameEventFired'
          fired_on: '#/components/schemas/GameEventFiredOn'
          retreated: '#/components/schemas/GameEventRetreated'
          unit_harmed: '#/components/schemas/GameEventUnitHarmed'
          hazards_rolled: '#/components/schemas/GameEventHazardsRolled'
          weather_changed: '#/components/schemas/GameEventWeatherChanged'
          blast: '#/components/schemas/GameEventBlast'
          malfunction: '#/components/schemas/GameEventMalfunction'
          unit_added: '#/components/schemas/GameEventUnitAdded'
          unit_edited: '#/components/schemas/GameEventUnitEdited'
          unit_removed: '#/components/schemas/GameEventUnitRemoved'
          side_edited: '#/components/schemas/GameEventSideEdited'
          objective_set: '#/components/schemas/GameEventObjectiveSet'
          undone: '#/components/schemas/GameEventUndone'
    Event:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        type:
          type: string
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
      required:
      - at
      - seq
      - text
      - type
    UnknownEventHint:
      description: Never sent. It lets TypeScript narrow the unions of this schema.
      oneOf:
      - $ref: '#/components/schemas/Event'
      discriminator:
        propertyName: type
        mapping:
          unknown: '#/components/schemas/Event'
    GameEvent:
      anyOf:
      - $ref: '#/components/schemas/KnownGameEvent'
      - $ref: '#/components/schemas/Event'
    GameReceipt:
      type: object
      properties:
        version:
          type: integer
        events:
          type: array
          items:
            $ref: '#/components/schemas/GameEvent'
      required:
      - events
      - version
    GameEvents:
      type: object
      properties:
        retry_after_s:
          type: integer
          description: 'The wait could not be held: ask again after this long.'
        version:
          type: integer
        events:
          type: array
          items:
            $ref: '#/components/schemas/GameEvent'
      required:
      - events
      - version
    PinnedMap:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
          description: 'Default: `Untitled`.'
        description:
          type: string
          minLength: 0
          maxLength: 2000
        layout:
          type: string
          enum:
          - odd-r
          - even-r
          - odd-q
          - even-q
          description: 'Odd and even refer to the real numbers. Default: `odd-r`.'
        origin:
          $ref: '#/components/schemas/Hex'
        rows:
          type: array
          minItems: 1
          maxItems: 200
          description: Hexes are separated by spaces. `+` joins the keys of one hex, and `.` is no hex.
          items:
            type: string
            minLength: 0
            maxLength: 2097152
            examples:
            - yellow orange+red-brown . green+city
        levels:
          type: array
          minItems: 0
          maxItems: 200
          description: 'Shaped like `rows`: each hex''s level, from -99 to 99, and `.` at a hole. Default:
            all 0.'
          items:
            type: string
            minLength: 0
            maxLength: 2000
            examples:
            - 0 2 . -1
        edges:
          type: array
          minItems: 0
          maxItems: 20000
          description: Terrain on the sides between hexes.
          items:
            $ref: '#/components/schemas/Edge'
        id:
          type: string
          description: Absent for one that was sent inline.
        revision:
          type: integer
      required:
      - origin
      - rows
    PinnedChart:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
          description: 'Default: `Untitled`.'
        description:
          type: string
          minLength: 0
          maxLength: 2000
        terrain:
          type: array
          minItems: 1
          maxItems: 200
          description: A hex whose keys are all ignored reads as the first row.
          items:
            $ref: '#/components/schemas/ChartRow'
        ignore:
          type: array
          minItems: 0
          maxItems: 1000
          description: Keys that mean nothing on this world.
          items:
            type: string
            minLength: 1
            maxLength: 64
        sight:
          $ref: '#/components/schemas/SightRules'
        climb:
          $ref: '#/components/schemas/Climb'
        id:
          type: string
          description: Absent for one that was sent inline.
        revision:
          type: integer
      required:
      - terrain
    PinnedRuleset:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
          description: 'Default: `Untitled`.'
        description:
          type: string
          minLength: 0
          maxLength: 2000
        range_in:
          type: string
          enum:
          - terrain
          - hexes
          description: 'What `range` is compared with. Default: `hexes`.'
        always_in_range:
          type: integer
          minimum: 0
          maximum: 999
          description: 'A detected target this near is in range. Default: `1`.'
        stacking_limit:
          type: integer
          minimum: 1
          maximum: 500
          description: 'The most units in one hex of a game. Default: `3`.'
        reaction_min_percent:
          type: integer
          minimum: 0
          maximum: 100
          description: The default standing order's threshold.
        turn_limit:
          type: integer
          minimum: 1
          maximum: 999
          description: The default length of a strict game.
        firing_table:
          $ref: '#/components/schemas/FiringTable'
        weapons:
          type: array
          minItems: 0
          maxItems: 50
          items:
            type: string
            minLength: 1
            maxLength: 64
        bonuses:
          type: array
          minItems: 0
          maxItems: 50
          items:
            $ref: '#/components/schemas/Bonus'
        effects:
          type: array
          minItems: 1
          maxItems: 50
          description: '`none` always exists.'
          items:
            $ref: '#/components/schemas/HitEffect'
        classes:
          type: array
          minItems: 1
          maxItems: 50
          description: The first is the default.
          items:
            $ref: '#/components/schemas/UnitClass'
        unit_types:
          type: array
          minItems: 0
          maxItems: 1000
          items:
            $ref: '#/components/schemas/UnitType'
        reactions:
          type: boolean
          description: 'Whether units fire on an enemy as it moves. Default: true.'
        zones_of_control:
          type: boolean
          description: Whether a move ends next to an active enemy.
        combined_fire:
          type: boolean
          description: Whether several units may add their attack to one shot.
        pass_through_friends:
          type: boolean
          description: Whether a move may cross a hex that is full of friends.
        id:
          type: string
          description: Absent for one that was sent inline.
        revision:
          type: integer
      required:
      - classes
      - effects
      - firing_table
    PinnedPlanet:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
        description:
          type: string
          minLength: 0
          maxLength: 2000
        seed:
          type: string
          minLength: 1
          maxLength: 200
          description: Rolls this planet again, given the same `type` and `table`.
          examples:
          - ganymede
        type:
          type: string
          minLength: 1
          maxLength: 64
          examples:
          - jungle
        type_roll:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 100
          description: The d100; null if the type was given.
        chart:
          type: string
          minLength: 1
          maxLength: 100
          description: The chart for a hex game on it.
          examples:
          - T
        stargate_possible:
          type: boolean
          description: 'Default: `false`.'
        traits:
          type: array
          minItems: 0
          maxItems: 20
          items:
            $ref: '#/components/schemas/PlanetTrait'
        endowment:
          $ref: '#/components/schemas/Endowment'
        scenery:
          $ref: '#/components/schemas/Scenery'
        text:
          type: string
          minLength: 1
          maxLength: 2000
          description: Plain words for a chat window. Always written afresh.
        table:
          description: The planet table that it plays by, if not `standard`.
          oneOf:
          - type: string
          - $ref: '#/components/schemas/PlanetTable'
        colonized:
          type: boolean
          description: 'A colonized planet has inhabited terrain in battles. Default: `false`.'
        id:
          type: string
          description: Absent for one that was sent inline.
        revision:
          type: integer
      required:
      - chart
      - endowment
      - name
      - scenery
      - seed
      - traits
      - type
    PinnedPlanetTable:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
          description: 'Default: `Untitled`.'
        description:
          type: string
          minLength: 0
          maxLength: 2000
        endowment_dice:
          type: string
          minLength: 1
          maxLength: 10
          examples:
          - 2d6
          description: 'Default: `2d6`.'
        types:
          type: array
          minItems: 1
          maxItems: 100
          description: Their ranges cover 1 to 100.
          items:
            $ref: '#/components/schemas/PlanetType'
        traits:
          type: array
          minItems: 0
          maxItems: 100
          items:
            $ref: '#/components/schemas/Trait'
        colonized_as:
          type: string
          minLength: 1
          maxLength: 64
          description: The trait whose features a colonized planet has.
        syllables:
          type: array
          minItems: 0
          maxItems: 6
          description: A name takes one from each list. With none, planets get catalog numbers.
          items:
            type: array
            minItems: 1
            maxItems: 200
            items:
              type: string
              minLength: 0
              maxLength: 16
        pieces:
          type: array
          minItems: 0
          maxItems: 200
          description: The pieces of each feature.
          items:
            $ref: '#/components/schemas/PieceKind'
        default_piece:
          description: For any other feature.
          $ref: '#/components/schemas/PieceStyle'
        table_size:
          $ref: '#/components/schemas/DefaultTableSize'
        night_sight:
          $ref: '#/components/schemas/NightSight'
        hex_games:
          description: What the hazards do in a hex game.
          $ref: '#/components/schemas/HexEffects'
        id:
          type: string
          description: Absent for one that was sent inline.
        revision:
          type: integer
      required:
      - types
    GameDocuments:
      type: object
      properties:
        map:
          $ref: '#/components/schemas/PinnedMap'
        chart:
          $ref: '#/components/schemas/PinnedChart'
        ruleset:
          $ref: '#/components/schemas/PinnedRuleset'
        planet:
          $ref: '#/components/schemas/PinnedPlanet'
        table:
          $ref: '#/components/schemas/PinnedPlanetTable'
    TokenRequest:
      type: object
      properties:
        role:
          type: string
          enum:
          - referee
          - side
          - spectator
          description: 'Default: `side`.'
        side:
          type: string
          minLength: 1
          maxLength: 64
    ReplacedToken:
      type: object
      properties:
        role:
          type: string
          enum:
          - referee
          - side
          - spectator
        side:
          type:
          - string
          - 'null'
        token:
          type: string
      required:
      - role
      - side
      - token
    ExportDice:
      type: object
      properties:
        commitment:
          type: string
        seeded:
          type: boolean
        from_command:
          type: integer
          description: Commands before this used an earlier seed.
        seed:
          type:
          - string
          - 'null'
          description: Null until the end.
        salt:
          type:
          - string
          - 'null'
      required:
      - commitment
      - from_command
      - salt
      - seed
      - seeded
    Export:
      type: object
      properties:
        format:
          type: string
          examples:
          - gravline-export
        format_version:
          type: integer
        kind:
          type: string
          enum:
          - game
          - battle
          - campaign
        id:
          type: string
        status:
          type: string
          enum:
          - deploying
          - playing
          - finished
        original:
          type: string
          description: 'Of an imported copy: the `id` under which it was begun.'
        external_id:
          type:
          - string
          - 'null'
        meta:
          type:
          - object
          - 'null'
          additionalProperties: {}
        dice:
          $ref: '#/components/schemas/ExportDice'
        documents:
          type: object
          additionalProperties: {}
        commands:
          type: array
          description: Each with `by`, `at`, `command` and `events`.
          items:
            type: object
            additionalProperties: {}
      required:
      - commands
      - dice
      - documents
      - format
      - format_version
      - id
      - kind
      - status
    Bar:
      type: object
      properties:
        code:
          type: string
          description: The `code` that the command would be refused with.
        detail:
          type: string
      required:
      - code
      - detail
    SharedShot:
      type: object
      properties:
        targets:
          type: integer
          description: How many targets in the hex share the shot, this one included.
        differential:
          type: integer
        odds:
          type: object
          additionalProperties:
            $ref: '#/components/schemas/Chance'
      required:
      - differential
      - odds
      - targets
    TargetOption:
      type: object
      properties:
        id:
          type: string
        units:
          type: array
          description: 'In `combined`: the firers, for `fire`.'
          items:
            type: string
        indirect:
          type: boolean
          description: True if the firer has no line of its own.
        hex:
          $ref: '#/components/schemas/Hex'
        distance:
          type: integer
          description: In hexes.
        total:
          type: integer
          description: The terrain total of the line.
        differential:
          type: integer
          description: 'On a ratio table: the ratio''s column, counted from 0, plus the shifts.'
        terms:
          type: array
          description: They sum to `differential`.
          items:
            $ref: '#/components/schemas/Term'
        column:
          type: integer
        pool:
          type: integer
          description: The number of dice, on a pool's table.
        ratio:
          type:
          - string
          - 'null'
          description: The heading of `column`, on a ratio table.
        hits_on:
          type: array
          items:
            type: integer
        odds:
          type: object
          description: '`hit`, and each effect.'
          additionalProperties:
            $ref: '#/components/schemas/Chance'
        shared:
          type: array
          description: Its odds as one of several `targets`, if it may be.
          items:
            $ref: '#/components/schemas/SharedShot'
        text:
          type: string
          description: Plain words for a chat window.
      required:
      - column
      - differential
      - distance
      - hex
      - hits_on
      - id
      - odds
      - shared
      - terms
      - text
      - total
    UnitOptions:
      type: object
      properties:
        version:
          type: integer
          description: Of the view that these are made from. Send it as `expected_version`.
        unit:
          type: string
        commands:
          type: array
          description: The commands that this unit can carry out now.
          items:
            type: string
        barred:
          type: object
          description: Why not, by command.
          additionalProperties:
            $ref: '#/components/schemas/Bar'
        deployment:
          type: array
          description: For `deploy`.
          items:
            $ref: '#/components/schemas/Hex'
        reachable:
          type: array
          description: For `move`. An unseen enemy may stop it short.
          items:
            $ref: '#/components/schemas/ReachableHex'
        targets:
          type: array
          description: For `fire`; or the mover, for `react`.
          items:
            $ref: '#/components/schemas/TargetOption'
        combined:
          type: array
          description: 'Shots that it can lead: with its strongest helper, its two strongest, and so on.'
          items:
            $ref: '#/components/schemas/TargetOption'
        threats:
          type: array
          description: 'With `from`: each known enemy that could fire on the unit there, with that shot''s
            odds.'
          items:
            $ref: '#/components/schemas/TargetOption'
        reactions:
          type: array
          description: For `set_reaction`.
          items:
            type: string
        text:
          type: string
          description: Plain words for a chat window.
      required:
      - barred
      - combined
      - commands
      - deployment
      - reachable
      - reactions
      - targets
      - text
      - unit
      - version
    GameOptions:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/UnitOptions'
        next:
          type:
          - string
          - 'null'
          description: The next page's `cursor`, if any.
        version:
          type: integer
      required:
      - items
      - next
      - version
    RematchRequest:
      type: object
      properties:
        swap:
          type: boolean
          description: 'Each team''s players take the next team''s sides. Default: if teams are of a size.'
    Rematch:
      type: object
      properties:
        id:
          type: string
        side:
          type:
          - string
          - 'null'
          description: Yours in the rematch. Null for the referee.
        token:
          type: string
          description: For that seat, in place of any earlier one. Shown only now.
      required:
      - id
      - side
      - token
    Advice:
      type: object
      properties:
        version:
          type: integer
        side:
          type:
          - string
          - 'null'
          description: Whom it is for.
        command:
          type:
          - object
          - 'null'
          description: Post it to `/commands` as it is. Null if nothing is due.
          additionalProperties: {}
        text:
          type: string
          description: The command and the reason for it.
      required:
      - command
      - side
      - text
      - version
    GameVisibility:
      type: object
      properties:
        version:
          type: integer
        seen:
          type:
          - array
          - 'null'
          description: For each map row, 1 where the side would detect an enemy, and otherwise 0. Null
            for a referee or spectator, before and after play, and past the limit for hills.
          items:
            type: array
            items:
              type: integer
      required:
      - seen
      - version
    Scenario:
      type: object
      properties:
        external_id:
          type: string
          minLength: 1
          maxLength: 100
          description: Your own name for it, such as a Discord channel's id.
        seed:
          type: string
          minLength: 1
          maxLength: 200
          description: Makes the dice repeatable. It stays secret until the end.
          examples:
          - ganymede
        meta:
          type: object
          additionalProperties: true
          description: 'Yours to use: at most 1024 bytes as JSON.'
        campaign:
          type: string
          minLength: 1
          maxLength: 64
          description: With this, `planet` is the id of one of that campaign's planets.
        stakes:
          description: With none, sides that are factions fight for nothing.
          $ref: '#/components/schemas/Stakes'
        ladder:
          type: string
          minLength: 1
          maxLength: 64
          description: The standings in which it counts.
        name:
          type: string
          minLength: 1
          maxLength: 100
        description:
          type: string
          description: The briefing.
        map:
          description: A map's id, or the map.
          oneOf:
          - type: string
          - $ref: '#/components/schemas/Map'
        chart:
          description: A chart's id, or the chart.
          oneOf:
          - type: string
          - $ref: '#/components/schemas/Chart'
        planet:
          description: A stored planet's id, or the planet. Unless you give your own, the game takes its
            chart, and a map generated from its type and seed.
          oneOf:
          - type: string
          - $ref: '#/components/schemas/PlanetRequest'
        hazards:
          type: boolean
          description: 'Whether the `planet`''s weather, gravity, geysers and so on act. Default: true.'
        ruleset:
          description: 'A ruleset''s id, or the ruleset. Default: `standard`.'
          oneOf:
          - type: string
          - $ref: '#/components/schemas/Ruleset'
        hexside:
          type: string
          enum:
          - defender
          - attacker
          description: 'Whom a line along hexsides favors. Default: `defender`.'
        mode:
          type: string
          enum:
          - strict
          - free
          description: '`strict` (default) enforces turns, movement and one shot. In `free` any side moves
            to any hex at any time, with no reactions; fog and detection still apply.'
        turn_limit:
          type: integer
          minimum: 1
          maximum: 10000
          description: 'Default: the ruleset''s in a strict game, none in a free one.'
        objectives:
          type: array
          minItems: 0
          maxItems: 100
          items:
            $ref: '#/components/schemas/NewObjective'
        holding:
          type: string
          enum:
          - move
          - occupy
          description: '`occupy` (default): a unit takes an objective by starting, deploying, arriving
            or ending a move on it. `move`: only by ending a move there.'
        open_setup:
          type: boolean
          description: 'Tells every side the others'' units, start hexes and arrivals. Default: only in
            a game from a built-in scenario''s id, with that scenario''s units.'
        allow_undo:
          type: boolean
          description: Lets a side undo a move that drew no fire and showed nothing new.
        reaction_timeout_s:
          type: integer
          minimum: 1
          maximum: 2592000
          description: 'How long a move waits for `react` or `pass`. Default: no limit.'
        clock:
          $ref: '#/components/schemas/Clock'
        fog:
          type: boolean
          description: '`false` shows every unit on the map to all. A shot still needs detection.'
        spectators:
          type: string
          enum:
          - public
          - all
          description: '`public` (default) shows spectators no units until the end.'
        sides:
          type: array
          minItems: 2
          maxItems: 8
          description: The first starts.
          items:
            $ref: '#/components/schemas/NewSide'
        units:
          type: array
          minItems: 0
          maxItems: 500
          items:
            $ref: '#/components/schemas/NewUnit'
        id:
          type: string
          examples:
          - first-contact
        revision:
          type: integer
          description: '`id@revision` names this revision for good.'
        built_in:
          type: boolean
          description: In a list.
        updated_at:
          type: string
          description: In a list.
      required:
      - description
      - id
      - sides
    ScenarioPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Scenario'
        next:
          type:
          - string
          - 'null'
          description: The next page's `cursor`, if any.
      required:
      - items
      - next
    NewSimulation:
      type: object
      properties:
        scenario:
          description: A scenario's id, or whatever would start a strict game.
          oneOf:
          - type: string
          - $ref: '#/components/schemas/GameSetup'
        games:
          type: integer
          minimum: 1
          maximum: 10000
          description: 'On each chart. Default: `100`.'
        charts:
          type: array
          minItems: 0
          maxItems: 10
          description: 'Default: the scenario''s own.'
          items:
            description: An id or a chart.
            oneOf:
            - type: string
            - $ref: '#/components/schemas/Chart'
        players:
          type: object
          description: 'Levels, by side. Default: the side''s `computer`, or else `veteran`.'
          additionalProperties:
            type: string
            enum:
            - recruit
            - veteran
            - commander
        seed:
          type: string
          minLength: 1
          maxLength: 200
          description: With the same `player_version`, the same seed gives the same results.
          examples:
          - ganymede
      required:
      - scenario
    WinRate:
      type: object
      properties:
        percent:
          type: number
        low:
          type: number
        high:
          type: number
      required:
      - high
      - low
      - percent
    GameLengths:
      type: object
      properties:
        mean:
          type: number
        median:
          type: number
        shortest:
          type: integer
        longest:
          type: integer
      required:
      - longest
      - mean
      - median
      - shortest
    Shots:
      type: object
      properties:
        fired:
          type: integer
        hits:
          type: integer
        mean_distance:
          type: number
          description: In hexes.
        mean_hit_percent:
          type: number
          description: The odds that they were fired at.
      required:
      - fired
      - hits
      - mean_distance
      - mean_hit_percent
    Deaths:
      type: object
      properties:
        hex:
          $ref: '#/components/schemas/Hex'
        units:
          type: integer
      required:
      - hex
      - units
    SimulationResult:
      type: object
      properties:
        chart:
          type:
          - string
          - 'null'
          description: Its id, unless it was sent inline.
        chart_name:
          type: string
        player_version:
          type: integer
          description: Another version may play otherwise.
        games:
          type: integer
        wins:
          type: object
          description: By side. Allies win together.
          additionalProperties:
            type: integer
        draws:
          type: integer
        win_rates:
          type: object
          description: By side.
          additionalProperties:
            $ref: '#/components/schemas/WinRate'
        team_wins:
          type: object
          description: By team, if any side has one.
          additionalProperties:
            type: integer
        turns:
          anyOf:
          - $ref: '#/components/schemas/GameLengths'
          - type: 'null'
        losses:
          type: object
          description: Units lost in an average game, by side.
          additionalProperties:
            type: number
        unit_losses:
          type: object
          description: In how many games each unit of the set-up was lost.
          additionalProperties:
            type: integer
        shots:
          anyOf:
          - $ref: '#/components/schemas/Shots'
          - type: 'null'
        deaths:
          type: array
          description: The deadliest hex first.
          items:
            $ref: '#/components/schemas/Deaths'
        text:
          type: string
      required:
      - chart
      - chart_name
      - deaths
      - draws
      - games
      - losses
      - player_version
      - shots
      - team_wins
      - text
      - turns
      - unit_losses
      - win_rates
      - wins
    Simulation:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
          description: The scenario's.
        status:
          type: string
          enum:
          - queued
          - running
          - finished
          - failed
        played:
          type: integer
        total:
          type: integer
          description: Games, on all charts.
        created_at:
          type: string
        seed:
          type: string
        players:
          type: object
          description: Levels, by side.
          additionalProperties:
            type: string
        results:
          type: array
          description: By chart.
          items:
            $ref: '#/components/schemas/SimulationResult'
        text:
          type: string
          description: What the results mean, or why it failed.
        retry_after_s:
          type: integer
          description: 'The wait could not be held: ask again after this long.'
      required:
      - created_at
      - id
      - name
      - played
      - players
      - results
      - seed
      - status
      - text
      - total
    SimulationSummary:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
          description: The scenario's.
        status:
          type: string
          enum:
          - queued
          - running
          - finished
          - failed
        played:
          type: integer
        total:
          type: integer
          description: Games, on all charts.
        created_at:
          type: string
      required:
      - created_at
      - id
      - name
      - played
      - status
      - total
    SimulationSummaryPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/SimulationSummary'
        next:
          type:
          - string
          - 'null'
          description: The next page's `cursor`, if any.
      required:
      - items
      - next
    TableSize:
      type: object
      properties:
        width:
          type: integer
          minimum: 24
          maximum: 144
          description: From left to right.
        depth:
          type: integer
          minimum: 24
          maximum: 144
          description: From top to bottom, as the picture shows it.
        deployment_depth:
          type: integer
          minimum: 0
          maximum: 144
          description: From each long edge.
    Side:
      type: object
      properties:
        id:
          type: string
          minLength: 1
          maxLength: 64
          examples:
          - red
        name:
          type: string
          minLength: 1
          maxLength: 100
        player:
          type: string
          minLength: 1
          maxLength: 64
          description: One of the key's players, whose token then plays this side.
        meta:
          type: object
          additionalProperties: true
          description: 'Yours to use: at most 1024 bytes as JSON.'
        faction:
          type: string
          minLength: 1
          maxLength: 100
          description: That of its units that name none.
          examples:
          - orks
        faction_id:
          type: string
          minLength: 1
          maxLength: 64
          description: 'In a fight: the campaign''s faction that plays it. Default: the side''s `id`.'
      required:
      - id
    BattleUnit:
      type: object
      properties:
        id:
          type: string
          minLength: 1
          maxLength: 64
          examples:
          - rhino
        side:
          type: string
          minLength: 1
          maxLength: 64
          examples:
          - red
        kind:
          type: string
          enum:
          - infantry
          - vehicle
          - bunker
        name:
          type: string
          minLength: 1
          maxLength: 100
          description: 'How chat text calls it. Default: the id.'
        faction:
          type: string
          minLength: 1
          maxLength: 100
          description: 'Some factions escape some hazards. Default: its side''s.'
          examples:
          - orks
        suited:
          type: boolean
          description: It wears full suits.
        cybernetic:
          type: boolean
          description: It has cybernetic bodies.
        enclosed:
          type: boolean
          description: A sealed vehicle, as is the default. An open-topped one never is.
        organic:
          type: boolean
          description: 'A living vehicle, which radiation spares. Default: by its `organic_factions`.'
        open_topped:
          type: boolean
          description: A vehicle whose malfunctions are worse.
        meta:
          type: object
          additionalProperties: true
          description: 'Yours to use: at most 1024 bytes as JSON.'
      required:
      - id
      - kind
      - side
    BattleSetup:
      type: object
      properties:
        external_id:
          type: string
          minLength: 1
          maxLength: 100
          description: Your own name for it, such as a Discord channel's id.
        seed:
          type: string
          minLength: 1
          maxLength: 200
          description: Makes the dice repeatable. It stays secret until the end.
          examples:
          - ganymede
        meta:
          type: object
          additionalProperties: true
          description: 'Yours to use: at most 1024 bytes as JSON.'
        campaign:
          type: string
          minLength: 1
          maxLength: 64
          description: With this, `planet` is the id of one of that campaign's planets.
        stakes:
          description: With none, sides that are factions fight for nothing.
          $ref: '#/components/schemas/Stakes'
        ladder:
          type: string
          minLength: 1
          maxLength: 64
          description: The standings in which it counts.
        planet:
          description: 'A stored planet''s id, or a planet: `{type, traits}` will do.'
          oneOf:
          - type: string
          - $ref: '#/components/schemas/PlanetRequest'
        table:
          description: 'The planet table. Default: the planet''s, or `standard`.'
          oneOf:
          - type: string
          - $ref: '#/components/schemas/PlanetTable'
        table_size:
          $ref: '#/components/schemas/TableSize'
        sides:
          type: array
          minItems: 1
          maxItems: 8
          items:
            $ref: '#/components/schemas/Side'
        units:
          type: array
          minItems: 0
          maxItems: 500
          items:
            $ref: '#/components/schemas/BattleUnit'
      required:
      - planet
      - sides
    Conditions:
      type: object
      properties:
        difficult_terrain:
          type: boolean
        night:
          type: boolean
          description: Whether units roll for how far they see.
        cover_save:
          type:
          - integer
          - 'null'
          description: For a target beyond night sight. Without it, there is no shot.
        move_modifier:
          type: integer
          description: Inches, for every unit.
      required:
      - cover_save
      - difficult_terrain
      - move_modifier
      - night
    TableSpot:
      type: object
      properties:
        x:
          type: integer
          description: Inches from the left edge.
        y:
          type: integer
          description: Inches from the top edge.
      required:
      - x
      - y
    BattleResult:
      type: object
      properties:
        winners:
          type: array
          items:
            type: string
        reason:
          type: string
      required:
      - reason
      - winners
    Planet:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
        description:
          type: string
          minLength: 0
          maxLength: 2000
        seed:
          type: string
          minLength: 1
          maxLength: 200
          description: Rolls this planet again, given the same `type` and `table`.
          examples:
          - ganymede
        type:
          type: string
          minLength: 1
          maxLength: 64
          examples:
          - jungle
        type_roll:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 100
          description: The d100; null if the type was given.
        chart:
          type: string
          minLength: 1
          maxLength: 100
          description: The chart for a hex game on it.
          examples:
          - T
        stargate_possible:
          type: boolean
          description: 'Default: `false`.'
        traits:
          type: array
          minItems: 0
          maxItems: 20
          items:
            $ref: '#/components/schemas/PlanetTrait'
        endowment:
          $ref: '#/components/schemas/Endowment'
        scenery:
          $ref: '#/components/schemas/Scenery'
        text:
          type: string
          minLength: 1
          maxLength: 2000
          description: Plain words for a chat window. Always written afresh.
        table:
          description: The planet table that it plays by, if not `standard`.
          oneOf:
          - type: string
          - $ref: '#/components/schemas/PlanetTable'
        colonized:
          type: boolean
          description: 'A colonized planet has inhabited terrain in battles. Default: `false`.'
      required:
      - chart
      - endowment
      - name
      - scenery
      - seed
      - traits
      - type
    TableDimensions:
      type: object
      properties:
        width:
          type: integer
          description: In inches, from left to right.
        depth:
          type: integer
        deployment_depth:
          type: integer
          description: From each long edge.
      required:
      - deployment_depth
      - depth
      - width
    TableArea:
      type: object
      properties:
        left:
          type: integer
          description: Inches from the table's left edge to its own.
        top:
          type: integer
          description: Inches from the table's top edge to its own.
        width:
          type: integer
          description: From left to right.
        depth:
          type: integer
          description: From top to bottom.
      required:
      - depth
      - left
      - top
      - width
    TerrainPiece:
      type: object
      properties:
        left:
          type: integer
          description: Inches from the table's left edge to its own.
        top:
          type: integer
          description: Inches from the table's top edge to its own.
        width:
          type: integer
          description: From left to right.
        depth:
          type: integer
          description: From top to bottom.
        id:
          type: integer
          description: Its number in the picture.
        feature:
          type: string
          examples:
          - low hills
        name:
          type: string
          examples:
          - low hill
        shape:
          type: string
          description: '`rectangle`, the `oval` that touches its sides, or a `band` within them.'
        look:
          type: string
          description: A hint for drawing it, such as `woods`.
        outline:
          type: array
          description: 'A band''s corners: along one side, and back along the other. Else empty.'
          items:
            $ref: '#/components/schemas/TableSpot'
      required:
      - depth
      - feature
      - id
      - left
      - look
      - name
      - outline
      - shape
      - top
      - width
    Geyser:
      type: object
      properties:
        id:
          type: string
          examples:
          - G1
        x:
          type: integer
          description: Inches from the left edge.
        y:
          type: integer
          description: Inches from the top edge.
      required:
      - id
      - x
      - y
    TableLayout:
      type: object
      properties:
        table_size:
          $ref: '#/components/schemas/TableDimensions'
        deployment_zones:
          type: array
          items:
            $ref: '#/components/schemas/TableArea'
        terrain:
          type: array
          description: No two overlap.
          items:
            $ref: '#/components/schemas/TerrainPiece'
        coverage_percent:
          type: number
          description: What the pieces really cover.
        geysers:
          type: array
          items:
            $ref: '#/components/schemas/Geyser'
      required:
      - coverage_percent
      - deployment_zones
      - geysers
      - table_size
      - terrain
    BattleSide:
      type: object
      properties:
        id:
          type: string
        name:
          type:
          - string
          - 'null'
        faction:
          type:
          - string
          - 'null'
        player:
          type: string
        faction_id:
          type: string
          description: 'In a fight: the campaign''s faction that plays it.'
        meta:
          type: object
          additionalProperties: true
          description: 'Yours to use: at most 1024 bytes as JSON.'
      required:
      - id
      - name
    RosterUnit:
      type: object
      properties:
        id:
          type: string
          examples:
          - rhino
        side:
          type: string
          examples:
          - red
        kind:
          type: string
          enum:
          - infantry
          - vehicle
          - bunker
        name:
          type:
          - string
          - 'null'
          description: 'How chat text calls it. Default: the id.'
        faction:
          type:
          - string
          - 'null'
          description: 'Some factions escape some hazards. Default: its side''s.'
          examples:
          - orks
        suited:
          type: boolean
          description: It wears full suits.
        cybernetic:
          type: boolean
          description: It has cybernetic bodies.
        enclosed:
          type: boolean
          description: A sealed vehicle.
        organic:
          type: boolean
          description: A living vehicle, which radiation spares.
        open_topped:
          type: boolean
          description: A vehicle whose malfunctions are worse.
        meta:
          type: object
          additionalProperties: true
          description: 'Yours to use: at most 1024 bytes as JSON.'
        reason:
          type:
          - string
          - 'null'
          description: Why it may not take part.
        wound_multiplier:
          type: integer
          description: What each unsaved wound counts as.
        move_modifier:
          type: integer
          description: Inches, from gravity.
        eligible:
          type: boolean
          description: Whether it may take part.
        status:
          type: string
          enum:
          - active
          - barred
          - removed
          - wrecked
        total_move_modifier:
          type: integer
          description: With this turn's weather.
        moved:
          type: boolean
          description: It is marked as having moved this turn.
        stalled:
          type: boolean
          description: It cannot move this turn.
        immobilized:
          type: boolean
          description: It cannot move again.
        malfunctions:
          type: array
          description: This turn's results.
          items:
            type: string
      required:
      - cybernetic
      - eligible
      - enclosed
      - faction
      - id
      - immobilized
      - kind
      - malfunctions
      - move_modifier
      - name
      - open_topped
      - organic
      - reason
      - side
      - stalled
      - status
      - suited
      - total_move_modifier
      - wound_multiplier
    Predator:
      type: object
      properties:
        id:
          type: string
        side:
          type: string
          description: The side that the dice chose to place it.
        placed:
          type: boolean
        engaged:
          type: boolean
          description: It is marked as being in an assault, and stays put.
        x:
          type:
          - number
          - 'null'
          description: Null if the players gave no position.
        y:
          type:
          - number
          - 'null'
      required:
      - id
      - placed
      - side
      - x
      - y
    NewBattle:
      type: object
      properties:
        waiting_for:
          type: array
          description: The sides whose move it is.
          items:
            type: string
        deadline:
          type:
          - string
          - 'null'
          description: When their time runs out.
        winners:
          type: array
          description: Empty until the end, and for a draw.
          items:
            type: string
        scenario:
          type:
          - string
          - 'null'
          description: The id of the one that it was started from.
        imported:
          type: boolean
        ladder:
          type: string
        rematch:
          type: string
          description: Its id, once someone has asked for one.
        rematch_of:
          type: string
          description: The game to ask a rematch of, to accept this one.
        yet_to_accept:
          type: array
          description: 'In a rematch: the sides that have not asked.'
          items:
            type: string
        id:
          type: string
        version:
          type: integer
          description: The `seq` of the last event that you can see.
        status:
          type: string
          enum:
          - deploying
          - playing
          - finished
        role:
          type: string
          enum:
          - referee
          - side
          - spectator
        side:
          type:
          - string
          - 'null'
          description: The side that you are looking as.
        created_at:
          type: string
        seeded:
          type: boolean
          description: Whether its creator chose the seed.
        dice_commitment:
          type: string
        revealed_dice:
          description: Present once it is finished.
          $ref: '#/components/schemas/RevealedDice'
        external_id:
          type: string
          description: Shown to the referee.
        meta:
          type: object
          additionalProperties: true
          description: 'Yours to use: at most 1024 bytes as JSON.'
        stakes:
          description: Present with `campaign`.
          $ref: '#/components/schemas/Stakes'
        campaign:
          type: string
          description: The campaign in which it is a fight, if it is one.
        conditions:
          $ref: '#/components/schemas/Conditions'
        turn:
          type: integer
          description: 0 until the first `start_turn`.
        text:
          type: string
          description: All that holds this turn, for a chat window.
        impacts:
          type: array
          description: This turn's meteors.
          items:
            $ref: '#/components/schemas/TableSpot'
        result:
          anyOf:
          - $ref: '#/components/schemas/BattleResult'
          - type: 'null'
        active_side:
          type:
          - string
          - 'null'
          description: Set by `start_player_turn`.
        player_turns:
          type: array
          description: The sides that have played this turn.
          items:
            type: string
        can_undo:
          type: boolean
          description: Whether this caller may `undo` now.
        undoes:
          type:
          - string
          - 'null'
          description: What `undo` would take back, in words.
        planet:
          $ref: '#/components/schemas/Planet'
        setup:
          $ref: '#/components/schemas/TableLayout'
        sides:
          type: array
          items:
            $ref: '#/components/schemas/BattleSide'
        units:
          type: array
          items:
            $ref: '#/components/schemas/RosterUnit'
        weather:
          type: array
          description: Such as `rain`, `blizzard` or `tremors`.
          items:
            type: string
        next_turn:
          type: array
          description: The storms that have been announced.
          items:
            type: string
        predators:
          type: array
          items:
            $ref: '#/components/schemas/Predator'
        tokens:
          description: Shown only now.
          $ref: '#/components/schemas/Tokens'
      required:
      - active_side
      - can_undo
      - conditions
      - created_at
      - deadline
      - dice_commitment
      - id
      - impacts
      - imported
      - next_turn
      - planet
      - player_turns
      - predators
      - result
      - role
      - scenario
      - seeded
      - setup
      - side
      - sides
      - status
      - text
      - tokens
      - turn
      - units
      - version
      - waiting_for
      - weather
      - winners
    Battle:
      type: object
      properties:
        waiting_for:
          type: array
          description: The sides whose move it is.
          items:
            type: string
        deadline:
          type:
          - string
          - 'null'
          description: When their time runs out.
        winners:
          type: array
          description: Empty until the end, and for a draw.
          items:
            type: string
        scenario:
          type:
          - string
          - 'null'
          description: The id of the one that it was started from.
        imported:
          type: boolean
        ladder:
          type: string
        rematch:
          type: string
          description: Its id, once someone has asked for one.
        rematch_of:
          type: string
          description: The game to ask a rematch of, to accept this one.
        yet_to_accept:
          type: array
          description: 'In a rematch: the sides that have not asked.'
          items:
            type: string
        id:
          type: string
        version:
          type: integer
          description: The `seq` of the last event that you can see.
        status:
          type: string
          enum:
          - deploying
          - playing
          - finished
        role:
          type: string
          enum:
          - referee
          - side
          - spectator
        side:
          type:
          - string
          - 'null'
          description: The side that you are looking as.
        created_at:
          type: string
        seeded:
          type: boolean
          description: Whether its creator chose the seed.
        dice_commitment:
          type: string
        revealed_dice:
          description: Present once it is finished.
          $ref: '#/components/schemas/RevealedDice'
        external_id:
          type: string
          description: Shown to the referee.
        meta:
          type: object
          additionalProperties: true
          description: 'Yours to use: at most 1024 bytes as JSON.'
        stakes:
          description: Present with `campaign`.
          $ref: '#/components/schemas/Stakes'
        campaign:
          type: string
          description: The campaign in which it is a fight, if it is one.
        conditions:
          $ref: '#/components/schemas/Conditions'
        turn:
          type: integer
          description: 0 until the first `start_turn`.
        text:
          type: string
          description: All that holds this turn, for a chat window.
        impacts:
          type: array
          description: This turn's meteors.
          items:
            $ref: '#/components/schemas/TableSpot'
        result:
          anyOf:
          - $ref: '#/components/schemas/BattleResult'
          - type: 'null'
        active_side:
          type:
          - string
          - 'null'
          description: Set by `start_player_turn`.
        player_turns:
          type: array
          description: The sides that have played this turn.
          items:
            type: string
        can_undo:
          type: boolean
          description: Whether this caller may `undo` now.
        undoes:
          type:
          - string
          - 'null'
          description: What `undo` would take back, in words.
        planet:
          $ref: '#/components/schemas/Planet'
        setup:
          $ref: '#/components/schemas/TableLayout'
        sides:
          type: array
          items:
            $ref: '#/components/schemas/BattleSide'
        units:
          type: array
          items:
            $ref: '#/components/schemas/RosterUnit'
        weather:
          type: array
          description: Such as `rain`, `blizzard` or `tremors`.
          items:
            type: string
        next_turn:
          type: array
          description: The storms that have been announced.
          items:
            type: string
        predators:
          type: array
          items:
            $ref: '#/components/schemas/Predator'
      required:
      - active_side
      - can_undo
      - conditions
      - created_at
      - deadline
      - dice_commitment
      - id
      - impacts
      - imported
      - next_turn
      - planet
      - player_turns
      - predators
      - result
      - role
      - scenario
      - seeded
      - setup
      - side
      - sides
      - status
      - text
      - turn
      - units
      - version
      - waiting_for
      - weather
      - winners
    BattleCommandStartTurn:
      type: object
      properties:
        type:
          type: string
          enum:
          - start_turn
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        moved:
          type: array
          minItems: 0
          maxItems: 500
          description: Vehicles that moved last turn, besides those marked. The others may stall.
          items:
            type: string
            minLength: 1
            maxLength: 64
        turn:
          type: integer
          minimum: 1
          maximum: 2147483647
          description: The turn that you mean. Any but the next is refused.
      required:
      - type
      description: Begin the next game turn, and roll for all that the planet calls for.
    BattleCommandStartPlayerTurn:
      type: object
      properties:
        type:
          type: string
          enum:
          - start_player_turn
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        side:
          type: string
          minLength: 1
          maxLength: 64
          description: 'Default: your own; for the referee, the next that has not played.'
        engaged:
          type: array
          minItems: 0
          maxItems: 50
          description: Predators that stay put in an assault, besides those marked.
          items:
            type: string
            minLength: 1
            maxLength: 64
      required:
      - type
      description: Begin one side's part of the turn. Predators wander.
    BattleCommandPlacePredator:
      type: object
      properties:
        type:
          type: string
          enum:
          - place_predator
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        predator:
          type: string
          minLength: 1
          maxLength: 64
          description: 'Default: the one that is waiting.'
          examples:
          - predator-1
        x:
          type: number
          minimum: 0.0
          maximum: 144.0
          description: Inches from the left edge. Without it, no position is kept.
        y:
          type: number
          minimum: 0.0
          maximum: 144.0
          description: Inches from the top edge.
      required:
      - type
      description: Put a new predator on the table, or say where one now stands.
    BattleCommandRemovePredator:
      type: object
      properties:
        type:
          type: string
          enum:
          - remove_predator
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        predator:
          type: string
          minLength: 1
          maxLength: 64
          examples:
          - predator-1
      required:
      - predator
      - type
      description: Take a predator off the table, or decline to place it.
    BattleCommandRemoveUnit:
      type: object
      properties:
        type:
          type: string
          enum:
          - remove_unit
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        unit:
          type: string
          minLength: 1
          maxLength: 64
      required:
      - type
      - unit
      description: Take a unit out of the battle, so that it rolls no more.
    BattleCommandAddUnit:
      type: object
      properties:
        type:
          type: string
          enum:
          - add_unit
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        unit:
          $ref: '#/components/schemas/BattleUnit'
      required:
      - type
      - unit
      description: Bring in a unit of your own side.
    BattleCommandEditUnit:
      type: object
      properties:
        type:
          type: string
          enum:
          - edit_unit
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        unit:
          type: string
          minLength: 1
          maxLength: 64
        kind:
          type: string
          enum:
          - infantry
          - vehicle
          - bunker
        name:
          type: string
          minLength: 1
          maxLength: 100
        faction:
          type: string
          minLength: 1
          maxLength: 100
        suited:
          type: boolean
        cybernetic:
          type: boolean
        enclosed:
          type: boolean
        organic:
          type: boolean
        open_topped:
          type: boolean
        meta:
          type: object
          additionalProperties: true
          description: 'Yours to use: at most 1024 bytes as JSON.'
      required:
      - type
      - unit
      description: Change the given fields of one of your units. The planet judges it afresh.
    BattleCommandMark:
      type: object
      properties:
        type:
          type: string
          enum:
          - mark
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        unit:
          type: string
          minLength: 1
          maxLength: 64
        moved:
          type: boolean
          description: 'It moved this turn. Default: true.'
        predator:
          type: string
          minLength: 1
          maxLength: 64
          examples:
          - predator-1
        engaged:
          type: boolean
          description: 'It is in an assault. Default: true.'
      required:
      - type
      description: A mark that everyone sees. Give `unit` and `moved`, or `predator` and `engaged`.
    BattleCommandPlaceGeyser:
      type: object
      properties:
        type:
          type: string
          enum:
          - place_geyser
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        geyser:
          type: string
          minLength: 1
          maxLength: 64
          examples:
          - G1
        x:
          type: number
          minimum: 0.0
          maximum: 144.0
          description: Inches from the left edge.
        y:
          type: number
          minimum: 0.0
          maximum: 144.0
          description: Inches from the top edge.
      required:
      - geyser
      - type
      - x
      - y
      description: Say where a geyser really stands. It is kept to the nearest inch.
    BattleCommandNightSight:
      type: object
      properties:
        type:
          type: string
          enum:
          - night_sight
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        unit:
          type: string
          minLength: 1
          maxLength: 64
        distance:
          type: number
          minimum: 0.0
          maximum: 288.0
          description: In inches.
          examples:
          - 20
      required:
      - distance
      - type
      - unit
      description: Roll how far a unit sees, against the distance to its target.
    BattleCommandUndo:
      type: object
      properties:
        type:
          type: string
          enum:
          - undo
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
      required:
      - type
      description: Take back the last command. If it rolled dice, only the referee may.
    BattleCommandEndBattle:
      type: object
      properties:
        type:
          type: string
          enum:
          - end_battle
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        winners:
          type: array
          minItems: 0
          maxItems: 8
          items:
            type: string
            minLength: 1
            maxLength: 64
        reason:
          type: string
          minLength: 1
          maxLength: 100
      required:
      - type
      description: For the referee. A finished battle never reopens.
    BattleCommand:
      oneOf:
      - $ref: '#/components/schemas/BattleCommandStartTurn'
      - $ref: '#/components/schemas/BattleCommandStartPlayerTurn'
      - $ref: '#/components/schemas/BattleCommandPlacePredator'
      - $ref: '#/components/schemas/BattleCommandRemovePredator'
      - $ref: '#/components/schemas/BattleCommandRemoveUnit'
      - $ref: '#/components/schemas/BattleCommandAddUnit'
      - $ref: '#/components/schemas/BattleCommandEditUnit'
      - $ref: '#/components/schemas/BattleCommandMark'
      - $ref: '#/components/schemas/BattleCommandPlaceGeyser'
      - $ref: '#/components/schemas/BattleCommandNightSight'
      - $ref: '#/components/schemas/BattleCommandUndo'
      - $ref: '#/components/schemas/BattleCommandEndBattle'
      discriminator:
        propertyName: type
        mapping:
          start_turn: '#/components/schemas/BattleCommandStartTurn'
          start_player_turn: '#/components/schemas/BattleCommandStartPlayerTurn'
          place_predator: '#/components/schemas/BattleCommandPlacePredator'
          remove_predator: '#/components/schemas/BattleCommandRemovePredator'
          remove_unit: '#/components/schemas/BattleCommandRemoveUnit'
          add_unit: '#/components/schemas/BattleCommandAddUnit'
          edit_unit: '#/components/schemas/BattleCommandEditUnit'
          mark: '#/components/schemas/BattleCommandMark'
          place_geyser: '#/components/schemas/BattleCommandPlaceGeyser'
          night_sight: '#/components/schemas/BattleCommandNightSight'
          undo: '#/components/schemas/BattleCommandUndo'
          end_battle: '#/components/schemas/BattleCommandEndBattle'
    BattleEventBattleStarted:
      type: object
      properties:
        type:
          type: string
          enum:
          - battle_started
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        dice:
          type: array
          description: Every die behind it, in the order rolled.
          items:
            type: integer
      required:
      - at
      - dice
      - seq
      - text
      - type
      description: Its dice are those for the number of geysers.
    BattleEventTurnStarted:
      type: object
      properties:
        type:
          type: string
          enum:
          - turn_started
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        dice:
          type: array
          description: Every die behind it, in the order rolled.
          items:
            type: integer
        turn:
          type: integer
        rolls:
          type: array
          description: The quiet ones too.
          items:
            $ref: '#/components/schemas/HazardRoll'
      required:
      - at
      - dice
      - rolls
      - seq
      - text
      - turn
      - type
    BattleEventPlayerTurnStarted:
      type: object
      properties:
        type:
          type: string
          enum:
          - player_turn_started
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        dice:
          type: array
          description: Every die behind it, in the order rolled.
          items:
            type: integer
        turn:
          type: integer
        side:
          type: string
      required:
      - at
      - dice
      - seq
      - side
      - text
      - turn
      - type
    Drift:
      type: object
      properties:
        inches:
          type: integer
        direction:
          type: integer
          description: 'An o''clock: 12 is the top edge, 3 the right.'
        stopped:
          type: boolean
          description: The table's edge cut it short.
      required:
      - direction
      - inches
      - stopped
    BattleEventPredatorPlaced:
      type: object
      properties:
        type:
          type: string
          enum:
          - predator_placed
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        dice:
          type: array
          description: Every die behind it, in the order rolled.
          items:
            type: integer
        predator:
          type: string
        x:
          type:
          - number
          - 'null'
          description: Null if the players gave no position.
        y:
          type:
          - number
          - 'null'
        scatter:
          anyOf:
          - $ref: '#/components/schemas/Drift'
          - type: 'null'
      required:
      - at
      - dice
      - predator
      - scatter
      - seq
      - text
      - type
      - x
      - y
    BattleEventPredatorRemoved:
      type: object
      properties:
        type:
          type: string
          enum:
          - predator_removed
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        dice:
          type: array
          description: Every die behind it, in the order rolled.
          items:
            type: integer
        predator:
          type: string
      required:
      - at
      - dice
      - predator
      - seq
      - text
      - type
    BattleEventPredatorMarked:
      type: object
      properties:
        type:
          type: string
          enum:
          - predator_marked
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        dice:
          type: array
          description: Every die behind it, in the order rolled.
          items:
            type: integer
        predator:
          type: string
        engaged:
          type: boolean
      required:
      - at
      - dice
      - engaged
      - predator
      - seq
      - text
      - type
    BattleEventUnitRemoved:
      type: object
      properties:
        type:
          type: string
          enum:
          - unit_removed
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        dice:
          type: array
          description: Every die behind it, in the order rolled.
          items:
            type: integer
        unit:
          type: string
      required:
      - at
      - dice
      - seq
      - text
      - type
      - unit
    BattleEventUnitAdded:
      type: object
      properties:
        type:
          type: string
          enum:
          - unit_added
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        dice:
          type: array
          description: Every die behind it, in the order rolled.
          items:
            type: integer
        unit:
          type: string
        side:
          type: string
        reason:
          type:
          - string
          - 'null'
          description: Why it may not take part.
      required:
      - at
      - dice
      - reason
      - seq
      - side
      - text
      - type
      - unit
      description: The view has the rest of it.
    BattleEventUnitEdited:
      type: object
      properties:
        type:
          type: string
          enum:
          - unit_edited
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        dice:
          type: array
          description: Every die behind it, in the order rolled.
          items:
            type: integer
        unit:
          type: string
        side:
          type: string
        reason:
          type:
          - string
          - 'null'
          description: Why it may not take part.
      required:
      - at
      - dice
      - reason
      - seq
      - side
      - text
      - type
      - unit
      description: The view has the rest of it.
    BattleEventUnitMarked:
      type: object
      properties:
        type:
          type: string
          enum:
          - unit_marked
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        dice:
          type: array
          description: Every die behind it, in the order rolled.
          items:
            type: integer
        unit:
          type: string
        moved:
          type: boolean
      required:
      - at
      - dice
      - moved
      - seq
      - text
      - type
      - unit
    BattleEventGeyserPlaced:
      type: object
      properties:
        type:
          type: string
          enum:
          - geyser_placed
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        dice:
          type: array
          description: Every die behind it, in the order rolled.
          items:
            type: integer
        geyser:
          $ref: '#/components/schemas/Geyser'
      required:
      - at
      - dice
      - geyser
      - seq
      - text
      - type
    BattleEventNightSight:
      type: object
      properties:
        type:
          type: string
          enum:
          - night_sight
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        dice:
          type: array
          description: Every die behind it, in the order rolled.
          items:
            type: integer
        unit:
          type: string
        distance:
          type: number
        sight:
          type:
          - integer
          - 'null'
          description: In inches. Null in clear weather.
        result:
          type: string
          description: '`seen`, `cover_save` or `not_seen`.'
        cover_save:
          type:
          - integer
          - 'null'
      required:
      - at
      - cover_save
      - dice
      - distance
      - result
      - seq
      - sight
      - text
      - type
      - unit
    StrikeAttack:
      type: object
      properties:
        strength:
          type: integer
        ap:
          type:
          - integer
          - 'null'
        template:
          type: string
        ignores_cover:
          type: boolean
      required:
      - ap
      - ignores_cover
      - strength
      - template
    BattleEventSeismicEvent:
      type: object
      properties:
        type:
          type: string
          enum:
          - seismic_event
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        dice:
          type: array
          description: Every die behind it, in the order rolled.
          items:
            type: integer
        trait:
          type: string
          description: The trait that brought it about.
        result:
          type: string
          enum:
          - tremors
          - eruption
          description: '`tremors` or `eruption`.'
        geysers:
          type: array
          description: Those that erupt.
          items:
            $ref: '#/components/schemas/Geyser'
        attack:
          description: What each does.
          anyOf:
          - $ref: '#/components/schemas/StrikeAttack'
          - type: 'null'
      required:
      - at
      - attack
      - dice
      - geysers
      - result
      - seq
      - text
      - trait
      - type
    BattleEventMeteorShower:
      type: object
      properties:
        type:
          type: string
          enum:
          - meteor_shower
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        dice:
          type: array
          description: Every die behind it, in the order rolled.
          items:
            type: integer
        trait:
          type: string
          description: The trait that brought it about.
        impacts:
          type: array
          items:
            $ref: '#/components/schemas/TableSpot'
        attack:
          description: What each does.
          $ref: '#/components/schemas/StrikeAttack'
      required:
      - at
      - attack
      - dice
      - impacts
      - seq
      - text
      - trait
      - type
    BattleEventRainStarted:
      type: object
      properties:
        type:
          type: string
          enum:
          - rain_started
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        dice:
          type: array
          description: Every die behind it, in the order rolled.
          items:
            type: integer
        trait:
          type: string
          description: The trait that brought it about.
      required:
      - at
      - dice
      - seq
      - text
      - trait
      - type
      description: It lasts until `rain_stopped`.
    BattleEventRainStopped:
      type: object
      properties:
        type:
          type: string
          enum:
          - rain_stopped
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        dice:
          type: array
          description: Every die behind it, in the order rolled.
          items:
            type: integer
        trait:
          type: string
          description: The trait that brought it about.
      required:
      - at
      - dice
      - seq
      - text
      - trait
      - type
      description: This turn is dry already.
    BattleEventStormWarning:
      type: object
      properties:
        type:
          type: string
          enum:
          - storm_warning
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        dice:
          type: array
          description: Every die behind it, in the order rolled.
          items:
            type: integer
        trait:
          type: string
          description: The trait that brought it about.
        name:
          type: string
          examples:
          - sandstorm
      required:
      - at
      - dice
      - name
      - seq
      - text
      - trait
      - type
      description: It comes next turn.
    BattleEventStorm:
      type: object
      properties:
        type:
          type: string
          enum:
          - storm
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        dice:
          type: array
          description: Every die behind it, in the order rolled.
          items:
            type: integer
        trait:
          type: string
          description: The trait that brought it about.
        name:
          type: string
          examples:
          - sandstorm
      required:
      - at
      - dice
      - name
      - seq
      - text
      - trait
      - type
      description: It lasts for this turn.
    BattleEventVehicleStalled:
      type: object
      properties:
        type:
          type: string
          enum:
          - vehicle_stalled
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        dice:
          type: array
          description: Every die behind it, in the order rolled.
          items:
            type: integer
        trait:
          type: string
          description: The trait that brought it about.
        unit:
          type: string
      required:
      - at
      - dice
      - seq
      - text
      - trait
      - type
      - unit
    BattleEventMalfunction:
      type: object
      properties:
        type:
          type: string
          enum:
          - malfunction
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        dice:
          type: array
          description: Every die behind it, in the order rolled.
          items:
            type: integer
        trait:
          type: string
          description: The trait that brought it about.
        unit:
          type: string
        modifiers:
          type: array
          items:
            $ref: '#/components/schemas/Term'
        score:
          type: integer
          description: The damage roll and its modifiers.
        result:
          type: string
          examples:
          - weapon-destroyed
        immobilized:
          type: boolean
        wrecked:
          type: boolean
          description: If so, it rolls no more.
      required:
      - at
      - dice
      - immobilized
      - modifiers
      - result
      - score
      - seq
      - text
      - trait
      - type
      - unit
      - wrecked
    BattleEventPredatorAppeared:
      type: object
      properties:
        type:
          type: string
          enum:
          - predator_appeared
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        dice:
          type: array
          description: Every die behind it, in the order rolled.
          items:
            type: integer
        trait:
          type: string
          description: The trait that brought it about.
        predator:
          type: string
        side:
          type: string
          description: Who may place it, during this turn.
        placement:
          type: string
          description: '`edge`, `terrain` or `scatter`.'
        pieces:
          type: array
          description: 'For `terrain`: the pieces that will do.'
          items:
            type: integer
        scatter_dice:
          type:
          - string
          - 'null'
        assault_range:
          type: integer
          description: In inches.
        profile:
          type: object
          additionalProperties:
            type: integer
      required:
      - assault_range
      - at
      - dice
      - pieces
      - placement
      - predator
      - profile
      - scatter_dice
      - seq
      - side
      - text
      - trait
      - type
    BattleEventPredatorMoved:
      type: object
      properties:
        type:
          type: string
          enum:
          - predator_moved
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        dice:
          type: array
          description: Every die behind it, in the order rolled.
          items:
            type: integer
        predator:
          type: string
        x:
          type:
          - number
          - 'null'
          description: Null if the players gave no position.
        y:
          type:
          - number
          - 'null'
        move:
          $ref: '#/components/schemas/Drift'
      required:
      - at
      - dice
      - move
      - predator
      - seq
      - text
      - type
      - x
      - y
    BattleEventUndone:
      type: object
      properties:
        type:
          type: string
          enum:
          - undone
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        dice:
          type: array
          description: Every die behind it, in the order rolled.
          items:
            type: integer
        undone:
          type: string
          description: The type of the event that was taken back.
      required:
      - at
      - dice
      - seq
      - text
      - type
      - undone
    BattleEventBattleEnded:
      type: object
      properties:
        type:
          type: string
          enum:
          - battle_ended
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        dice:
          type: array
          description: Every die behind it, in the order rolled.
          items:
            type: integer
        winners:
          type: array
          items:
            type: string
        reason:
          type: string
      required:
      - at
      - dice
      - reason
      - seq
      - text
      - type
      - winners
    KnownBattleEvent:
      oneOf:
      - $ref: '#/components/schemas/BattleEventBattleStarted'
      - $ref: '#/components/schemas/BattleEventTurnStarted'
      - $ref: '#/components/schemas/BattleEventPlayerTurnStarted'
      - $ref: '#/components/schemas/BattleEventPredatorPlaced'
      - $ref: '#/components/schemas/BattleEventPredatorRemoved'
      - $ref: '#/components/schemas/BattleEventPredatorMarked'
      - $ref: '#/components/schemas/BattleEventUnitRemoved'
      - $ref: '#/components/schemas/BattleEventUnitAdded'
      - $ref: '#/components/schemas/BattleEventUnitEdited'
      - $ref: '#/components/schemas/BattleEventUnitMarked'
      - $ref: '#/components/schemas/BattleEventGeyserPlaced'
      - $ref: '#/components/schemas/BattleEventNightSight'
      - $ref: '#/components/schemas/BattleEventSeismicEvent'
      - $ref: '#/components/schemas/BattleEventMeteorShower'
      - $ref: '#/components/schemas/BattleEventRainStarted'
      - $ref: '#/components/schemas/BattleEventRainStopped'
      - $ref: '#/components/schemas/BattleEventStormWarning'
      - $ref: '#/components/schemas/BattleEventStorm'
      - $ref: '#/components/schemas/BattleEventVehicleStalled'
      - $ref: '#/components/schemas/BattleEventMalfunction'
      - $ref: '#/components/schemas/BattleEventPredatorAppeared'
      - $ref: '#/components/schemas/BattleEventPredatorMoved'
      - $ref: '#/components/schemas/BattleEventUndone'
      - $ref: '#/components/schemas/BattleEventBattleEnded'
      discriminator:
        propertyName: type
        mapping:
          battle_started: '#/components/schemas/BattleEventBattleStarted'
          turn_started: '#/components/schemas/BattleEventTurnStarted'
          player_turn_started: '#/components/schemas/BattleEventPlayerTurnStarted'
          predator_placed: '#/components/schemas/BattleEventPredatorPlaced'
          predator_removed: '#/components/schemas/BattleEventPredatorRemoved'
          predator_marked: '#/components/schemas/BattleEventPredatorMarked'
          unit_removed: '#/components/schemas/BattleEventUnitRemoved'
          unit_added: '#/components/schemas/BattleEventUnitAdded'
          unit_edited: '#/components/schemas/BattleEventUnitEdited'
          unit_marked: '#/components/schemas/BattleEventUnitMarked'
          geyser_placed: '#/components/schemas/BattleEventGeyserPlaced'
          night_sight: '#/components/schemas/BattleEventNightSight'
          seismic_event: '#/components/schemas/BattleEventSeismicEvent'
          meteor_shower: '#/components/schemas/BattleEventMeteorShower'
          rain_started: '#/components/schemas/BattleEventRainStarted'
          rain_stopped: '#/components/schemas/BattleEventRainStopped'
          storm_warning: '#/components/schemas/BattleEventStormWarning'
          storm: '#/components/schemas/BattleEventStorm'
          vehicle_stalled: '#/components/schemas/BattleEventVehicleStalled'
          malfunction: '#/components/schemas/BattleEventMalfunction'
          predator_appeared: '#/components/schemas/BattleEventPredatorAppeared'
          predator_moved: '#/components/schemas/BattleEventPredatorMoved'
          undone: '#/components/schemas/BattleEventUndone'
          battle_ended: '#/components/schemas/BattleEventBattleEnded'
    BattleEvent:
      anyOf:
      - $ref: '#/components/schemas/KnownBattleEvent'
      - $ref: '#/components/schemas/Event'
    BattleReceipt:
      type: object
      properties:
        conditions:
          $ref: '#/components/schemas/Conditions'
        turn:
          type: integer
          description: 0 until the first `start_turn`.
        text:
          type: string
          description: All that holds this turn, for a chat window.
        version:
          type: integer
        events:
          type: array
          items:
            $ref: '#/components/schemas/BattleEvent'
      required:
      - conditions
      - events
      - text
      - turn
      - version
    BattleEvents:
      type: object
      properties:
        retry_after_s:
          type: integer
          description: 'The wait could not be held: ask again after this long.'
        version:
          type: integer
        events:
          type: array
          items:
            $ref: '#/components/schemas/BattleEvent'
      required:
      - events
      - version
    BattleDocuments:
      type: object
      properties:
        planet:
          $ref: '#/components/schemas/PinnedPlanet'
        table:
          $ref: '#/components/schemas/PinnedPlanetTable'
    FactionSetup:
      type: object
      properties:
        id:
          type: string
          minLength: 1
          maxLength: 64
          examples:
          - red
        name:
          type: string
          minLength: 1
          maxLength: 100
        player:
          type: string
          minLength: 1
          maxLength: 64
          description: One of the key's players, whose token then plays this side.
        meta:
          type: object
          additionalProperties: true
          description: 'Yours to use: at most 1024 bytes as JSON.'
        balance:
          type: integer
          minimum: 0
          maximum: 1000000000
          description: 'The GU that it starts with. Default: `0`.'
      required:
      - id
    FactionOrders:
      type: object
      properties:
        explore:
          type: integer
          minimum: 0
          maximum: 1000000000
        colonize:
          type: integer
          minimum: 0
          maximum: 1000000000
    CampaignSetup:
      type: object
      properties:
        external_id:
          type: string
          minLength: 1
          maxLength: 100
          description: Your own name for it, such as a Discord channel's id.
        seed:
          type: string
          minLength: 1
          maxLength: 200
          description: Makes the dice repeatable. It stays secret until the end.
          examples:
          - ganymede
        meta:
          type: object
          additionalProperties: true
          description: 'Yours to use: at most 1024 bytes as JSON.'
        name:
          type: string
          minLength: 1
          maxLength: 100
          description: 'Default: `The campaign`.'
        table:
          description: 'An id or a planet table. Default: `standard`.'
          oneOf:
          - type: string
          - $ref: '#/components/schemas/PlanetTable'
        factions:
          type: array
          minItems: 1
          maxItems: 32
          items:
            $ref: '#/components/schemas/FactionSetup'
        faction_orders:
          $ref: '#/components/schemas/FactionOrders'
      required:
      - factions
    Faction:
      type: object
      properties:
        id:
          type: string
        name:
          type: string
        balance:
          type: integer
          description: In GU. Only a correction takes it below 0.
        meta:
          type: object
          additionalProperties: true
          description: 'Yours to use: at most 1024 bytes as JSON.'
        retired:
          type: boolean
          description: It has left the campaign. Its ledger stays.
        player:
          type: string
        income:
          type: integer
          description: What its planets will pay when the turn ends.
      required:
      - balance
      - id
      - income
      - name
      - retired
    CampaignPlanet:
      type: object
      properties:
        seed:
          type: string
          minLength: 1
          maxLength: 200
          description: Rolls this planet again, given the same `type` and `table`.
          examples:
          - ganymede
        name:
          type: string
          minLength: 1
          maxLength: 100
        type:
          type: string
          minLength: 1
          maxLength: 64
          examples:
          - jungle
        type_roll:
          type:
          - integer
          - 'null'
          minimum: 1
          maximum: 100
          description: The d100; null if the type was given.
        chart:
          type: string
          minLength: 1
          maxLength: 100
          description: The chart for a hex game on it.
          examples:
          - T
        stargate_possible:
          type: boolean
          description: 'Default: `false`.'
        traits:
          type: array
          minItems: 0
          maxItems: 20
          items:
            $ref: '#/components/schemas/PlanetTrait'
        endowment:
          $ref: '#/components/schemas/Endowment'
        scenery:
          $ref: '#/components/schemas/Scenery'
        text:
          type: string
          minLength: 1
          maxLength: 2000
          description: Plain words for a chat window. Always written afresh.
        table:
          type: string
          minLength: 1
          maxLength: 100
          description: The stored planet table that rolled it, if not `standard`.
        id:
          type: string
          examples:
          - p1
        colonized:
          type: boolean
        owner:
          type:
          - string
          - 'null'
        explored_by:
          type:
          - string
          - 'null'
        notes:
          type: string
          description: The referee's, if there are any.
        stargate:
          type: boolean
          description: Present, and true, once one has been found.
      required:
      - chart
      - colonized
      - endowment
      - explored_by
      - id
      - name
      - owner
      - scenery
      - seed
      - traits
      - type
    Fight:
      type: object
      properties:
        kind:
          type: string
          description: '`game` or `battle`.'
        id:
          type: string
        planet:
          type: string
          examples:
          - p1
        sides:
          type: array
          description: The factions, in the order of the sides.
          items:
            type: string
        stakes:
          $ref: '#/components/schemas/Stakes'
        status:
          type: string
          enum:
          - playing
          - finished
          - deleted
          - called_off
          description: '`playing`, `finished`, `deleted` or `called_off`.'
        winners:
          type: array
          items:
            type: string
        teams:
          type: array
          description: Each group of allied factions.
          items:
            type: array
            items:
              type: string
        corrected:
          type: boolean
          description: Whether the referee has changed its `winners`.
        planet_name:
          type: string
          description: Also of a planet that has been removed.
        pot:
          type: integer
          description: 'The GU that it holds now: 0 once it has ended.'
      required:
      - id
      - kind
      - planet
      - pot
      - sides
      - stakes
      - status
      - winners
    OrderCosts:
      type: object
      properties:
        explore:
          type:
          - integer
          - 'null'
        colonize:
          type:
          - integer
          - 'null'
      required:
      - colonize
      - explore
    NewCampaign:
      type: object
      properties:
        waiting_for:
          type: array
          description: The sides whose move it is.
          items:
            type: string
        deadline:
          type:
          - string
          - 'null'
          description: When their time runs out.
        winners:
          type: array
          description: Empty until the end, and for a draw.
          items:
            type: string
        scenario:
          type:
          - string
          - 'null'
          description: The id of the one that it was started from.
        imported:
          type: boolean
        ladder:
          type: string
        rematch:
          type: string
          description: Its id, once someone has asked for one.
        rematch_of:
          type: string
          description: The game to ask a rematch of, to accept this one.
        yet_to_accept:
          type: array
          description: 'In a rematch: the sides that have not asked.'
          items:
            type: string
        id:
          type: string
        version:
          type: integer
          description: The `seq` of the last event that you can see.
        status:
          type: string
          enum:
          - deploying
          - playing
          - finished
        role:
          type: string
          enum:
          - referee
          - side
          - spectator
        side:
          type:
          - string
          - 'null'
          description: The side that you are looking as.
        created_at:
          type: string
        seeded:
          type: boolean
          description: Whether its creator chose the seed.
        dice_commitment:
          type: string
        revealed_dice:
          description: Present once it is finished.
          $ref: '#/components/schemas/RevealedDice'
        external_id:
          type: string
          description: Shown to the referee.
        meta:
          type: object
          additionalProperties: true
          description: 'Yours to use: at most 1024 bytes as JSON.'
        name:
          type: string
        turn:
          type: integer
        factions:
          type: array
          items:
            $ref: '#/components/schemas/Faction'
        planets:
          type: array
          items:
            $ref: '#/components/schemas/CampaignPlanet'
        fights:
          type: array
          description: Oldest first.
          items:
            $ref: '#/components/schemas/Fight'
        faction_orders:
          description: What a faction pays to give each order itself. Null if it may not.
          $ref: '#/components/schemas/OrderCosts'
        can_undo:
          type: boolean
          description: Whether this caller may `undo` now.
        undoes:
          type:
          - string
          - 'null'
          description: What `undo` would take back, in words.
        text:
          type: string
          description: Plain words for a chat window.
        tokens:
          description: Shown only now.
          $ref: '#/components/schemas/Tokens'
      required:
      - created_at
      - deadline
      - dice_commitment
      - factions
      - id
      - imported
      - name
      - planets
      - role
      - scenario
      - seeded
      - side
      - status
      - text
      - tokens
      - turn
      - version
      - waiting_for
      - winners
    Campaign:
      type: object
      properties:
        waiting_for:
          type: array
          description: The sides whose move it is.
          items:
            type: string
        deadline:
          type:
          - string
          - 'null'
          description: When their time runs out.
        winners:
          type: array
          description: Empty until the end, and for a draw.
          items:
            type: string
        scenario:
          type:
          - string
          - 'null'
          description: The id of the one that it was started from.
        imported:
          type: boolean
        ladder:
          type: string
        rematch:
          type: string
          description: Its id, once someone has asked for one.
        rematch_of:
          type: string
          description: The game to ask a rematch of, to accept this one.
        yet_to_accept:
          type: array
          description: 'In a rematch: the sides that have not asked.'
          items:
            type: string
        id:
          type: string
        version:
          type: integer
          description: The `seq` of the last event that you can see.
        status:
          type: string
          enum:
          - deploying
          - playing
          - finished
        role:
          type: string
          enum:
          - referee
          - side
          - spectator
        side:
          type:
          - string
          - 'null'
          description: The side that you are looking as.
        created_at:
          type: string
        seeded:
          type: boolean
          description: Whether its creator chose the seed.
        dice_commitment:
          type: string
        revealed_dice:
          description: Present once it is finished.
          $ref: '#/components/schemas/RevealedDice'
        external_id:
          type: string
          description: Shown to the referee.
        meta:
          type: object
          additionalProperties: true
          description: 'Yours to use: at most 1024 bytes as JSON.'
        name:
          type: string
        turn:
          type: integer
        factions:
          type: array
          items:
            $ref: '#/components/schemas/Faction'
        planets:
          type: array
          items:
            $ref: '#/components/schemas/CampaignPlanet'
        fights:
          type: array
          description: Oldest first.
          items:
            $ref: '#/components/schemas/Fight'
        faction_orders:
          description: What a faction pays to give each order itself. Null if it may not.
          $ref: '#/components/schemas/OrderCosts'
        can_undo:
          type: boolean
          description: Whether this caller may `undo` now.
        undoes:
          type:
          - string
          - 'null'
          description: What `undo` would take back, in words.
        text:
          type: string
          description: Plain words for a chat window.
      required:
      - created_at
      - deadline
      - dice_commitment
      - factions
      - id
      - imported
      - name
      - planets
      - role
      - scenario
      - seeded
      - side
      - status
      - text
      - turn
      - version
      - waiting_for
      - winners
    CampaignCommandExplore:
      type: object
      properties:
        type:
          type: string
          enum:
          - explore
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        faction:
          type: string
          minLength: 1
          maxLength: 64
          description: 'Who finds it. Default: the caller''s own.'
        planet_type:
          type: string
          minLength: 1
          maxLength: 64
          description: For the referee. Skips the d100.
        name:
          type: string
          minLength: 1
          maxLength: 100
          description: In place of the rolled name.
      required:
      - type
      description: Roll a new planet.
    CampaignCommandColonize:
      type: object
      properties:
        type:
          type: string
          enum:
          - colonize
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        planet:
          type: string
          minLength: 1
          maxLength: 64
          examples:
          - p1
        faction:
          type: string
          minLength: 1
          maxLength: 64
          description: 'Default: the caller''s own.'
      required:
      - planet
      - type
    CampaignCommandSpend:
      type: object
      properties:
        type:
          type: string
          enum:
          - spend
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        faction:
          type: string
          minLength: 1
          maxLength: 64
          description: 'Default: the caller''s own.'
        amount:
          type: integer
          minimum: 1
          maximum: 1000000000
        reason:
          type: string
          minLength: 1
          maxLength: 100
      required:
      - amount
      - type
    CampaignCommandTransfer:
      type: object
      properties:
        type:
          type: string
          enum:
          - transfer
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        planet:
          type: string
          minLength: 1
          maxLength: 64
          examples:
          - p1
        to:
          type: string
          minLength: 1
          maxLength: 64
          description: The faction that wins it. Without one, it is lost and pays no one.
      required:
      - planet
      - type
      description: A held planet changes hands.
    CampaignCommandAddPlanet:
      type: object
      properties:
        type:
          type: string
          enum:
          - add_planet
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        planet:
          description: A stored planet's id, or the planet.
          oneOf:
          - type: string
          - $ref: '#/components/schemas/PlanetRequest'
        table:
          description: 'Default: the planet''s own, or else the campaign''s.'
          oneOf:
          - type: string
          - $ref: '#/components/schemas/PlanetTable'
      required:
      - planet
      - type
      description: Add a planet made by hand. What it leaves out is rolled on its table.
    CampaignCommandEditPlanet:
      type: object
      properties:
        type:
          type: string
          enum:
          - edit_planet
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        planet:
          type: string
          minLength: 1
          maxLength: 64
          examples:
          - p1
        name:
          type: string
          minLength: 1
          maxLength: 100
        notes:
          type: string
          minLength: 0
          maxLength: 2000
          description: Everyone reads them. An empty text clears them.
        stargate:
          type: boolean
          description: Whether one has been found there.
        tons_per_turn:
          type: integer
          minimum: 0
          maximum: 9999
          description: Its yield in GU from now on. Past income stands.
      required:
      - planet
      - type
      description: Change the given fields of a planet, and keep the rest.
    CampaignCommandRemovePlanet:
      type: object
      properties:
        type:
          type: string
          enum:
          - remove_planet
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        planet:
          type: string
          minLength: 1
          maxLength: 64
          examples:
          - p1
      required:
      - planet
      - type
      description: Take a planet out of the campaign. What it has paid stands, and its id is not used
        again.
    LateFaction:
      type: object
      properties:
        id:
          type: string
          minLength: 1
          maxLength: 64
          examples:
          - green
        name:
          type: string
          minLength: 1
          maxLength: 100
        player:
          type: string
          minLength: 1
          maxLength: 64
          description: The player who leads it.
        meta:
          type: object
          additionalProperties: true
          description: 'Yours to use: at most 1024 bytes as JSON.'
        balance:
          type: integer
          minimum: 0
          maximum: 1000000000
          description: The GU that it starts with.
      required:
      - id
    CampaignCommandAddFaction:
      type: object
      properties:
        type:
          type: string
          enum:
          - add_faction
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        faction:
          $ref: '#/components/schemas/LateFaction'
      required:
      - faction
      - type
      description: Add a faction. The answer has its token.
    CampaignCommandEditFaction:
      type: object
      properties:
        type:
          type: string
          enum:
          - edit_faction
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        faction:
          type: string
          minLength: 1
          maxLength: 64
        name:
          type: string
          minLength: 1
          maxLength: 100
      required:
      - faction
      - name
      - type
      description: Rename a faction. Its id and its token stay.
    CampaignCommandRetireFaction:
      type: object
      properties:
        type:
          type: string
          enum:
          - retire_faction
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        faction:
          type: string
          minLength: 1
          maxLength: 64
      required:
      - faction
      - type
      description: Take a faction out of play. It loses its planets, and its ledger stays.
    CampaignCommandGrant:
      type: object
      properties:
        type:
          type: string
          enum:
          - grant
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        faction:
          type: string
          minLength: 1
          maxLength: 64
        amount:
          type: integer
          minimum: 1
          maximum: 1000000000
        reason:
          type: string
          minLength: 1
          maxLength: 100
      required:
      - amount
      - faction
      - type
      description: The referee adds GU, such as a prize.
    CampaignCommandCallOff:
      type: object
      properties:
        type:
          type: string
          enum:
          - call_off
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        fight:
          type: string
          minLength: 1
          maxLength: 64
          description: The id of its game or battle.
      required:
      - fight
      - type
      description: Stop a fight that is under way. Its game ends with no winner, and the stakes go back.
    CampaignCommandCorrectFight:
      type: object
      properties:
        type:
          type: string
          enum:
          - correct_fight
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
        fight:
          type: string
          minLength: 1
          maxLength: 64
          description: The id of its game or battle.
        winners:
          type: array
          minItems: 0
          maxItems: 8
          description: Factions. Empty for a draw.
          items:
            type: string
            minLength: 1
            maxLength: 64
      required:
      - fight
      - type
      - winners
      description: Change who won a finished fight. Its payout is reversed, and made again.
    CampaignCommandEndTurn:
      type: object
      properties:
        type:
          type: string
          enum:
          - end_turn
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
      required:
      - type
    CampaignCommandUndo:
      type: object
      properties:
        type:
          type: string
          enum:
          - undo
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
      required:
      - type
      description: Take back the last command, unless a fight has started, ended or been corrected since.
    CampaignCommandEndCampaign:
      type: object
      properties:
        type:
          type: string
          enum:
          - end_campaign
        expected_version:
          type: integer
          minimum: 0
          maximum: 2147483647
          description: Refuse the command unless this is your `version`.
      required:
      - type
      description: End it for good. Fights that are under way are called off.
    CampaignCommand:
      oneOf:
      - $ref: '#/components/schemas/CampaignCommandExplore'
      - $ref: '#/components/schemas/CampaignCommandColonize'
      - $ref: '#/components/schemas/CampaignCommandSpend'
      - $ref: '#/components/schemas/CampaignCommandTransfer'
      - $ref: '#/components/schemas/CampaignCommandAddPlanet'
      - $ref: '#/components/schemas/CampaignCommandEditPlanet'
      - $ref: '#/components/schemas/CampaignCommandRemovePlanet'
      - $ref: '#/components/schemas/CampaignCommandAddFaction'
      - $ref: '#/components/schemas/CampaignCommandEditFaction'
      - $ref: '#/components/schemas/CampaignCommandRetireFaction'
      - $ref: '#/components/schemas/CampaignCommandGrant'
      - $ref: '#/components/schemas/CampaignCommandCallOff'
      - $ref: '#/components/schemas/CampaignCommandCorrectFight'
      - $ref: '#/components/schemas/CampaignCommandEndTurn'
      - $ref: '#/components/schemas/CampaignCommandUndo'
      - $ref: '#/components/schemas/CampaignCommandEndCampaign'
      discriminator:
        propertyName: type
        mapping:
          explore: '#/components/schemas/CampaignCommandExplore'
          colonize: '#/components/schemas/CampaignCommandColonize'
          spend: '#/components/schemas/CampaignCommandSpend'
          transfer: '#/components/schemas/CampaignCommandTransfer'
          add_planet: '#/components/schemas/CampaignCommandAddPlanet'
          edit_planet: '#/components/schemas/CampaignCommandEditPlanet'
          remove_planet: '#/components/schemas/CampaignCommandRemovePlanet'
          add_faction: '#/components/schemas/CampaignCommandAddFaction'
          edit_faction: '#/components/schemas/CampaignCommandEditFaction'
          retire_faction: '#/components/schemas/CampaignCommandRetireFaction'
          grant: '#/components/schemas/CampaignCommandGrant'
          call_off: '#/components/schemas/CampaignCommandCallOff'
          correct_fight: '#/components/schemas/CampaignCommandCorrectFight'
          end_turn: '#/components/schemas/CampaignCommandEndTurn'
          undo: '#/components/schemas/CampaignCommandUndo'
          end_campaign: '#/components/schemas/CampaignCommandEndCampaign'
    CampaignEventCampaignStarted:
      type: object
      properties:
        type:
          type: string
          enum:
          - campaign_started
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
      required:
      - at
      - seq
      - text
      - type
    CampaignEventFactionAdded:
      type: object
      properties:
        type:
          type: string
          enum:
          - faction_added
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        faction:
          type: string
        name:
          type: string
      required:
      - at
      - faction
      - name
      - seq
      - text
      - type
    CampaignEventFactionEdited:
      type: object
      properties:
        type:
          type: string
          enum:
          - faction_edited
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        faction:
          type: string
        name:
          type: string
      required:
      - at
      - faction
      - name
      - seq
      - text
      - type
    CampaignEventFactionRetired:
      type: object
      properties:
        type:
          type: string
          enum:
          - faction_retired
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        faction:
          type: string
      required:
      - at
      - faction
      - seq
      - text
      - type
    CampaignEventPlanetExplored:
      type: object
      properties:
        type:
          type: string
          enum:
          - planet_explored
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        planet:
          $ref: '#/components/schemas/CampaignPlanet'
      required:
      - at
      - planet
      - seq
      - text
      - type
    CampaignEventPlanetAdded:
      type: object
      properties:
        type:
          type: string
          enum:
          - planet_added
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        planet:
          $ref: '#/components/schemas/CampaignPlanet'
      required:
      - at
      - planet
      - seq
      - text
      - type
    CampaignEventPlanetEdited:
      type: object
      properties:
        type:
          type: string
          enum:
          - planet_edited
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        planet:
          $ref: '#/components/schemas/CampaignPlanet'
      required:
      - at
      - planet
      - seq
      - text
      - type
    CampaignEventPlanetRemoved:
      type: object
      properties:
        type:
          type: string
          enum:
          - planet_removed
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        planet:
          type: string
      required:
      - at
      - planet
      - seq
      - text
      - type
    CampaignEventPlanetColonized:
      type: object
      properties:
        type:
          type: string
          enum:
          - planet_colonized
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        planet:
          type: string
        faction:
          type: string
      required:
      - at
      - faction
      - planet
      - seq
      - text
      - type
    CampaignEventPlanetTransferred:
      type: object
      properties:
        type:
          type: string
          enum:
          - planet_transferred
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        planet:
          type: string
        faction:
          type: string
        to:
          type:
          - string
          - 'null'
          description: It wins the planet from `faction`.
      required:
      - at
      - faction
      - planet
      - seq
      - text
      - to
      - type
    CampaignEventIncome:
      type: object
      properties:
        type:
          type: string
          enum:
          - income
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        faction:
          type: string
        turn:
          type: integer
        amount:
          type: integer
          description: Negative when it pays.
        balance:
          type: integer
          description: After this entry.
        reason:
          type:
          - string
          - 'null'
        terms:
          type: array
          description: 'For income: each planet''s yield.'
          items:
            $ref: '#/components/schemas/Term'
        fight:
          type: string
          description: 'For a stake, its payout and its correction: the fight''s id.'
      required:
      - amount
      - at
      - balance
      - faction
      - reason
      - seq
      - text
      - turn
      - type
      description: A change to one faction's GU.
    CampaignEventSpent:
      type: object
      properties:
        type:
          type: string
          enum:
          - spent
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        faction:
          type: string
        turn:
          type: integer
        amount:
          type: integer
          description: Negative when it pays.
        balance:
          type: integer
          description: After this entry.
        reason:
          type:
          - string
          - 'null'
        terms:
          type: array
          description: 'For income: each planet''s yield.'
          items:
            $ref: '#/components/schemas/Term'
        fight:
          type: string
          description: 'For a stake, its payout and its correction: the fight''s id.'
      required:
      - amount
      - at
      - balance
      - faction
      - reason
      - seq
      - text
      - turn
      - type
      description: A change to one faction's GU.
    CampaignEventGranted:
      type: object
      properties:
        type:
          type: string
          enum:
          - granted
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        faction:
          type: string
        turn:
          type: integer
        amount:
          type: integer
          description: Negative when it pays.
        balance:
          type: integer
          description: After this entry.
        reason:
          type:
          - string
          - 'null'
        terms:
          type: array
          description: 'For income: each planet''s yield.'
          items:
            $ref: '#/components/schemas/Term'
        fight:
          type: string
          description: 'For a stake, its payout and its correction: the fight''s id.'
      required:
      - amount
      - at
      - balance
      - faction
      - reason
      - seq
      - text
      - turn
      - type
      description: A change to one faction's GU.
    CampaignEventStaked:
      type: object
      properties:
        type:
          type: string
          enum:
          - staked
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        faction:
          type: string
        turn:
          type: integer
        amount:
          type: integer
          description: Negative when it pays.
        balance:
          type: integer
          description: After this entry.
        reason:
          type:
          - string
          - 'null'
        terms:
          type: array
          description: 'For income: each planet''s yield.'
          items:
            $ref: '#/components/schemas/Term'
        fight:
          type: string
          description: 'For a stake, its payout and its correction: the fight''s id.'
      required:
      - amount
      - at
      - balance
      - faction
      - reason
      - seq
      - text
      - turn
      - type
      description: A change to one faction's GU.
    CampaignEventWon:
      type: object
      properties:
        type:
          type: string
          enum:
          - won
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        faction:
          type: string
        turn:
          type: integer
        amount:
          type: integer
          description: Negative when it pays.
        balance:
          type: integer
          description: After this entry.
        reason:
          type:
          - string
          - 'null'
        terms:
          type: array
          description: 'For income: each planet''s yield.'
          items:
            $ref: '#/components/schemas/Term'
        fight:
          type: string
          description: 'For a stake, its payout and its correction: the fight''s id.'
      required:
      - amount
      - at
      - balance
      - faction
      - reason
      - seq
      - text
      - turn
      - type
      description: A change to one faction's GU.
    CampaignEventRefunded:
      type: object
      properties:
        type:
          type: string
          enum:
          - refunded
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        faction:
          type: string
        turn:
          type: integer
        amount:
          type: integer
          description: Negative when it pays.
        balance:
          type: integer
          description: After this entry.
        reason:
          type:
          - string
          - 'null'
        terms:
          type: array
          description: 'For income: each planet''s yield.'
          items:
            $ref: '#/components/schemas/Term'
        fight:
          type: string
          description: 'For a stake, its payout and its correction: the fight''s id.'
      required:
      - amount
      - at
      - balance
      - faction
      - reason
      - seq
      - text
      - turn
      - type
      description: A change to one faction's GU.
    CampaignEventReversed:
      type: object
      properties:
        type:
          type: string
          enum:
          - reversed
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        faction:
          type: string
        turn:
          type: integer
        amount:
          type: integer
          description: Negative when it pays.
        balance:
          type: integer
          description: After this entry.
        reason:
          type:
          - string
          - 'null'
        terms:
          type: array
          description: 'For income: each planet''s yield.'
          items:
            $ref: '#/components/schemas/Term'
        fight:
          type: string
          description: 'For a stake, its payout and its correction: the fight''s id.'
      required:
      - amount
      - at
      - balance
      - faction
      - reason
      - seq
      - text
      - turn
      - type
      description: A change to one faction's GU.
    CampaignEventFightStarted:
      type: object
      properties:
        type:
          type: string
          enum:
          - fight_started
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        fight:
          $ref: '#/components/schemas/Fight'
      required:
      - at
      - fight
      - seq
      - text
      - type
    CampaignEventFightEnded:
      type: object
      properties:
        type:
          type: string
          enum:
          - fight_ended
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        fight:
          $ref: '#/components/schemas/Fight'
      required:
      - at
      - fight
      - seq
      - text
      - type
    CampaignEventFightCorrected:
      type: object
      properties:
        type:
          type: string
          enum:
          - fight_corrected
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        fight:
          $ref: '#/components/schemas/Fight'
      required:
      - at
      - fight
      - seq
      - text
      - type
    CampaignEventUndone:
      type: object
      properties:
        type:
          type: string
          enum:
          - undone
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        undone:
          type: string
          description: The type of the event that was taken back.
      required:
      - at
      - seq
      - text
      - type
      - undone
    CampaignEventTurnEnded:
      type: object
      properties:
        type:
          type: string
          enum:
          - turn_ended
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        turn:
          type: integer
      required:
      - at
      - seq
      - text
      - turn
      - type
    CampaignEventCampaignEnded:
      type: object
      properties:
        type:
          type: string
          enum:
          - campaign_ended
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
      required:
      - at
      - seq
      - text
      - type
    KnownCampaignEvent:
      oneOf:
      - $ref: '#/components/schemas/CampaignEventCampaignStarted'
      - $ref: '#/components/schemas/CampaignEventFactionAdded'
      - $ref: '#/components/schemas/CampaignEventFactionEdited'
      - $ref: '#/components/schemas/CampaignEventFactionRetired'
      - $ref: '#/components/schemas/CampaignEventPlanetExplored'
      - $ref: '#/components/schemas/CampaignEventPlanetAdded'
      - $ref: '#/components/schemas/CampaignEventPlanetEdited'
      - $ref: '#/components/schemas/CampaignEventPlanetRemoved'
      - $ref: '#/components/schemas/CampaignEventPlanetColonized'
      - $ref: '#/components/schemas/CampaignEventPlanetTransferred'
      - $ref: '#/components/schemas/CampaignEventIncome'
      - $ref: '#/components/schemas/CampaignEventSpent'
      - $ref: '#/components/schemas/CampaignEventGranted'
      - $ref: '#/components/schemas/CampaignEventStaked'
      - $ref: '#/components/schemas/CampaignEventWon'
      - $ref: '#/components/schemas/CampaignEventRefunded'
      - $ref: '#/components/schemas/CampaignEventReversed'
      - $ref: '#/components/schemas/CampaignEventFightStarted'
      - $ref: '#/components/schemas/CampaignEventFightEnded'
      - $ref: '#/components/schemas/CampaignEventFightCorrected'
      - $ref: '#/components/schemas/CampaignEventUndone'
      - $ref: '#/components/schemas/CampaignEventTurnEnded'
      - $ref: '#/components/schemas/CampaignEventCampaignEnded'
      discriminator:
        propertyName: type
        mapping:
          campaign_started: '#/components/schemas/CampaignEventCampaignStarted'
          faction_added: '#/components/schemas/CampaignEventFactionAdded'
          faction_edited: '#/components/schemas/CampaignEventFactionEdited'
          faction_retired: '#/components/schemas/CampaignEventFactionRetired'
          planet_explored: '#/components/schemas/CampaignEventPlanetExplored'
          planet_added: '#/components/schemas/CampaignEventPlanetAdded'
          planet_edited: '#/components/schemas/CampaignEventPlanetEdited'
          planet_removed: '#/components/schemas/CampaignEventPlanetRemoved'
          planet_colonized: '#/components/schemas/CampaignEventPlanetColonized'
          planet_transferred: '#/components/schemas/CampaignEventPlanetTransferred'
          income: '#/components/schemas/CampaignEventIncome'
          spent: '#/components/schemas/CampaignEventSpent'
          granted: '#/components/schemas/CampaignEventGranted'
          staked: '#/components/schemas/CampaignEventStaked'
          won: '#/components/schemas/CampaignEventWon'
          refunded: '#/components/schemas/CampaignEventRefunded'
          reversed: '#/components/schemas/CampaignEventReversed'
          fight_started: '#/components/schemas/CampaignEventFightStarted'
          fight_ended: '#/components/schemas/CampaignEventFightEnded'
          fight_corrected: '#/components/schemas/CampaignEventFightCorrected'
          undone: '#/components/schemas/CampaignEventUndone'
          turn_ended: '#/components/schemas/CampaignEventTurnEnded'
          campaign_ended: '#/components/schemas/CampaignEventCampaignEnded'
    CampaignEvent:
      anyOf:
      - $ref: '#/components/schemas/KnownCampaignEvent'
      - $ref: '#/components/schemas/Event'
    CampaignReceipt:
      type: object
      properties:
        balances:
          type: object
          description: Each faction's GU after the command.
          additionalProperties:
            type: integer
        token:
          type: string
          description: 'After `add_faction`: its token, shown only now.'
        version:
          type: integer
        events:
          type: array
          items:
            $ref: '#/components/schemas/CampaignEvent'
      required:
      - balances
      - events
      - version
    CampaignEvents:
      type: object
      properties:
        retry_after_s:
          type: integer
          description: 'The wait could not be held: ask again after this long.'
        version:
          type: integer
        events:
          type: array
          items:
            $ref: '#/components/schemas/CampaignEvent'
      required:
      - events
      - version
    CampaignDocuments:
      type: object
      properties:
        table:
          $ref: '#/components/schemas/PinnedPlanetTable'
    LedgerEntry:
      type: object
      properties:
        seq:
          type: integer
          description: Counts the events that you can see, from 1.
        type:
          type: string
        text:
          type: string
          description: Plain words for a chat window.
        at:
          type: string
          description: When it happened, in ISO 8601 UTC.
        faction:
          type: string
        turn:
          type: integer
        amount:
          type: integer
          description: Negative when it pays.
        balance:
          type: integer
          description: After this entry.
        reason:
          type:
          - string
          - 'null'
        terms:
          type: array
          description: 'For income: each planet''s yield.'
          items:
            $ref: '#/components/schemas/Term'
        fight:
          type: string
          description: 'For a stake, its payout and its correction: the fight''s id.'
      required:
      - amount
      - at
      - balance
      - faction
      - reason
      - seq
      - text
      - turn
      - type
    LedgerEntryPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/LedgerEntry'
        next:
          type:
          - string
          - 'null'
          description: The next page's `cursor`, if any.
      required:
      - items
      - next
    WebhookRequest:
      type: object
      properties:
        game:
          type: string
          minLength: 1
          maxLength: 64
          description: A game's id.
        battle:
          type: string
          minLength: 1
          maxLength: 64
          description: A battle's id.
        campaign:
          type: string
          minLength: 1
          maxLength: 64
          description: A campaign's id.
        player:
          type: string
          minLength: 1
          maxLength: 64
          description: A player's id.
        url:
          type: string
          minLength: 1
          maxLength: 2000
          description: Only its host is shown again.
        format:
          type: string
          enum:
          - standard
          - discord
          description: 'A Discord URL sets it. Default: `standard`.'
        side:
          type: string
          minLength: 1
          maxLength: 64
          description: Send what this side is shown. A side's token may name only its own.
        role:
          type: string
          enum:
          - spectator
          - referee
          description: 'In place of `side`. Default: `spectator`.'
      required:
      - url
    WebhookAttempt:
      type: object
      properties:
        at:
          type: string
        outcome:
          type: string
          enum:
          - delivered
          - refused
          - timeout
          - unreachable
          - tls
          - not_public
          - fault
        status:
          type:
          - integer
          - 'null'
          description: The receiver's HTTP status.
        text:
          type: string
        test:
          type: boolean
          description: Whether it was a test.
      required:
      - at
      - outcome
      - status
      - test
      - text
    NewWebhook:
      type: object
      properties:
        game:
          type: string
          minLength: 1
          maxLength: 64
          description: A game's id.
        battle:
          type: string
          minLength: 1
          maxLength: 64
          description: A battle's id.
        campaign:
          type: string
          minLength: 1
          maxLength: 64
          description: A campaign's id.
        player:
          type: string
          minLength: 1
          maxLength: 64
          description: A player's id.
        id:
          type: string
        host:
          type: string
          description: Of its URL.
        format:
          type: string
          enum:
          - standard
          - discord
        role:
          type:
          - string
          - 'null'
          enum:
          - referee
          - side
          - spectator
          - null
          description: Null if it follows a player or the key's changes.
        side:
          type:
          - string
          - 'null'
        created_at:
          type: string
        status:
          type: string
          enum:
          - active
          - retrying
          - suspended
        reason:
          type:
          - string
          - 'null'
          description: Why it is suspended.
        cursor:
          type: integer
          description: The last `seq`, or change, that is behind it.
        failing_since:
          type:
          - string
          - 'null'
        retry_at:
          type:
          - string
          - 'null'
        testing:
          type: boolean
          description: Whether a test has yet to end.
        last_attempt:
          anyOf:
          - $ref: '#/components/schemas/WebhookAttempt'
          - type: 'null'
        secret:
          type: string
          description: Verifies its deliveries. Shown only to its maker.
      required:
      - created_at
      - cursor
      - failing_since
      - format
      - host
      - id
      - last_attempt
      - reason
      - retry_at
      - role
      - secret
      - side
      - status
      - testing
    Webhook:
      type: object
      properties:
        game:
          type: string
          minLength: 1
          maxLength: 64
          description: A game's id.
        battle:
          type: string
          minLength: 1
          maxLength: 64
          description: A battle's id.
        campaign:
          type: string
          minLength: 1
          maxLength: 64
          description: A campaign's id.
        player:
          type: string
          minLength: 1
          maxLength: 64
          description: A player's id.
        id:
          type: string
        host:
          type: string
          description: Of its URL.
        format:
          type: string
          enum:
          - standard
          - discord
        role:
          type:
          - string
          - 'null'
          enum:
          - referee
          - side
          - spectator
          - null
          description: Null if it follows a player or the key's changes.
        side:
          type:
          - string
          - 'null'
        created_at:
          type: string
        status:
          type: string
          enum:
          - active
          - retrying
          - suspended
        reason:
          type:
          - string
          - 'null'
          description: Why it is suspended.
        cursor:
          type: integer
          description: The last `seq`, or change, that is behind it.
        failing_since:
          type:
          - string
          - 'null'
        retry_at:
          type:
          - string
          - 'null'
        testing:
          type: boolean
          description: Whether a test has yet to end.
        last_attempt:
          anyOf:
          - $ref: '#/components/schemas/WebhookAttempt'
          - type: 'null'
      required:
      - created_at
      - cursor
      - failing_since
      - format
      - host
      - id
      - last_attempt
      - reason
      - retry_at
      - role
      - side
      - status
      - testing
    WebhookPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Webhook'
        next:
          type:
          - string
          - 'null'
          description: The next page's `cursor`, if any.
      required:
      - items
      - next
    Credential:
      type: object
      properties:
        role:
          type: string
          enum:
          - key
          - read
          - player
          - referee
          - side
          - spectator
        id:
          type: string
        name:
          type:
          - string
          - 'null'
        side:
          type:
          - string
          - 'null'
        player:
          type: string
          description: Whose token this is.
        game:
          type: string
          description: The id of the game that issued this token.
        battle:
          type: string
        campaign:
          type: string
        guest:
          type: boolean
          description: Whether it is a guest's key, or a token of one.
        expires_after_days:
          type: integer
          description: 'For a guest: unused for so long, it is deleted.'
      required:
      - guest
      - id
      - name
      - role
      - side
    Guest:
      type: object
      properties:
        key:
          type: string
          description: Shown only now.
        id:
          type: string
        name:
          type: string
          description: What to tell the host, to have it kept.
        expires_after_days:
          type: integer
          description: Unused for so long, it is deleted.
      required:
      - expires_after_days
      - id
      - key
      - name
    ReadTokenRequest:
      type: object
      properties:
        name:
          type: string
          minLength: 1
          maxLength: 100
          description: To tell your tokens apart.
    NewReadToken:
      type: object
      properties:
        id:
          type: string
        name:
          type:
          - string
          - 'null'
        created_at:
          type: string
        token:
          type: string
          description: Shown only now.
      required:
      - created_at
      - id
      - name
      - token
    ReadToken:
      type: object
      properties:
        id:
          type: string
        name:
          type:
          - string
          - 'null'
        created_at:
          type: string
      required:
      - created_at
      - id
      - name
    ReadTokenPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/ReadToken'
        next:
          type:
          - string
          - 'null'
          description: The next page's `cursor`, if any.
      required:
      - items
      - next
    PlayerRequest:
      type: object
      properties:
        id:
          type: string
          minLength: 1
          maxLength: 64
          description: Your own name for the player, such as a Discord user's id.
        name:
          type: string
          minLength: 1
          maxLength: 100
        discord_id:
          type: string
          minLength: 1
          maxLength: 20
          description: The user whom its notices ping in a Discord channel.
      required:
      - id
    PlayerWithToken:
      type: object
      properties:
        id:
          type: string
        name:
          type:
          - string
          - 'null'
        discord_id:
          type:
          - string
          - 'null'
        created_at:
          type: string
        token:
          type: string
          description: Shown only now.
      required:
      - created_at
      - discord_id
      - id
      - name
      - token
    Player:
      type: object
      properties:
        id:
          type: string
        name:
          type:
          - string
          - 'null'
        discord_id:
          type:
          - string
          - 'null'
        created_at:
          type: string
      required:
      - created_at
      - discord_id
      - id
      - name
    PlayerPage:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Player'
        next:
          type:
          - string
          - 'null'
          description: The next page's `cursor`, if any.
      required:
      - items
      - next
    PlayerChange:
      type: object
      properties:
        id:
          type: string
          minLength: 1
          maxLength: 64
          description: It cannot be changed.
        name:
          type: string
          minLength: 1
          maxLength: 100
        discord_id:
          type: string
          minLength: 1
          maxLength: 20
          description: The user whom its notices ping in a Discord channel.
    Inbox:
      type: object
      properties:
        retry_after_s:
          type: integer
          description: 'The wait could not be held: ask again after this long.'
        items:
          type: array
          items:
            $ref: '#/components/schemas/LogSummary'
        next:
          type: string
          description: The next poll's `cursor`.
      required:
      - items
      - next
    Standing:
      type: object
      properties:
        player:
          type: string
        name:
          type:
          - string
          - 'null'
        played:
          type: integer
        wins:
          type: integer
        draws:
          type: integer
        losses:
          type: integer
        rating:
          type: number
          description: OpenSkill's cautious estimate of its skill, which starts at 0.
      required:
      - draws
      - losses
      - name
      - played
      - player
      - rating
      - wins
    Standings:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/Standing'
        text:
          type: string
          description: Plain words for a chat window.
      required:
      - items
      - text
    Changes:
      type: object
      properties:
        retry_after_s:
          type: integer
          description: 'The wait could not be held: ask again after this long.'
        items:
          type: array
          items:
            $ref: '#/components/schemas/LogSummary'
        next:
          type: string
          description: 'The next poll''s `cursor`. Never null: the feed has no end.'
      required:
      - items
      - next
    DeliveredGameEvents:
      type: object
      properties:
        kind:
          type: string
          enum:
          - game
        id:
          type: string
        version:
          type: integer
          description: The `seq` of the last of these events.
        events:
          type: array
          items:
            $ref: '#/components/schemas/GameEvent'
      required:
      - events
      - id
      - kind
      - version
    DeliveredBattleEvents:
      type: object
      properties:
        kind:
          type: string
          enum:
          - battle
        id:
          type: string
        version:
          type: integer
          description: The `seq` of the last of these events.
        events:
          type: array
          items:
            $ref: '#/components/schemas/BattleEvent'
      required:
      - events
      - id
      - kind
      - version
    DeliveredCampaignEvents:
      type: object
      properties:
        kind:
          type: string
          enum:
          - campaign
        id:
          type: string
        version:
          type: integer
          description: The `seq` of the last of these events.
        events:
          type: array
          items:
            $ref: '#/components/schemas/CampaignEvent'
      required:
      - events
      - id
      - kind
      - version
    DeliveredChanges:
      type: object
      properties:
        items:
          type: array
          items:
            $ref: '#/components/schemas/LogSummary'
      required:
      - items
    DeliveredNotice:
      type: object
      properties:
        waiting_for:
          type: array
          description: The sides whose move it is.
          items:
            type: string
        deadline:
          type:
          - string
          - 'null'
          description: When their time runs out.
        winners:
          type: array
          description: Empty until the end, and for a draw.
          items:
            type: string
        scenario:
          type:
          - string
          - 'null'
          description: The id of the one that it was started from.
        imported:
          type: boolean
        ladder:
          type: string
        rematch:
          type: string
          description: Its id, once someone has asked for one.
        rematch_of:
          type: string
          description: The game to ask a rematch of, to accept this one.
        yet_to_accept:
          type: array
          description: 'In a rematch: the sides that have not asked.'
          items:
            type: string
        id:
          type: string
        kind:
          type: string
          enum:
          - game
          - battle
          - campaign
        external_id:
          type:
          - string
          - 'null'
        status:
          type: string
          enum:
          - deploying
          - playing
          - finished
          - deleted
          description: '`deleted` only among a key''s changes.'
        version:
          type: integer
          description: The referee's, unless it is listed for a token or a player.
        turn:
          type: integer
        sides:
          type: array
          items:
            $ref: '#/components/schemas/ListedSide'
        side:
          type: string
          description: The player's or the faction's own.
        created_at:
          type: string
        updated_at:
          type: string
        name:
          type: string
          description: If it has one.
        campaign:
          type: string
          description: If it is a fight.
        meta:
          type: object
          additionalProperties: true
          description: 'Yours to use: at most 1024 bytes as JSON.'
        player:
          type: string
        text:
          type: string
          description: Plain words for a chat window.
      required:
      - created_at
      - deadline
      - external_id
      - id
      - imported
      - kind
      - player
      - scenario
      - sides
      - status
      - text
      - turn
      - updated_at
      - version
      - waiting_for
      - winners
    DeliveredTest:
      type: object
      properties:
        id:
          type: string
          description: The webhook's.
      required:
      - id
  responses:
    Unreadable:
      description: The body is not JSON, or not the file that it claims to be.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
        application/json:
          schema:
            $ref: '#/components/schemas/Problem'
    Unauthorized:
      description: The credential is missing where one is needed, or is not valid.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
        application/json:
          schema:
            $ref: '#/components/schemas/Problem'
    Forbidden:
      description: This is not the caller's to do.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
        application/json:
          schema:
            $ref: '#/components/schemas/Problem'
    NotFound:
      description: There is no such thing, or it is someone else's.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
        application/json:
          schema:
            $ref: '#/components/schemas/Problem'
    NotNow:
      description: The state of play, or a quota, does not allow it. `code` says why.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
        application/json:
          schema:
            $ref: '#/components/schemas/Problem'
    Stale:
      description: The document has a newer revision.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
        application/json:
          schema:
            $ref: '#/components/schemas/Problem'
    TooLarge:
      description: The body is over a limit.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
        application/json:
          schema:
            $ref: '#/components/schemas/Problem'
    Invalid:
      description: A field or parameter is wrong. `errors` points at each.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
        application/json:
          schema:
            $ref: '#/components/schemas/Problem'
    TooFast:
      description: The caller's points are spent. Wait `Retry-After` seconds.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
        application/json:
          schema:
            $ref: '#/components/schemas/Problem'
    Problem:
      description: Any other refusal. Send a 503 again after `Retry-After` seconds.
      content:
        application/problem+json:
          schema:
            $ref: '#/components/schemas/Problem'
        application/json:
          schema:
            $ref: '#/components/schemas/Problem'
  securitySchemes:
    bearer:
      type: http
      scheme: bearer
      description: An API key from the host's `gravline keys create NAME`, or a token that a key issued.
webhooks:
  events:
    post:
      operationId: receive_events
      summary: The next events that the webhook's audience was shown
      tags:
      - webhooks
      parameters:
      - in: header
        name: webhook-id
        description: The same on every retry of a message.
        schema:
          type: string
        required: true
      - in: header
        name: webhook-timestamp
        description: When this attempt began, in seconds since 1970.
        schema:
          type: string
        required: true
      - in: header
        name: webhook-signature
        description: By the `v1` scheme of Standard Webhooks.
        schema:
          type: string
        required: true
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                type:
                  type: string
                  enum:
                  - events
                timestamp:
                  type: string
                  description: When the last thing that it tells of happened.
                data:
                  oneOf:
                  - $ref: '#/components/schemas/DeliveredGameEvents'
                  - $ref: '#/components/schemas/DeliveredBattleEvents'
                  - $ref: '#/components/schemas/DeliveredCampaignEvents'
              required:
              - type
              - timestamp
              - data
      responses:
        2XX:
          description: Delivered.
        '410':
          description: Suspends the webhook.
        default:
          description: It is sent again later, and not before `Retry-After`.
  changes:
    post:
      operationId: receive_changes
      summary: The key's games, battles and campaigns that have changed
      tags:
      - webhooks
      parameters:
      - in: header
        name: webhook-id
        description: The same on every retry of a message.
        schema:
          type: string
        required: true
      - in: header
        name: webhook-timestamp
        description: When this attempt began, in seconds since 1970.
        schema:
          type: string
        required: true
      - in: header
        name: webhook-signature
        description: By the `v1` scheme of Standard Webhooks.
        schema:
          type: string
        required: true
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                type:
                  type: string
                  enum:
                  - changes
                timestamp:
                  type: string
                  description: When the last thing that it tells of happened.
                data:
                  $ref: '#/components/schemas/DeliveredChanges'
              required:
              - type
              - timestamp
              - data
      responses:
        2XX:
          description: Delivered.
        '410':
          description: Suspends the webhook.
        default:
          description: It is sent again later, and not before `Retry-After`.
  your_turn:
    post:
      operationId: receive_your_turn
      summary: Play now waits for the player
      tags:
      - webhooks
      parameters:
      - in: header
        name: webhook-id
        description: The same on every retry of a message.
        schema:
          type: string
        required: true
      - in: header
        name: webhook-timestamp
        description: When this attempt began, in seconds since 1970.
        schema:
          type: string
        required: true
      - in: header
        name: webhook-signature
        description: By the `v1` scheme of Standard Webhooks.
        schema:
          type: string
        required: true
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                type:
                  type: string
                  enum:
                  - your_turn
                timestamp:
                  type: string
                  description: When the last thing that it tells of happened.
                data:
                  $ref: '#/components/schemas/DeliveredNotice'
              required:
              - type
              - timestamp
              - data
      responses:
        2XX:
          description: Delivered.
        '410':
          description: Suspends the webhook.
        default:
          description: It is sent again later, and not before `Retry-After`.
  reminder:
    post:
      operationId: receive_reminder
      summary: A quarter of its time is left
      tags:
      - webhooks
      parameters:
      - in: header
        name: webhook-id
        description: The same on every retry of a message.
        schema:
          type: string
        required: true
      - in: header
        name: webhook-timestamp
        description: When this attempt began, in seconds since 1970.
        schema:
          type: string
        required: true
      - in: header
        name: webhook-signature
        description: By the `v1` scheme of Standard Webhooks.
        schema:
          type: string
        required: true
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                type:
                  type: string
                  enum:
                  - reminder
                timestamp:
                  type: string
                  description: When the last thing that it tells of happened.
                data:
                  $ref: '#/components/schemas/DeliveredNotice'
              required:
              - type
              - timestamp
              - data
      responses:
        2XX:
          description: Delivered.
        '410':
          description: Suspends the webhook.
        default:
          description: It is sent again later, and not before `Retry-After`.
  result:
    post:
      operationId: receive_result
      summary: One of the player's games has ended
      tags:
      - webhooks
      parameters:
      - in: header
        name: webhook-id
        description: The same on every retry of a message.
        schema:
          type: string
        required: true
      - in: header
        name: webhook-timestamp
        description: When this attempt began, in seconds since 1970.
        schema:
          type: string
        required: true
      - in: header
        name: webhook-signature
        description: By the `v1` scheme of Standard Webhooks.
        schema:
          type: string
        required: true
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                type:
                  type: string
                  enum:
                  - result
                timestamp:
                  type: string
                  description: When the last thing that it tells of happened.
                data:
                  $ref: '#/components/schemas/DeliveredNotice'
              required:
              - type
              - timestamp
              - data
      responses:
        2XX:
          description: Delivered.
        '410':
          description: Suspends the webhook.
        default:
          description: It is sent again later, and not before `Retry-After`.
  test:
    post:
      operationId: receive_test
      summary: A test that the webhook's owner asked for
      tags:
      - webhooks
      parameters:
      - in: header
        name: webhook-id
        description: The same on every retry of a message.
        schema:
          type: string
        required: true
      - in: header
        name: webhook-timestamp
        description: When this attempt began, in seconds since 1970.
        schema:
          type: string
        required: true
      - in: header
        name: webhook-signature
        description: By the `v1` scheme of Standard Webhooks.
        schema:
          type: string
        required: true
      requestBody:
        required: true
        content:
          application/json:
            schema:
              type: object
              properties:
                type:
                  type: string
                  enum:
                  - test
                timestamp:
                  type: string
                  description: When the last thing that it tells of happened.
                data:
                  $ref: '#/components/schemas/DeliveredTest'
              required:
              - type
              - timestamp
              - data
      responses:
        2XX:
          description: Delivered.
        '410':
          description: Suspends the webhook.
        default:
          description: It is sent again later, and not before `Retry-After`.
