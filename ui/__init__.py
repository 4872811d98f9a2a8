"""What people see: commands, pages and drawings. No rule and no search lives here."""
