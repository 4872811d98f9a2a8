"""The DBA page's "Play": a battle that is played by hand."""
