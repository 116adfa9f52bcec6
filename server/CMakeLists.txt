
find_package(tomlplusplus CONFIG REQUIRED)

add_library(interlock_world STATIC)
interlock_sources(interlock_world world)
target_link_libraries(interlock_world PUBLIC interlock_shared PRIVATE tomlplusplus::tomlplusplus)
