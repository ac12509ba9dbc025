# The rules for cmake --install and CPack. Nothing that is installed holds an absolute path, so it can be moved.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# What a cross build needs lies here as it does in the checkout.
set(kit ${CMAKE_INSTALL_DATADIR}/daub)

install(TARGETS daub EXPORT daub INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(EXPORT daub NAMESPACE daub:: FILE daubTargets.cmake DESTINATION ${kit}/cmake)
if(TARGET daub_cli)
    install(TARGETS daub_cli)
endif()
install(DIRECTORY include/ TYPE INCLUDE)
install(DIRECTORY include src ports DESTINATION ${kit} USE_SOURCE_PERMISSIONS)
install(DIRECTORY examples/starter DESTINATION ${kit}/examples PATTERN build EXCLUDE)
install(FILES daub.mk DESTINATION ${kit})
install(FILES cmake/assets.cmake cmake/build_for.cmake cmake/tool.cmake DESTINATION ${kit}/cmake)
install(FILES LICENSE README.md DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/daub)
install(DIRECTORY docs DESTINATION ${CMAKE_INSTALL_DATADIR}/doc/daub)

set(generated ${PROJECT_BINARY_DIR}/package-files)
configure_package_config_file(cmake/daubConfig.cmake.in ${generated}/daubConfig.cmake
    INSTALL_DESTINATION ${kit}/cmake PATH_VARS CMAKE_INSTALL_BINDIR)
write_basic_package_version_file(${generated}/daubConfigVersion.cmake COMPATIBILITY SameMinorVersion ARCH_INDEPENDENT)
install(FILES ${generated}/daubConfig.cmake ${generated}/daubConfigVersion.cmake DESTINATION ${kit}/cmake)

foreach(directory BINDIR INCLUDEDIR DATADIR)
    file(RELATIVE_PATH to_${directory} ${CMAKE_INSTALL_FULL_LIBDIR} ${CMAKE_INSTALL_FULL_${directory}})
endforeach()
configure_file(cmake/daub.pc.in ${generated}/daub.pc @ONLY)
install(FILES ${generated}/daub.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

if(PROJECT_IS_TOP_LEVEL)
    set(CPACK_GENERATOR TGZ)
    set(CPACK_SYSTEM_NAME ${CMAKE_SYSTEM_NAME}-${CMAKE_SYSTEM_PROCESSOR})
    set(CPACK_SOURCE_GENERATOR TGZ)
    set(CPACK_SOURCE_IGNORE_FILES "/\\.git" "^${PROJECT_SOURCE_DIR}/build/" "^${PROJECT_BINARY_DIR}/")
    set(CPACK_VERBATIM_VARIABLES ON)
    include(CPack)
endif()
