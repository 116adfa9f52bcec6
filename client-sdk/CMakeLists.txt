# The SDK must stay under 1.5 MB. Its own code takes microseconds a frame, so that is optimised for size.
if(NOT MSVC AND NOT CMAKE_BUILD_TYPE STREQUAL Debug)
    add_compile_options(-Os)
    # A precompiled header serves only the flags that it was made with.
    set(interlock_precompiled "")
endif()

add_library(interlock_client_core STATIC)
interlock_sources(interlock_client_core core)
target_link_libraries(interlock_client_core PUBLIC interlock_protocol)

# The C ABI. tools/cmake/libraries.cmake makes Interlock::client of it.
add_library(interlock_client STATIC)
interlock_sources(interlock_client abi)
target_compile_definitions(interlock_client PRIVATE INTERLOCK_VERSION="${Interlock_VERSION}")
target_include_directories(interlock_client PUBLIC include)
target_link_libraries(interlock_client PRIVATE interlock_client_core interlock_enet interlock_seal)
