"""Files that people upload, read into engine values or refused with the line and the cause."""
