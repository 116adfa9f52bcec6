# The libraries that games link. Each is put together from the objects of the parts, so none compiles twice.
include(GNUInstallDirs)

# Sets `result` to `part` and every part that it links, however indirectly.
function(interlock_parts_under part result)
    set(parts ${part})
    get_target_property(links ${part} LINK_LIBRARIES)
    list(FILTER links INCLUDE REGEX "^interlock_")
    foreach(link IN LISTS links)
        interlock_parts_under(${link} more)
        list(APPEND parts ${more})
    endforeach()
    list(REMOVE_DUPLICATES parts)
    set(${result} ${parts} PARENT_SCOPE)
endfunction()

# What a C program must add to link C++ objects.
set(interlock_cxx_runtime ${CMAKE_CXX_IMPLICIT_LINK_LIBRARIES})
list(FILTER interlock_cxx_runtime INCLUDE REGEX "^(stdc\\+\\+|c\\+\\+|m)$")
list(REMOVE_DUPLICATES interlock_cxx_runtime)

# Makes Interlock::NAME, which is shared, and Interlock::NAME_static. ABI is the part with the `ilk_` functions,
# and NEEDS are the pkg-config modules that the static one is linked with.
function(interlock_library name)
    cmake_parse_arguments(PARSE_ARGV 1 "" "" "ABI" "NEEDS")
    set(shared interlock_${name}_shared)
    set(static interlock_${name}_static)
    target_compile_definitions(${_ABI} PRIVATE $<$<PLATFORM_ID:Windows>:ILK_BUILDING_SHARED>)

    add_library(${shared} SHARED $<TARGET_OBJECTS:${_ABI}>)
    target_link_libraries(${shared} PRIVATE ${_ABI})
    set_target_properties(${shared} PROPERTIES
        EXPORT_NAME ${name} VERSION ${Interlock_VERSION} SOVERSION ${Interlock_VERSION_MAJOR})
    if(APPLE)
        target_link_options(${shared} PRIVATE LINKER:-exported_symbol,_ilk_* LINKER:-dead_strip)
    elseif(UNIX)
        # Hidden visibility alone would still export the standard library's templates.
        target_link_options(${shared} PRIVATE
            LINKER:--version-script=${CMAKE_CURRENT_FUNCTION_LIST_DIR}/exports.map LINKER:--gc-sections)
        set_target_properties(${shared} PROPERTIES INSTALL_RPATH $ORIGIN)
    elseif(MINGW)
        # One file, named as an engine's loader looks for it.
        target_link_options(${shared} PRIVATE -static)
        set_target_properties(${shared} PROPERTIES PREFIX "")
    endif()

    interlock_parts_under(${_ABI} parts)
    if(NOT name STREQUAL client)
        interlock_parts_under(interlock_client in_client)
        list(REMOVE_ITEM parts ${in_client})
        target_link_libraries(${shared} PUBLIC interlock_client_shared)
    endif()
    list(TRANSFORM parts REPLACE ".+" "$<TARGET_OBJECTS:\\0>")
    add_library(${static} STATIC ${parts})
    pkg_check_modules(interlock_${name}_needs REQUIRED IMPORTED_TARGET GLOBAL ${_NEEDS})
    target_link_libraries(${static} INTERFACE
        PkgConfig::interlock_${name}_needs "$<$<LINK_LANGUAGE:C>:${interlock_cxx_runtime}>")
    if(NOT name STREQUAL client)
        target_link_libraries(${static} INTERFACE interlock_client_static)
    endif()
    set_target_properties(${static} PROPERTIES EXPORT_NAME ${name}_static)
    list(JOIN _NEEDS " " needs)
    set(interlock_${name}_modules ${needs} PARENT_SCOPE)

    foreach(target ${shared} ${static})
        set_target_properties(${target} PROPERTIES
            OUTPUT_NAME interlock-${name}
            LINKER_LANGUAGE CXX
            ARCHIVE_OUTPUT_DIRECTORY ${Interlock_BINARY_DIR}/lib
            LIBRARY_OUTPUT_DIRECTORY ${Interlock_BINARY_DIR}/lib)
        target_include_directories(${target} INTERFACE
            $<BUILD_INTERFACE:${Interlock_SOURCE_DIR}/client-sdk/include>
            $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
    endforeach()
    add_library(Interlock::${name} ALIAS ${shared})
    add_library(Interlock::${name}_static ALIAS ${static})
endfunction()

set(interlock_libraries client)
interlock_library(client ABI interlock_client NEEDS libenet libsodium)
if(INTERLOCK_SERVER)
    list(APPEND interlock_libraries server)
    interlock_library(server ABI interlock_embedded NEEDS tomlplusplus lua5.4-c++ sqlite3 zlib)
endif()
