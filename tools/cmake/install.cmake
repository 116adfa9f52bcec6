# `cmake --install` and `cpack`. The components are `sdk` and `programs`.
include(CMakePackageConfigHelpers)

set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME sdk)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Interlock)
set(data_folder ${CMAKE_INSTALL_DATADIR}/interlock)
file(RELATIVE_PATH prefix_from_pc ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_PREFIX})
file(RELATIVE_PATH include_from_prefix ${CMAKE_INSTALL_PREFIX} ${CMAKE_INSTALL_FULL_INCLUDEDIR})

set(requires "")
foreach(name IN LISTS interlock_libraries)
    install(TARGETS interlock_${name}_shared interlock_${name}_static EXPORT InterlockTargets)

    # As flags, since with Requires.private even users of the shared library would need these modules.
    set(private_libraries ${interlock_${name}_needs_LIBRARIES} ${interlock_cxx_runtime})
    list(TRANSFORM private_libraries PREPEND -l)
    list(JOIN private_libraries " " private_libraries)
    configure_file(tools/cmake/interlock.pc.in interlock-${name}.pc @ONLY)
    install(FILES ${PROJECT_BINARY_DIR}/interlock-${name}.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
    set(requires interlock-client)
endforeach()

install(EXPORT InterlockTargets NAMESPACE Interlock:: DESTINATION ${config_folder})
configure_file(tools/cmake/InterlockConfig.cmake.in package/InterlockConfig.cmake @ONLY)
write_basic_package_version_file(package/InterlockConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(DIRECTORY ${PROJECT_BINARY_DIR}/package/ DESTINATION ${config_folder})

install(DIRECTORY client-sdk/include/ TYPE INCLUDE)
install(DIRECTORY client-sdk/csharp client-sdk/examples DESTINATION ${data_folder})
install(DIRECTORY docs/ DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/interlock)

if(INTERLOCK_PROGRAMS)
    install(TARGETS interlock interlock-server COMPONENT programs)
    install(DIRECTORY server/worlds DESTINATION ${data_folder} COMPONENT programs)
endif()

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_PACKAGE_NAME interlock)
set(CPACK_PACKAGE_CONTACT Interlock)
set(CPACK_PACKAGE_DESCRIPTION "The server, the interlock command, and the SDK for C, C++ and C#.")
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
include(CPack)
