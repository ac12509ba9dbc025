include_directories(.)

function(daub_add_device_program name)
    add_executable(${name} ${ARGN})
    set_target_properties(${name} PROPERTIES SUFFIX .elf)
    target_compile_options(${name} PRIVATE
        "$<$<COMPILE_LANGUAGE:CXX>:-fno-exceptions;-fno-rtti;-ffunction-sections;-fdata-sections>")
    target_link_libraries(${name} PRIVATE daub::daub)
    target_link_options(${name} PRIVATE -Wl,--gc-sections)
endfunction()

# Builds bin/daub-bench.rom, padded to `asset_address` so that an asset can be appended to it.
function(daub_add_rom_benchmark board asset_address)
    set(script ${CMAKE_CURRENT_SOURCE_DIR}/${board}/link.ld)
    daub_add_device_program(daub-bench rom/main.cpp ${board}/board.cpp ${board}/reset.s)
    target_link_options(daub-bench PRIVATE -nostartfiles -L${CMAKE_CURRENT_BINARY_DIR} -T${script})
    set_property(TARGET daub-bench APPEND PROPERTY LINK_DEPENDS ${script})
    add_custom_command(TARGET daub-bench POST_BUILD VERBATIM
        COMMAND ${CMAKE_OBJCOPY} -O binary --pad-to ${asset_address}
            $<TARGET_FILE:daub-bench> ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/daub-bench.rom)
endfunction()

if(CMAKE_SYSTEM_PROCESSOR STREQUAL "arm926ej-s")
    foreach(program daub-bench daub-character)
        daub_add_device_program(${program} device/main.cpp device/markers.cpp)
        target_link_options(${program} PRIVATE --specs=rdimon.specs)
    endforeach()
    target_compile_definitions(daub-bench PRIVATE DAUB_FILM=full_film)
    target_compile_definitions(daub-character PRIVATE DAUB_FILM=character_film)

    daub_add_device_program(daub-effects effects/main.cpp device/markers.cpp)
    target_link_options(daub-effects PRIVATE --specs=rdimon.specs)

    daub_add_device_program(daub-smallest smallest/main.cpp device/markers.cpp)
    target_link_options(daub-smallest PRIVATE --specs=rdimon.specs -Wl,-Map=$<TARGET_FILE_DIR:daub-smallest>/daub-smallest.map)

    daub_add_device_program(daub-canvas canvas/main.cpp device/markers.cpp)
    target_link_options(daub-canvas PRIVATE --specs=rdimon.specs)

    file(GLOB primitive_sources CONFIGURE_DEPENDS primitives/*.cpp)
    daub_add_device_program(daub-primitives ${primitive_sources} device/markers.cpp)
    target_include_directories(daub-primitives PRIVATE ${PROJECT_SOURCE_DIR}/src)
    target_compile_options(daub-primitives PRIVATE -fwrapv) # As the library has it.
    target_link_options(daub-primitives PRIVATE --specs=rdimon.specs)
elseif(CMAKE_SYSTEM_PROCESSOR STREQUAL "arm7tdmi")
    enable_language(ASM)
    daub_add_rom_benchmark(gba 0x08040000)

    set(gba ${CMAKE_CURRENT_SOURCE_DIR}/gba)
    # What IWRAM has left after the stack, libgcc's helpers and the linker's veneers.
    set(hot_bytes 26500)
    add_custom_command(OUTPUT iwram.ld VERBATIM
        COMMAND ${gba}/choose-hot ${gba}/hot.txt ${hot_bytes} $<TARGET_FILE:daub> iwram.ld
        DEPENDS daub gba/choose-hot gba/hot.txt)
    target_sources(daub-bench PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/iwram.ld)
    set_property(TARGET daub-bench APPEND PROPERTY LINK_DEPENDS ${CMAKE_CURRENT_BINARY_DIR}/iwram.ld)
elseif(CMAKE_SYSTEM_PROCESSOR STREQUAL "cortex-m0")
    enable_language(ASM)
    daub_add_rom_benchmark(cortex-m0 0x40000)
elseif(NOT CMAKE_CROSSCOMPILING AND NOT DAUB_SANITIZE) # Timings under the sanitizers mean nothing.
    include(${PROJECT_SOURCE_DIR}/cmake/desktop.cmake)
    find_package(benchmark REQUIRED)

    file(GLOB host_sources CONFIGURE_DEPENDS host/*.cpp)
    add_executable(daub-benchmarks ${host_sources})
    daub_link_desktop_parts(daub-benchmarks)
    target_link_libraries(daub-benchmarks PRIVATE benchmark::benchmark_main)

    add_executable(daub-reference gate/reference.cpp)
    target_link_libraries(daub-reference PRIVATE daub::daub daub_source)

    add_executable(daub-make-character character/main.cpp)
    target_link_libraries(daub-make-character PRIVATE daub_compile)

    find_library(DAUB_MGBA_LIBRARY mgba REQUIRED)
    add_executable(daub-run-gba ../ports/gba/run.cpp)
    target_link_libraries(daub-run-gba PRIVATE ${DAUB_MGBA_LIBRARY})
endif()

add_subdirectory(checks)
if(DAUB_PORT)
    daub_add_program(daub-probe board/probe.cpp)
endif()
