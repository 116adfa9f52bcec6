
pkg_check_modules(TOML REQUIRED IMPORTED_TARGET tomlplusplus)

add_library(interlock_world STATIC)
interlock_sources(interlock_world world)
target_link_libraries(interlock_world PUBLIC interlock_shared PRIVATE interlock_script PkgConfig::TOML)

add_library(interlock_room STATIC)
interlock_sources(interlock_room room)
target_link_libraries(interlock_room PUBLIC interlock_shared)

# The C++ build of Lua throws its errors, so they run our destructors.
pkg_check_modules(LUA REQUIRED IMPORTED_TARGET GLOBAL lua5.4-c++)
add_library(interlock_script STATIC)
interlock_sources(interlock_script script)
target_link_libraries(interlock_script PUBLIC interlock_room PRIVATE PkgConfig::LUA)

find_package(Threads REQUIRED)
add_library(interlock_session STATIC)
interlock_sources(interlock_session session)
target_link_libraries(interlock_session PUBLIC interlock_room interlock_world interlock_protocol Threads::Threads)

find_package(FlatBuffers CONFIG REQUIRED)
find_package(SQLite3 REQUIRED)
find_package(ZLIB REQUIRED)
add_library(interlock_store STATIC)
interlock_sources(interlock_store store)
interlock_schemas(interlock_store store/recording.fbs store/save.fbs)
target_link_libraries(interlock_store PUBLIC interlock_session PRIVATE SQLite::SQLite3 ZLIB::ZLIB)

# The C ABI. tools/cmake/libraries.cmake makes Interlock::server of it.
add_library(interlock_embedded STATIC)
interlock_sources(interlock_embedded embedded)
target_link_libraries(interlock_embedded PRIVATE interlock_store)

if(NOT INTERLOCK_PROGRAMS)
    return()
endif()

# The files of worlds/ go into the server as {name, bytes} pairs.
file(GLOB_RECURSE world_files CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/worlds
     worlds/*.toml worlds/*.lua)
set(built_in_world "")
foreach(world_file IN LISTS world_files)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS worlds/${world_file})
    file(READ worlds/${world_file} bytes HEX)
    string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
    string(APPEND built_in_world "{\"${world_file}\", \"${bytes}\"},\n")
endforeach()
file(CONFIGURE OUTPUT built_in_world.inc CONTENT "${built_in_world}" @ONLY)

pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET cpp-httplib)
pkg_check_modules(PROMETHEUS REQUIRED IMPORTED_TARGET prometheus-cpp-core)
find_package(nlohmann_json CONFIG REQUIRED)
add_library(interlock_admin STATIC)
interlock_sources(interlock_admin admin)
target_link_libraries(interlock_admin
    PUBLIC interlock_store interlock_seal
    PRIVATE PkgConfig::HTTPLIB PkgConfig::PROMETHEUS nlohmann_json::nlohmann_json)

find_package(CLI11 CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)
find_path(ASIO_INCLUDE_DIR asio.hpp REQUIRED)
add_executable(interlock-server)
interlock_sources(interlock-server host)
target_include_directories(interlock-server SYSTEM PRIVATE ${ASIO_INCLUDE_DIR})
target_link_libraries(interlock-server PRIVATE interlock_admin interlock_enet CLI11::CLI11 spdlog::spdlog)
target_compile_definitions(interlock-server PRIVATE INTERLOCK_VERSION="${Interlock_VERSION}")
