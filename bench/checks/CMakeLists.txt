# The programs that tests/effects/check-device runs.
set(scenes ${PROJECT_SOURCE_DIR}/tests/effects)
set(picture_sources pictures.cpp ../device/markers.cpp ${scenes}/stage.cpp ${scenes}/random_scene.cpp)

if(CMAKE_SYSTEM_PROCESSOR STREQUAL "arm926ej-s")
    daub_add_device_program(daub-checks ${picture_sources})
    target_include_directories(daub-checks PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_compile_options(daub-checks PRIVATE -fno-threadsafe-statics -Wno-psabi)
    target_link_options(daub-checks PRIVATE --specs=rdimon.specs)
elseif(CMAKE_SYSTEM_PROCESSOR STREQUAL "arm7tdmi")
    set(script ${CMAKE_CURRENT_SOURCE_DIR}/spans.ld)
    daub_add_device_program(daub-checks spans.cpp ../gba/board.cpp ../gba/reset.s)
    target_link_options(daub-checks PRIVATE -nostartfiles -T${script})
    set_property(TARGET daub-checks APPEND PROPERTY LINK_DEPENDS ${script})
    add_custom_command(TARGET daub-checks POST_BUILD VERBATIM
        COMMAND ${CMAKE_OBJCOPY} -O binary --pad-to 0x08080000
            $<TARGET_FILE:daub-checks> ${CMAKE_RUNTIME_OUTPUT_DIRECTORY}/daub-checks.rom)
elseif(NOT CMAKE_CROSSCOMPILING AND NOT DAUB_SANITIZE)
    add_executable(daub-checks ${picture_sources})
    target_include_directories(daub-checks PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(daub-checks PRIVATE daub::daub)
endif()
