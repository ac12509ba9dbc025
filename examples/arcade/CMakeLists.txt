# What racer and shooter share.
add_library(arcade STATIC cabinet.cpp scores.cpp)
target_link_libraries(arcade PUBLIC shell)

# arcade_make_art(<game> <file>...)
# Runs the game's art/make.py, which writes the files into its build directory.
function(arcade_make_art game)
    find_package(Python3 3.9 REQUIRED COMPONENTS Interpreter)
    file(GLOB scripts CONFIGURE_DEPENDS art/*.py ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/artkit/*.py)
    add_custom_command(OUTPUT ${ARGN} DEPENDS ${scripts} COMMENT "Making the art of ${game}" VERBATIM
        COMMAND ${CMAKE_COMMAND} -E env PYTHONPATH=${CMAKE_CURRENT_FUNCTION_LIST_DIR}
            ${Python3_EXECUTABLE} -B ${CMAKE_CURRENT_SOURCE_DIR}/art/make.py ${CMAKE_CURRENT_BINARY_DIR})
    add_custom_target(${game}_art DEPENDS ${ARGN})
    add_dependencies(${game} ${game}_art)
endfunction()
