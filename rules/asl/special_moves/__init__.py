"""The special moves. Each is a `Manner`, with the rules that decide who may or must move so."""
