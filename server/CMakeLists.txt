
pkg_check_modules(TOML REQUIRED IMPORTED_TARGET tomlplusplus)

add_library(interlock_world STATIC)
interlock_sources(interlock_world world)
target_link_libraries(interlock_world PUBLIC interlock_shared PRIVATE PkgConfig::TOML)

add_library(interlock_room STATIC)
interlock_sources(interlock_room room)
target_link_libraries(interlock_room PUBLIC interlock_shared)

find_package(Threads REQUIRED)
add_library(interlock_session STATIC)
interlock_sources(interlock_session session)
target_link_libraries(interlock_session PUBLIC interlock_room interlock_world interlock_protocol Threads::Threads)
