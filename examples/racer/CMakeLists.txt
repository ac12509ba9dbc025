daub_add_game(racer SOURCES main.cpp art.cpp dashboard.cpp view.cpp
    RULES course.cpp game.cpp pilot.cpp road.cpp rules.cpp)
target_link_libraries(racer_rules PUBLIC arcade)

set(art ${CMAKE_CURRENT_BINARY_DIR})
arcade_make_art(racer models.glb logo.png)
daub_add_game_art(racer FILES ${art}/models.glb OPTIONS --separate PALETTE_OPTIONS --fog f4dcc4,20,200)
daub_add_game_art(racer FILES ${art}/logo.png)
