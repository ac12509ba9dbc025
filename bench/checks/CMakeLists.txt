# The programs that tests/effects/check-device runs.
set(scenes ${PROJECT_SOURCE_DIR}/tests/effects)
set(picture_sources pictures.cpp ../device/markers.cpp ${scenes}/stage.cpp ${scenes}/random_scene.cpp)

if(DAUB_PORT STREQUAL "arm926")
    daub_add_program(daub-checks SEMIHOSTED ${picture_sources})
    target_include_directories(daub-checks PRIVATE ${PROJECT_SOURCE_DIR}/tests)
elseif(DAUB_PORT STREQUAL "gba")
    daub_add_program(daub-checks spans.cpp STACK_BYTES 8192)
elseif(NOT CMAKE_CROSSCOMPILING AND NOT DAUB_SANITIZE)
    add_executable(daub-checks ${picture_sources})
    target_include_directories(daub-checks PRIVATE ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(daub-checks PRIVATE daub::daub)
endif()
