version: v2
modules:
  - path: proto
    excludes: [proto/vendor]
  - path: proto/vendor
    lint:
      ignore: [proto/vendor]
lint:
  use:
    - STANDARD
    - COMMENT_ENUM
    - COMMENT_ENUM_VALUE
    - COMMENT_FIELD
    - COMMENT_MESSAGE
    - COMMENT_ONEOF
    - COMMENT_RPC
    - COMMENT_SERVICE
  except:
    # Enums are nested in messages, so that JSON says "RENJU" and not "VARIANT_RENJU".
    - ENUM_VALUE_PREFIX
    # Calls answer with shared types, such as Game and GameUpdate.
    - RPC_REQUEST_RESPONSE_UNIQUE
    - RPC_RESPONSE_STANDARD_NAME
breaking:
  use: [FILE]
