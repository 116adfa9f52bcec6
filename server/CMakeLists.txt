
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

# Writes the files of `folder` that match the patterns into `output`, as {name, bytes} pairs.
function(interlock_embed output folder)
    list(TRANSFORM ARGN PREPEND ${folder}/)
    file(GLOB_RECURSE names CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR}/${folder} ${ARGN})
    set(pairs "")
    foreach(name IN LISTS names)
        set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${folder}/${name})
        file(READ ${folder}/${name} bytes HEX)
        string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${bytes}")
        string(APPEND pairs "{\"${name}\", \"${bytes}\"},\n")
    endforeach()
    file(CONFIGURE OUTPUT ${output} CONTENT "${pairs}" @ONLY)
endfunction()

interlock_embed(built_in_world.inc worlds *.toml *.lua)
interlock_embed(admin_files.inc admin *.html *.css *.js *.yaml)

pkg_check_modules(HTTPLIB REQUIRED IMPORTED_TARGET cpp-httplib)
pkg_check_modules(PROMETHEUS REQUIRED IMPORTED_TARGET prometheus-cpp-core)
find_package(nlohmann_json CONFIG REQUIRED)
add_library(interlock_admin STATIC)
interlock_sources(interlock_admin admin)
target_link_libraries(interlock_admin
    PUBLIC interlock_store interlock_seal
    PRIVATE PkgConfig::HTTPLIB PkgConfig::PROMETHEUS nlohmann_json::nlohmann_json)
target_compile_definitions(interlock_admin PRIVATE INTERLOCK_VERSION="${Interlock_VERSION}")

find_package(CLI11 CONFIG REQUIRED)
find_package(spdlog CONFIG REQUIRED)
find_path(ASIO_INCLUDE_DIR asio.hpp REQUIRED)
find_library(DEFLATE_LIBRARY deflate REQUIRED)
add_library(interlock_batching STATIC)
interlock_sources(interlock_batching ../protocol/batching)
target_link_libraries(interlock_batching PRIVATE PkgConfig::ENET ${DEFLATE_LIBRARY})

add_executable(interlock-server)
interlock_sources(interlock-server host deploy)
target_include_directories(interlock-server SYSTEM PRIVATE ${ASIO_INCLUDE_DIR})
target_link_libraries(interlock-server PRIVATE interlock_admin interlock_batching interlock_enet CLI11::CLI11 spdlog::spdlog)
target_compile_definitions(interlock-server PRIVATE INTERLOCK_VERSION="${Interlock_VERSION}")
