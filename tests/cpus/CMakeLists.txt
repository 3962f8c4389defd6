# Built only by scripts/test-cpus.
add_executable(digest EXCLUDE_FROM_ALL digest.c)
target_link_libraries(digest PRIVATE connote_core)
