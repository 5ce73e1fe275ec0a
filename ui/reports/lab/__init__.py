"""The lab's results as people see them: the report page, its pictures and plots, and a sweep's files."""
