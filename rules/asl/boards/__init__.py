"""From board files to a map: the file format, the joining of boards, and the changes that a scenario makes."""
