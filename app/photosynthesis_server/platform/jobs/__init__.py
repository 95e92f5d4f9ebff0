"""Work that runs beside requests: in this process, or in one of its own."""
