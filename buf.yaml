version: v2
modules:
  - path: proto
lint:
  use: [STANDARD, COMMENT_MESSAGE, COMMENT_RPC, COMMENT_SERVICE]
  # Requests that return the same thing share its message.
  except: [RPC_REQUEST_RESPONSE_UNIQUE, RPC_REQUEST_STANDARD_NAME, RPC_RESPONSE_STANDARD_NAME]
