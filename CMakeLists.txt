cmake_minimum_required(VERSION 3.25)
project(Interlock VERSION 1.0.0 LANGUAGES C CXX)

option(INTERLOCK_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(INTERLOCK_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(tools/cmake/parts.cmake)
find_package(PkgConfig REQUIRED)

add_subdirectory(shared)
add_subdirectory(protocol)
add_subdirectory(client-sdk)
add_subdirectory(server)
add_subdirectory(tools)

if(INTERLOCK_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
