include(${PROJECT_SOURCE_DIR}/cmake/desktop.cmake)
find_package(Catch2 REQUIRED)
find_package(ZLIB REQUIRED)
include(Catch)

# Some packages of Catch2 v2 hold the header alone.
if(NOT TARGET Catch2::Catch2WithMain)
    file(CONFIGURE OUTPUT catch_main.cpp CONTENT "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
    add_library(catch_main STATIC ${CMAKE_CURRENT_BINARY_DIR}/catch_main.cpp)
    target_link_libraries(catch_main PUBLIC Catch2::Catch2)
    add_library(Catch2::Catch2WithMain ALIAS catch_main)
endif()

set(DAUB_TEST_FILES "*.cpp" CACHE STRING "Patterns of the test sources to build, such as math/*.cpp")
file(GLOB_RECURSE test_sources CONFIGURE_DEPENDS ${DAUB_TEST_FILES})
add_executable(daub-tests ${test_sources})
daub_link_desktop_parts(daub-tests)
target_link_libraries(daub-tests PRIVATE Catch2::Catch2WithMain ZLIB::ZLIB)
if(TARGET daub_cli)
    target_compile_definitions(daub-tests PRIVATE DAUB_TOOL="$<TARGET_FILE:daub_cli>")
    add_dependencies(daub-tests daub_cli)
endif()
find_file(DAUB_TEST_FONT DejaVuSans.ttf REQUIRED PATHS /usr/share/fonts /usr/local/share/fonts
    PATH_SUFFIXES truetype/dejavu dejavu dejavu-sans-fonts TTF)
target_compile_definitions(daub-tests PRIVATE DAUB_TEST_FONT="${DAUB_TEST_FONT}")
catch_discover_tests(daub-tests)

# The tests below examine the other presets' builds, and are reported as skipped without them.
# scripts/test builds them all, and fails if anything is skipped.
cmake_path(GET PROJECT_BINARY_DIR PARENT_PATH builds)
function(daub_add_script_test name script)
    add_test(NAME ${name} COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/${script} ${ARGN})
    set_tests_properties(${name} PROPERTIES SKIP_RETURN_CODE 77)
endfunction()

# The sanitizers cannot see into a device, so their build would only repeat these.
if(NOT DAUB_SANITIZE)
    daub_add_script_test(freestanding-offenders freestanding/check-offenders)
    daub_add_script_test(gate-limits gate/check-limits)
    daub_add_script_test(primitives-arm926 gate/check-primitives ${builds})
    daub_add_script_test(effect-pixels-arm926 effects/check-device ${builds} arm926)
    daub_add_script_test(spans-gba effects/check-device ${builds} gba)
    foreach(target arm926 gba cortex-m0)
        daub_add_script_test(freestanding-${target} freestanding/check ${builds}/${target}/lib/libdaub.a)
        daub_add_script_test(gate-${target} gate/check ${builds} ${target})
        daub_add_script_test(gate-pixels-${target} gate/check-pixels ${builds} ${target})
    endforeach()
endif()
