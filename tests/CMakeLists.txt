include(${PROJECT_SOURCE_DIR}/cmake/desktop.cmake)
find_package(Catch2 REQUIRED)
include(Catch)

# Some packages of Catch2 v2 hold the header alone.
if(NOT TARGET Catch2::Catch2WithMain)
    file(CONFIGURE OUTPUT catch_main.cpp CONTENT "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
    add_library(catch_main STATIC ${CMAKE_CURRENT_BINARY_DIR}/catch_main.cpp)
    target_link_libraries(catch_main PUBLIC Catch2::Catch2)
    add_library(Catch2::Catch2WithMain ALIAS catch_main)
endif()

file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS *.cpp)
add_executable(daub-tests ${test_sources})
daub_link_desktop_parts(daub-tests)
target_link_libraries(daub-tests PRIVATE Catch2::Catch2WithMain)
if(TARGET daub_cli)
    target_compile_definitions(daub-tests PRIVATE DAUB_TOOL="$<TARGET_FILE:daub_cli>")
    add_dependencies(daub-tests daub_cli)
endif()
catch_discover_tests(daub-tests)

# These are reported as skipped without the arm926 build or its compiler. scripts/test provides both.
add_test(NAME freestanding-arm926
    COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/freestanding/check ${PROJECT_SOURCE_DIR}/build/arm926/lib/libdaub.a)
add_test(NAME freestanding-offenders COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/freestanding/check-offenders)
set_tests_properties(freestanding-arm926 freestanding-offenders PROPERTIES SKIP_RETURN_CODE 77)
