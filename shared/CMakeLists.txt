find_package(glm CONFIG REQUIRED)

add_library(interlock_shared STATIC)
interlock_sources(interlock_shared base space entity use)
target_link_libraries(interlock_shared PUBLIC glm::glm)
