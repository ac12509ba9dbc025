# The Catch2 suite for ARMv5 Linux, which ctest runs under qemu-arm: the port's own tests, and every directory of
# tests that needs none of the converter's libraries.
include(${PROJECT_SOURCE_DIR}/cmake/libraries.cmake)
daub_need_fixmath()

# Catch2's header serves any processor, but the host's other headers beside it must stay out of sight.
find_path(DAUB_CATCH_HEADERS catch.hpp PATHS /usr/include /usr/local/include PATH_SUFFIXES catch2
    NO_CMAKE_FIND_ROOT_PATH)
find_file(DAUB_CATCH_MODULE Catch.cmake PATHS /usr/lib/cmake /usr/local/lib/cmake /usr/share/cmake
    PATH_SUFFIXES Catch2 NO_CMAKE_FIND_ROOT_PATH)
if(NOT DAUB_CATCH_HEADERS OR NOT DAUB_CATCH_MODULE)
    message(WARNING "The tests for armv5-linux need the single header of Catch2 v2, and are left out")
    return()
endif()
file(COPY ${DAUB_CATCH_HEADERS}/catch.hpp DESTINATION include/catch2)
file(CONFIGURE OUTPUT catch_main.cpp CONTENT "#define CATCH_CONFIG_MAIN\n#include <catch2/catch.hpp>\n")
include(${DAUB_CATCH_MODULE})

add_library(mock_devices OBJECT mock_devices.cpp)
target_link_options(mock_devices INTERFACE -Wl,--wrap=ioctl)

set(tests ${PROJECT_SOURCE_DIR}/tests)
file(GLOB sources CONFIGURE_DEPENDS ${tests}/math/*.cpp ${tests}/raster/*.cpp ${tests}/geometry/*.cpp
    ${tests}/effects/*.cpp)
list(REMOVE_ITEM sources ${tests}/effects/refusals.cpp) # It converts assets.
daub_add_program(daub-tests ${sources} board.cpp ${CMAKE_CURRENT_BINARY_DIR}/catch_main.cpp)
target_include_directories(daub-tests PRIVATE ${tests} ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tools)
target_include_directories(daub-tests SYSTEM PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/include)
target_link_libraries(daub-tests PRIVATE daub_fixmath mock_devices)
# The library keeps its own flags. Only the tests around it are made quick to compile.
target_compile_options(daub-tests PRIVATE -Og)
target_compile_definitions(daub-tests PRIVATE CATCH_CONFIG_FAST_COMPILE)

# The references work in doubles, which take some hundred times as long with no FPU under an emulator. The preset
# leaves out the files that lean on them most. "-#" tags each test with its file's name.
set(slow_files formulas primitives cameras order shading coverage)
list(JOIN slow_files "]~[#" quick)
list(JOIN slow_files "],[#" slow)
catch_discover_tests(daub-tests TEST_SPEC "-#" "~[#${quick}]")
catch_discover_tests(daub-tests TEST_SPEC "-#" "[#${slow}]" PROPERTIES LABELS slow)

# The board benchmark on the same mocks, for the gate.
daub_add_program(daub-scene-mock ${PROJECT_SOURCE_DIR}/bench/board/scene.cpp)
target_include_directories(daub-scene-mock PRIVATE ${PROJECT_SOURCE_DIR}/bench)
target_link_libraries(daub-scene-mock PRIVATE mock_devices)

add_test(NAME benchmarks-run COMMAND daub-benchmarks --benchmark_min_time=0.001)
set_tests_properties(benchmarks-run PROPERTIES FAIL_REGULAR_EXPRESSION "ERROR OCCURRED")
