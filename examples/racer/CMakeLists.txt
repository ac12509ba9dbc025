daub_add_game(racer SOURCES main.cpp art.cpp dashboard.cpp sky.cpp view.cpp
    RULES course.cpp game.cpp pilot.cpp road.cpp rules.cpp
    STACK_BYTES 11776 HOT_LIST ${CMAKE_CURRENT_SOURCE_DIR}/hot.txt)
target_link_libraries(racer_rules PUBLIC arcade)

set(art ${CMAKE_CURRENT_BINARY_DIR})
arcade_make_art(racer models.glb logo.png sky.png)
daub_add_game_art(racer FILES ${art}/models.glb OPTIONS --separate PALETTE_OPTIONS --fog f4dcc4,20,200)
daub_add_game_art(racer FILES ${art}/logo.png ${art}/sky.png)
