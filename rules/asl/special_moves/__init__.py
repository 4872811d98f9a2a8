"""The special moves. Each is a `MoveKind`, with the rules that decide who may or must move so."""
