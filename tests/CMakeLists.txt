find_package(doctest CONFIG REQUIRED)

# Each benchmark is a doctest case that compares timings from one run. They are not among the tests:
#     tools/dev build benchmarks && build/bin/benchmarks
add_executable(benchmarks EXCLUDE_FROM_ALL main.cpp)
interlock_sources(benchmarks benchmarks)
target_compile_definitions(benchmarks PRIVATE INTERLOCK_SOURCE_DIR="${Interlock_SOURCE_DIR}")
target_link_libraries(benchmarks PRIVATE doctest::doctest interlock_bench interlock_bots interlock_solve)
add_dependencies(benchmarks interlock-server)

# `tools/dev fuzz` builds and runs this.
if(CMAKE_CXX_COMPILER_ID STREQUAL Clang)
    add_executable(fuzz EXCLUDE_FROM_ALL)
    interlock_sources(fuzz fuzz)
    target_compile_definitions(fuzz PRIVATE INTERLOCK_SOURCE_DIR="${Interlock_SOURCE_DIR}")
    target_link_libraries(fuzz PRIVATE
        interlock_check interlock_client_core interlock_enet interlock_seal interlock_store needs::enet needs::zlib)
    target_link_options(fuzz PRIVATE -fsanitize=fuzzer)
endif()

# Optimising a test takes far longer than running it.
if(NOT MSVC)
    add_compile_options(-O0)
endif()
add_compile_definitions(DOCTEST_CONFIG_SUPER_FAST_ASSERTS)
set(interlock_precompiled interlock_test_headers)
interlock_precompile(interlock_test_headers <doctest/doctest.h>)

add_library(interlock_test_main OBJECT main.cpp)
target_link_libraries(interlock_test_main PUBLIC doctest::doctest)

# One program, test-NAME, for the tests under FOLDER, linked to the targets that follow.
function(interlock_test name folder)
    add_executable(test-${name})
    interlock_sources(test-${name} ${folder})
    target_link_libraries(test-${name} PRIVATE interlock_test_main doctest::doctest ${ARGN})
    target_compile_definitions(test-${name} PRIVATE INTERLOCK_SOURCE_DIR="${Interlock_SOURCE_DIR}")
    add_test(NAME ${name} COMMAND test-${name})
endfunction()

interlock_test(shared shared interlock_shared)
interlock_test(world server/world interlock_world)
interlock_test(script server/script interlock_world interlock_room needs::lua)
interlock_test(scenario tools/scenario interlock_scenario)
interlock_test(docs docs interlock_scenario)
interlock_test(simulate tools/simulate interlock_simulate)
interlock_test(protocol protocol interlock_protocol interlock_seal interlock_network needs::enet)
interlock_test(sealed enet_layer interlock_enet interlock_enet_layer interlock_platform interlock_protocol interlock_seal needs::enet)
interlock_test(bench tools/bench interlock_bench)
interlock_test(check tools/check interlock_check interlock_room)
interlock_test(solve tools/solve interlock_solve)
interlock_test(bots tools/bots interlock_bots interlock_session)
interlock_test(client client-sdk interlock_embedded interlock_client interlock_client_core interlock_store needs::zlib)
add_test(NAME installed COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/installed ${Interlock_BINARY_DIR} $<CONFIG>)
add_test(NAME layout COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/layout)
# releases/run builds this for itself. It is a target only so that clang-tidy sees it.
add_library(release_game OBJECT EXCLUDE_FROM_ALL releases/game.cpp)
interlock_compile_options(release_game)
target_link_libraries(release_game PRIVATE doctest::doctest interlock_client)
add_test(NAME snippets COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/snippets)
add_test(NAME csharp COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/csharp ${Interlock_BINARY_DIR})
add_test(NAME unity COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/package/unity ${Interlock_BINARY_DIR})
add_subdirectory(unreal)

# These run the real server in real time and mostly wait, so each suite is a test of its own, for ctest to overlap.
add_executable(test-udp)
interlock_sources(test-udp udp)
target_link_libraries(test-udp PRIVATE interlock_test_main doctest::doctest interlock_bench interlock_bots interlock_replay)
add_dependencies(test-udp interlock-server)
foreach(suite addresses admission bots reconnect stall join narrow damage throttle garbage host commands crash scripts)
    add_test(NAME udp-${suite} COMMAND test-udp --test-suite=${suite})
endforeach()
interlock_test(room server/room interlock_room interlock_world)
interlock_test(session server/session interlock_session)
interlock_test(store server/store interlock_database interlock_simulate interlock_replay)
interlock_test(admin server/admin interlock_admin interlock_enet)

# These use the programs as an operator does. Debian's Python is the one that sees Debian's packages.
find_program(SYSTEM_PYTHON python3 HINTS /usr/bin)
foreach(topic agones api authoring blender console demo inspector inspector_causes inspector_places inspector_truth
        levels manual metrics running solve surface)
    add_test(NAME operations-${topic} COMMAND ${SYSTEM_PYTHON} -B ${CMAKE_CURRENT_SOURCE_DIR}/operations/run.py test_${topic})
    set_tests_properties(operations-${topic} PROPERTIES
        ENVIRONMENT PROGRAMS=$<TARGET_FILE_DIR:interlock> SKIP_RETURN_CODE 77)
endforeach()
