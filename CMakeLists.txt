cmake_minimum_required(VERSION 3.25)
project(Interlock VERSION 1.0.0 LANGUAGES C CXX DESCRIPTION "An authoritative server for what players use")

include(CMakeDependentOption)
option(INTERLOCK_SERVER "Build Interlock::server as well as the client SDK" ${PROJECT_IS_TOP_LEVEL})
cmake_dependent_option(INTERLOCK_PROGRAMS "Build interlock and interlock-server"
                       ${PROJECT_IS_TOP_LEVEL} INTERLOCK_SERVER OFF)
cmake_dependent_option(INTERLOCK_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL} INTERLOCK_PROGRAMS OFF)
option(INTERLOCK_WERROR "Treat warnings as errors" OFF)
option(INTERLOCK_PRECOMPILE "Precompile common headers for the product, as for the tests" OFF)

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
endif()
# Interlock is measured at -O2. At -O3 the SDK is much larger.
string(REPLACE -O3 -O2 CMAKE_CXX_FLAGS_RELEASE "${CMAKE_CXX_FLAGS_RELEASE}")
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

include(tools/cmake/parts.cmake)
include(tools/cmake/precompiled.cmake)
find_package(PkgConfig REQUIRED)

# Every header that the build writes, which is all that clang-tidy needs of it.
add_custom_target(interlock_generated)

if(INTERLOCK_PRECOMPILE)
    set(interlock_precompiled interlock_headers)
    interlock_precompile(interlock_headers)
endif()

add_subdirectory(shared)
add_subdirectory(protocol)
add_subdirectory(client-sdk)
if(INTERLOCK_SERVER)
    add_subdirectory(server)
endif()
if(INTERLOCK_PROGRAMS)
    add_subdirectory(tools)
endif()

include(tools/cmake/libraries.cmake)
if(PROJECT_IS_TOP_LEVEL)
    add_subdirectory(client-sdk/examples)
    include(tools/cmake/install.cmake)
endif()

if(INTERLOCK_TESTS)
    enable_testing()
    add_subdirectory(tests)
endif()
