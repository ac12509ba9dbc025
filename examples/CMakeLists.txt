find_package(SDL2 REQUIRED)

# The games' rules, art and views. They need the library and nothing else.
add_library(daub_games STATIC
    common/shapes.cpp
    racer/course.cpp
    racer/game.cpp
    racer/models.cpp
    racer/view.cpp
    walker/game.cpp
    walker/view.cpp)
target_include_directories(daub_games PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(daub_games PUBLIC daub::daub)
target_link_libraries(daub-tests PRIVATE daub_games)

add_library(daub_shell STATIC shell/window.cpp)
target_include_directories(daub_shell PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_link_libraries(daub_shell PUBLIC daub::daub PRIVATE SDL2::SDL2)

foreach(example cube orrery racer walker)
    add_executable(${example} ${example}/main.cpp)
    target_link_libraries(${example} PRIVATE daub_games daub_shell)
endforeach()

add_subdirectory(gallery)
