include_directories(.)

include(${PROJECT_SOURCE_DIR}/cmake/libraries.cmake)

if(DAUB_PORT)
    daub_add_program(daub-scene board/scene.cpp)
    daub_add_program(daub-probe board/probe.cpp)
    daub_add_program(daub-arithmetic board/arithmetic.cpp)
    target_include_directories(daub-arithmetic PRIVATE ${PROJECT_SOURCE_DIR}/src)
endif()

if(DAUB_PORT STREQUAL "arm926") # For the cycle meter.
    foreach(program daub-bench daub-character)
        daub_add_program(${program} SEMIHOSTED device/main.cpp device/markers.cpp)
    endforeach()
    target_compile_definitions(daub-bench PRIVATE DAUB_FILM=full_film)
    target_compile_definitions(daub-character PRIVATE DAUB_FILM=character_film)

    foreach(program effects smallest canvas)
        daub_add_program(daub-${program} SEMIHOSTED ${program}/main.cpp device/markers.cpp)
    endforeach()

    file(GLOB primitive_sources CONFIGURE_DEPENDS primitives/*.cpp)
    daub_add_program(daub-primitives SEMIHOSTED ${primitive_sources} device/markers.cpp)
    target_include_directories(daub-primitives PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_compile_options(daub-primitives PRIVATE -fwrapv) # As the library has it.
endif()

# Timings under the sanitizers mean nothing.
if(NOT CMAKE_SYSTEM_NAME STREQUAL "Generic" AND NOT DAUB_SANITIZE)
    daub_need_benchmark()
    daub_need_fixmath()
    add_executable(daub-benchmarks host/math.cpp host/scenes.cpp host/spans.cpp)
    target_link_libraries(daub-benchmarks PRIVATE daub::daub daub_fixmath benchmark::benchmark_main)
    file(GLOB scenes ${PROJECT_SOURCE_DIR}/tests/scenes/*.glb)
    daub_add_assets(daub-benchmarks FILES ${scenes})
    if(CMAKE_CROSSCOMPILING)
        target_link_options(daub-benchmarks PRIVATE -static -s) # One file to copy to a board.
    endif()
endif()

if(NOT CMAKE_CROSSCOMPILING AND NOT DAUB_SANITIZE)
    include(${PROJECT_SOURCE_DIR}/cmake/desktop.cmake)
    target_sources(daub-benchmarks PRIVATE host/convert.cpp)
    daub_link_desktop_parts(daub-benchmarks)

    add_executable(daub-reference gate/reference.cpp)
    target_link_libraries(daub-reference PRIVATE daub::daub daub_source)

    add_executable(daub-make-character character/main.cpp)
    target_link_libraries(daub-make-character PRIVATE daub_compile)

    find_library(DAUB_MGBA_LIBRARY mgba REQUIRED)
    add_executable(daub-run-gba ../ports/gba/run.cpp)
    target_link_libraries(daub-run-gba PRIVATE ${DAUB_MGBA_LIBRARY})
endif()

add_subdirectory(checks)
