daub_add_game(walker
    SOURCES main.cpp view/art.cpp view/doubling.cpp view/face_list.cpp view/figures.cpp view/overlay.cpp view/scenery.cpp
        view/view.cpp
    RULES control/autopilot.cpp control/campaign.cpp rules/combat.cpp rules/level.cpp rules/maze.cpp rules/plan.cpp
        rules/robots.cpp rules/world.cpp view/sight.cpp
    TEXTS levels/foundry.txt levels/outpost.txt levels/sump.txt
    STACK_BYTES 12288 HOT_LIST ${CMAKE_CURRENT_SOURCE_DIR}/hot.txt)
# Paletted, so that the game can give them ramps of its own.
daub_add_game_art(walker FILES art/sprites.png OPTIONS --swappable)
daub_add_game_art(walker FILES art/tiles.png OPTIONS --swappable --mipmaps)
# shades.png is never drawn. It wins the tiles' fogged colours their places in a shared palette.
daub_add_game_art(walker FILES art/sky.png PALETTE_OPTIONS art/shades.png)
