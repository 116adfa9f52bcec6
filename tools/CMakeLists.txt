find_package(CLI11 CONFIG REQUIRED)

add_executable(interlock)
interlock_sources(interlock main)
target_link_libraries(interlock PRIVATE CLI11::CLI11)
target_compile_definitions(interlock PRIVATE INTERLOCK_VERSION="${Interlock_VERSION}")

# A library, interlock_FOLDER, that is part of the `interlock` program, linked to the targets that follow.
function(interlock_tool folder)
    add_library(interlock_${folder} STATIC)
    interlock_sources(interlock_${folder} ${folder})
    target_link_libraries(interlock_${folder} PUBLIC ${ARGN})
    target_link_libraries(interlock PRIVATE interlock_${folder})
endfunction()

find_package(Threads REQUIRED)
interlock_tool(network interlock_enet Threads::Threads)


find_package(nlohmann_json CONFIG REQUIRED)
interlock_tool(scenario interlock_client_core interlock_store interlock_network nlohmann_json::nlohmann_json)
interlock_tool(keys interlock_seal interlock_world)
interlock_tool(replay interlock_scenario)
interlock_tool(check interlock_world nlohmann_json::nlohmann_json)
interlock_tool(simulate interlock_scenario)
interlock_tool(console interlock_admin)
interlock_tool(inspect interlock_admin)
interlock_tool(bench interlock_client_core interlock_admin interlock_network nlohmann_json::nlohmann_json)

find_path(RECAST_INCLUDE_DIR recastnavigation/Recast.h REQUIRED)
find_library(RECAST_LIBRARY Recast REQUIRED)
find_library(DETOUR_LIBRARY Detour REQUIRED)
interlock_tool(navigation interlock_shared ${RECAST_LIBRARY} ${DETOUR_LIBRARY} Threads::Threads)
target_include_directories(interlock_navigation SYSTEM PUBLIC ${RECAST_INCLUDE_DIR})
interlock_tool(bots interlock_client interlock_client_core interlock_navigation
               interlock_network interlock_seal interlock_world nlohmann_json::nlohmann_json)
