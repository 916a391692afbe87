"""A room does no I/O: commands and the time go in; events, jobs and the next deadline come out."""
