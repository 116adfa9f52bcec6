# Each benchmark is a doctest case that compares two timings from one run. They are not part of the tests:
#     tools/dev build benchmarks && build/bin/benchmarks
add_executable(benchmarks EXCLUDE_FROM_ALL)
interlock_sources(benchmarks .)
target_link_libraries(benchmarks PRIVATE interlock_test_main doctest::doctest interlock_check)
