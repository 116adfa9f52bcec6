interlock_program(interlock)
interlock_sources(interlock main)

# A library, interlock_FOLDER, that is part of the `interlock` program, linked to the targets that follow.
function(interlock_tool folder)
    add_library(interlock_${folder} STATIC)
    interlock_sources(interlock_${folder} ${folder})
    target_link_libraries(interlock_${folder} PUBLIC ${ARGN})
    target_link_libraries(interlock PRIVATE interlock_${folder})
endfunction()

interlock_tool(network interlock_enet Threads::Threads)

interlock_tool(scenario interlock_client_core interlock_store interlock_network needs::json)
interlock_tool(keys interlock_platform interlock_seal interlock_world)
interlock_tool(replay interlock_scenario)
interlock_tool(check interlock_world needs::json)
interlock_tool(simulate interlock_scenario)
interlock_tool(console interlock_admin)
interlock_tool(inspect interlock_admin)
if(LINUX)
    interlock_tool(bench interlock_client_core interlock_admin interlock_network needs::json)
endif()

interlock_tool(navigation interlock_shared needs::recast Threads::Threads)
interlock_tool(planning interlock_navigation interlock_scenario)
interlock_tool(solve interlock_admin interlock_check interlock_planning)

interlock_tool(bots interlock_client interlock_client_core interlock_planning
               interlock_network interlock_seal interlock_world needs::json)
