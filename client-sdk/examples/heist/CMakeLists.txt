cmake_minimum_required(VERSION 3.25)
project(Heist CXX)

if(NOT TARGET Interlock::client)
    find_package(Interlock 1 REQUIRED)
endif()
find_package(PkgConfig REQUIRED)
pkg_check_modules(SDL REQUIRED IMPORTED_TARGET sdl2>=2.0.18 SDL2_ttf)
set(HEIST_FONT /usr/share/fonts/opentype/inter/Inter-Medium.otf CACHE FILEPATH "Any TrueType or OpenType font")

add_executable(heist
    canvas.cpp figures.cpp game.cpp level.cpp main.cpp map_view.cpp panel.cpp prompts.cpp walker.cpp)
set_target_properties(heist PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0 CXX_STANDARD 20)
target_compile_definitions(heist PRIVATE HEIST_FONT="${HEIST_FONT}")
target_link_libraries(heist PRIVATE Interlock::client PkgConfig::SDL)
