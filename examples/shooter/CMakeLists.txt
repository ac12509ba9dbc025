daub_add_game(shooter SOURCES main.cpp art.cpp dashboard.cpp view.cpp RULES game.cpp pilot.cpp rules.cpp
    HOT_LIST ${CMAKE_CURRENT_SOURCE_DIR}/hot.txt)
target_link_libraries(shooter_rules PUBLIC arcade)

set(art ${CMAKE_CURRENT_BINARY_DIR})
set(pictures glows.png logo.png violet.png teal.png ember.png)
arcade_make_art(shooter models.glb ship.glb chrome.png ${pictures})
list(TRANSFORM pictures PREPEND ${art}/)
daub_add_game_art(shooter FILES ${pictures} PALETTE_OPTIONS --blend-tables)
daub_add_game_art(shooter FILES ${art}/models.glb OPTIONS --separate)
daub_add_game_art(shooter FILES ${art}/ship.glb OPTIONS --sphere-map ${art}/chrome.png)
