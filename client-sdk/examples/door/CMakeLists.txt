cmake_minimum_required(VERSION 3.25)
project(Door C CXX)

if(NOT TARGET Interlock::client)
    find_package(Interlock 1 REQUIRED)
endif()

add_executable(door-c door.c)
target_link_libraries(door-c PRIVATE Interlock::client)

add_executable(door-cpp door.cpp)
target_compile_features(door-cpp PRIVATE cxx_std_20)
target_link_libraries(door-cpp PRIVATE Interlock::client)

if(TARGET Interlock::server)
    add_executable(listen-server listen_server.cpp)
    target_compile_features(listen-server PRIVATE cxx_std_20)
    target_link_libraries(listen-server PRIVATE Interlock::server)
endif()
