"""VASSAL's file format: from the bytes of a save to the stacks of counters on its main map."""
