
pkg_check_modules(TOML REQUIRED IMPORTED_TARGET tomlplusplus)

add_library(interlock_world STATIC)
interlock_sources(interlock_world world)
target_link_libraries(interlock_world PUBLIC interlock_shared PRIVATE PkgConfig::TOML)
