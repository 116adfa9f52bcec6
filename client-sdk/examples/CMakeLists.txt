# The examples, when built with Interlock itself. Each folder is also a project of its own.
add_subdirectory(door EXCLUDE_FROM_ALL)
